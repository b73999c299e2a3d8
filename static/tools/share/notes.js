/** @import { Note, State } from "../../lib/types.js" */
import { byId, make, onSubmit, singleClick } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { seek, update, watch } from "../../player/state.js";
import { withCode } from "../../player/words.js";
import { checkpoint } from "../case/undo.js";

/** @param {State} state @param {Note} note */
function noteRow(state, note) {
  const { second, text } = note;
  const remove = singleClick(() => {
    checkpoint(state, _("The note was removed."));
    update(state, { notes: state.notes.filter((other) => other !== note) });
  });
  return make(
    "li",
    {},
    make("button", { onclick: () => seek(state, second) }, _("Second {second}", { second })),
    make("span", { className: "grow" }, ...withCode(text)),
    make("button", { className: "quiet", onclick: remove }, _("Remove")),
  );
}

/** Add what is typed in the note's field, if anything is. @param {State} state */
export function addTypedNote(state) {
  if (!state.noteText.trim()) return;
  checkpoint(state);
  const notes = [...state.notes, { second: state.second, text: state.noteText }];
  update(state, { notes: notes.sort((a, b) => a.second - b.second), noteText: "" });
}

/** @param {State} state */
export function mountNotes(state) {
  const field = byId("note", HTMLInputElement);
  onSubmit("add-note", () => addTypedNote(state));
  watch(state, ["second"], () => {
    field.placeholder = _("What happens at second {second}?", { second: state.second });
  });
  watch(state, ["notes"], () => {
    const isFull = state.notes.length >= Number(field.dataset.most);
    field.setCustomValidity(isFull ? _("There is no room for more notes. Remove one first.") : "");
    byId("note-list").replaceChildren(...state.notes.map((note) => noteRow(state, note)));
  });
}
