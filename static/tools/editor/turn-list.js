/** @import { State, Turn } from "../../lib/types.js" */
/** @import { Edits } from "./edits.js" */
import { byId, make, singleClick } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { sideName } from "../../player/words.js";

const MOST_ROWS = 100; // every official case; of a longer list, those round the current second

/** @param {State} state @param {Edits} edits @param {Turn} turn */
function turnRow(state, edits, { second, side }) {
  const when = make("input", {
    type: "number",
    className: "short",
    inputMode: "numeric",
    id: `turn-${second}`,
    defaultValue: String(second),
    ariaLabel: _("Move the turn at {second}", { second }),
    async onchange() {
      const [to, hadFocus] = [when.valueAsNumber, document.activeElement === when];
      if (Number.isInteger(to)) await edits.edit("move-turn", { second, to });
      showTurns(state, edits);
      if (hadFocus)
        (document.getElementById(when.id) ?? document.getElementById(`turn-${to}`))?.focus();
    },
  });
  const remove = make(
    "button",
    {
      className: "quiet",
      ariaLabel: _("Remove the turn at {second}", { second }),
      onclick: singleClick(() => edits.edit("remove-turn", { second })),
    },
    _("Remove"),
  );
  return make(
    "li",
    {},
    when,
    make("span", { className: "grow" }, `${side} · ${sideName(side)}`),
    remove,
  );
}

/** @param {State} state @param {Edits} edits */
export function showTurns(state, edits) {
  const { turns } = state.game;
  const made = turns.filter(({ second }) => second <= state.second).length;
  const first = Math.max(0, Math.min(made - MOST_ROWS / 2, turns.length - MOST_ROWS));
  const rows = turns.slice(first, first + MOST_ROWS).map((turn) => turnRow(state, edits, turn));
  byId("edit-turns").replaceChildren(...rows);
}
