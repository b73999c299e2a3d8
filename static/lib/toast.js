// A line at the foot of the screen that offers to take back what was just done.
import { make } from "./dom.js";
import { _ } from "./i18n.js";

const SHOWN_MS = 10_000;

/** @type {HTMLElement | undefined} */
let toast;

export function withdrawUndo() {
  toast?.remove();
}

/** @param {string} done @param {() => unknown} undo */
export function offerUndo(done, undo) {
  withdrawUndo();
  const onclick = () => {
    withdrawUndo();
    undo();
  };
  const button = make("button", { type: "button", onclick }, _("Undo"));
  const shown = make("p", { className: "toast" }, done, button);
  shown.setAttribute("role", "status");
  document.querySelector("main")?.append(shown);
  setTimeout(() => shown.remove(), SHOWN_MS);
  toast = shown;
}
