// A long quiz or spread on a small projector: the type shrinks, and what is still left scrolls.
import { byId } from "../../lib/dom.js";

const SCALES = [1, 0.85, 0.7, 0.6]; // any smaller cannot be read from the back
const SCROLLED_SHARE = 0.8;

const panel = byId("telling");
const overflows = () => panel.scrollHeight > panel.clientHeight + 1;

export function fitTelling() {
  const isQuiz = !byId("question").hidden || !byId("revealed").hidden;
  for (const scale of SCALES) {
    panel.style.setProperty("--fit", String(scale));
    if (!isQuiz || !overflows()) break;
  }
  panel.scrollTop = 0;
  byId("scroll-keys").hidden = !isQuiz || !overflows();
}

/** Before the player's own keys, which give way to a key that is taken. */
export function mountFitting() {
  addEventListener("resize", fitTelling);
  document.addEventListener("keydown", (event) => {
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!direction || byId("scroll-keys").hidden) return;
    event.preventDefault();
    panel.scrollBy(0, direction * SCROLLED_SHARE * panel.clientHeight);
  });
}
