/** @import { Note, State } from "../lib/types.js" */
import { byId, make, onSubmit } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { seek, update, watch } from "../player/state.js";

/** @param {State} state @param {Note} note */
function noteRow(state, note) {
  const { second, text } = note;
  const remove = () => update(state, { notes: state.notes.filter((other) => other !== note) });
  return make(
    "li",
    {},
    make("button", { onclick: () => seek(state, second) }, _("Second {second}", { second })),
    make("span", { className: "grow" }, text),
    make("button", { className: "quiet", onclick: remove }, _("Remove")),
  );
}

/** @param {State} state */
export function mountNotes(state) {
  const field = byId("note", HTMLInputElement);
  onSubmit("add-note", () => {
    const notes = [...state.notes, { second: state.second, text: field.value }];
    update(state, { notes: notes.sort((a, b) => a.second - b.second) });
    field.value = "";
  });
  watch(["second"], () => {
    field.placeholder = _("What happens at second {second}?", { second: state.second });
  });
  watch(["notes"], () => {
    const isFull = state.notes.length >= Number(field.dataset.most);
    field.setCustomValidity(isFull ? _("There is no room for more notes. Remove one first.") : "");
    byId("note-list").replaceChildren(...state.notes.map((note) => noteRow(state, note)));
  });
}
