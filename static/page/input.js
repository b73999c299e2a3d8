// The ways that text arrives: typing, pasting, dropping a file and the sample buttons.
/** @import { State } from "../lib/types.js" */
import { boot, byId, isTyping } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { update, watch } from "../player/state.js";
import { runText } from "./source.js";

const TYPING_PAUSE_MS = 200;
const MAX_FILE_BYTES = 256 * 1024;

const box = byId("input", HTMLTextAreaElement);

/** Another case altogether: a saved case's notes do not belong to it. @param {State} state @param {string} text */
function replaceCase(state, text) {
  if (box.readOnly) return;
  if (state.saved) update(state, { notes: [] });
  runText(state, text);
}

/** @param {State} state @param {File} file */
function readFile(state, file) {
  const reader = new FileReader();
  reader.onload = () => replaceCase(state, String(reader.result));
  reader.onerror = () => {
    byId("problem").textContent = _("That file cannot be read.");
  };
  if (file.size <= MAX_FILE_BYTES) reader.readAsText(file);
  else byId("problem").textContent = _("That file is larger than 256 KB, so it was not opened.");
}

/** @param {State} state */
export function mountInput(state) {
  /** @type {string[]} */
  const samples = boot.samples;
  box.addEventListener("input", (event) => {
    const pasted = event instanceof InputEvent && event.inputType?.startsWith("insertFrom");
    runText(state, box.value, pasted ? 0 : TYPING_PAUSE_MS);
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const isWholeCase = text.trim().split(/\s+/).length >= 5 && /\d\W*[LD]\b/i.test(text);
    if (!isWholeCase) return;
    // Selecting all is awkward on a phone, and nobody means to paste a case into a sample.
    if (event.target === box && samples.includes(box.value)) box.select();
    if (!isTyping(event.target) && !document.querySelector("dialog[open]"))
      replaceCase(state, text);
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      const [file] = event.dataTransfer.files;
      if (type === "drop" && file) readFile(state, file);
    });
  }
  for (const [index, button] of [...byId("samples").children].entries()) {
    button.addEventListener("click", () => replaceCase(state, samples[index]));
    watch(["text"], () => {
      button.ariaPressed = String(state.text === samples[index]);
    });
  }
  watch(["game"], () => {
    box.readOnly = !state.game.ending;
  });
}
