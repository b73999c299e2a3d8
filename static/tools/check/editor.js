// The place for code: a text box at once, and CodeMirror in its place if that loads.
/** @import { Lit } from "../../player/steps.js" */
import { byId } from "../../lib/dom.js";

/**
 * @typedef {{line: number, sentence: string}} Mark A blamed line. The likeliest is first.
 *
 * @typedef {object} Editor
 * @property {() => string} text
 * @property {(text: string) => void} replace
 * @property {(marks: Mark[]) => void} mark
 * @property {(lit: Lit | null) => void} light
 */

/** @param {string} text @param {{edited: () => void, check: () => void}} on @returns {Editor} */
export function mountEditor(text, on) {
  const box = byId("solution", HTMLTextAreaElement);
  /** @type {Editor | null} */
  let rich = null;
  /** What to show once it has loaded. @type {{marks: Mark[], lit: Lit | null}} */
  const waiting = { marks: [], lit: null };

  box.value ||= text; // what was typed before the script came is the newest
  box.addEventListener("input", on.edited);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) on.check();
  });
  // Swapping boxes in the middle of a Korean syllable would break it.
  let composed = Promise.resolve();
  box.addEventListener("compositionstart", () => {
    composed = new Promise((end) => box.addEventListener("compositionend", () => end()));
  });
  import("./codemirror.js").then(
    async ({ takeOver }) => {
      for (let last; last !== composed; await last) last = composed;
      rich = takeOver(box, on);
      rich.mark(waiting.marks);
      rich.light(waiting.lit);
    },
    () => {}, // the text box stays, and the marked lines are listed beside it
  );
  return {
    text: () => rich?.text() ?? box.value,
    replace(text) {
      if (rich) return rich.replace(text);
      box.value = text;
      on.edited();
    },
    mark(marks) {
      waiting.marks = marks;
      rich?.mark(marks);
    },
    light(lit) {
      waiting.lit = lit;
      rich?.light(lit);
    },
  };
}
