/** @import { State } from "../../lib/types.js" */
import { update } from "../../player/state.js";
import { checkpoint } from "../case/undo.js";

/** Add what is typed in the note's field, if anything is. @param {State} state */
export function addTypedNote(state) {
  if (!state.noteText.trim()) return;
  checkpoint(state);
  const notes = [...state.notes, { second: state.second, text: state.noteText }];
  update(state, { notes: notes.sort((a, b) => a.second - b.second), noteText: "" });
}
