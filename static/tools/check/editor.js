// The place for code: a text box at once, and CodeMirror in its place if that loads.
/** @import { Lit } from "../../player/steps.js" */
import { byId } from "../../lib/dom.js";

/**
 * @typedef {{line: number, sentence: string}} Mark A blamed line. The likeliest is first.
 * @typedef {{line: number, name: string, text: string}} Annotation A person's comment.
 *
 * @typedef {object} Editor
 * @property {() => string} text
 * @property {(text: string) => void} replace
 * @property {(marks: Mark[]) => void} mark
 * @property {(lit: Lit | null) => void} light
 * @property {(comments: Annotation[]) => void} annotate
 * @property {(react: (line: number) => void) => void} onLine For when the user moves to a line.
 */

/** @param {string} text @param {{edited: () => void, check: () => void}} on @returns {Editor} */
export function mountEditor(text, on) {
  const box = byId("solution", HTMLTextAreaElement);
  /** @type {Omit<Editor, "onLine"> | null} */
  let rich = null;
  /** What to show once it has loaded. @type {{marks: Mark[], lit: Lit | null, comments: Annotation[]}} */
  const waiting = { marks: [], lit: null, comments: [] };
  /** @type {(line: number) => void} */
  let reactToLine = () => {};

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
      rich = takeOver(box, { ...on, moved: (line) => reactToLine(line) });
      rich.mark(waiting.marks);
      rich.light(waiting.lit);
      rich.annotate(waiting.comments);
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
    annotate(comments) {
      waiting.comments = comments;
      rich?.annotate(comments);
    },
    onLine(react) {
      reactToLine = react;
      box.onclick = () => react(box.value.slice(0, box.selectionStart).split("\n").length);
    },
    light(lit) {
      waiting.lit = lit;
      rich?.light(lit);
    },
  };
}
