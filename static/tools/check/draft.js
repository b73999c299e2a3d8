// The code in the solution box. A tab keeps its own copy, so that two tabs never undo each other.
/** @import { State } from "../../lib/types.js" */
import { recall, remember } from "../../lib/storage.js";
import { dropReplay, update } from "../../player/state.js";

export const currentDraft = () => recall("tab-draft") ?? recall("draft") ?? "";

/** @param {string} source */
export function keepDraft(source) {
  remember("tab-draft", source);
  remember("draft", source);
}

/** A program's result goes once its code has changed, here or on another page. @param {State} state */
export function dropOutdatedResult(state) {
  if (state.ranCode === null || state.ranCode === currentDraft()) return;
  update(state, { ranCode: null, checked: null });
  dropReplay(state, "program");
}
