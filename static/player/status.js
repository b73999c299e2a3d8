// The lines round the board: the answer, the current note, and what a screen reader hears.
/** @import { State } from "../lib/types.js" */
import { byId, make, onClick } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { endOf } from "./frames.js";
import { endingInBrief, tellOpening, tellStages } from "./narration.js";
import { seek, watch } from "./state.js";

const SETTLE_MS = 250;

/** @param {State} state */
function showAnswer({ game }) {
  const parts = [
    _("Answer"),
    " ",
    make("b", {}, `${game.answer}`),
    " ",
    make("span", {}, endingInBrief(game)),
  ];
  byId("answer").replaceChildren(...(game.ending ? parts : []));
  byId("player").classList.toggle("quiz", !game.ending);
}

/** The latest note that playback has reached stays up until the next. @param {State} state */
function showNote({ notes, second }) {
  const latest = Math.max(...notes.map((note) => note.second).filter((at) => at <= second));
  const texts = notes.filter((note) => note.second === latest).map((note) => note.text);
  const text = texts.length
    ? `${_("Second {second}", { second: latest })} · ${texts.join("\n")}`
    : "";
  const caption = byId("caption");
  byId("player").classList.toggle("with-notes", notes.length > 0);
  caption.classList.toggle("expected", notes.length > 0);
  if (caption.textContent === text) return;
  caption.textContent = text;
  caption.tabIndex = caption.scrollHeight > caption.clientHeight ? 0 : -1;
}

/** @param {State} state */
function announce(state) {
  const { second, stage } = state;
  if (state.playing || second > endOf(state.game)) return;
  const told = second ? tellStages(state, second) : [tellOpening(state)];
  const text = stage === null ? told.join(" ") : told[stage];
  byId("announcer").textContent = `${_("Second {second}", { second })}. ${text}`;
}

/** @param {State} state */
export function mountStatus(state) {
  let timer = 0;
  onClick("answer", () => seek(state, endOf(state.game)));
  watch(state, ["game"], () => showAnswer(state));
  watch(state, ["notes", "second"], () => showNote(state));
  watch(state, ["problem"], () => {
    byId("player").classList.toggle("stale", Boolean(state.problem));
    byId("stale").hidden = !state.problem;
  });
  watch(state, ["game", "second", "stage", "playing"], () => {
    clearTimeout(timer);
    timer = setTimeout(() => announce(state), SETTLE_MS);
  });
}
