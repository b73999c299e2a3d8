/** @import { Cell, State } from "../lib/types.js" */
import { _ } from "../lib/i18n.js";

/** @param {State} state @param {Cell} cell */
export function cellName({ origin }, [row, column]) {
  return `(${row - 1 + origin}, ${column - 1 + origin})`;
}

/** @param {string} heading */
export function headingName(heading) {
  return [_("east"), _("south"), _("west"), _("north")]["ESWN".indexOf(heading)];
}

/** @param {string} side */
export function sideName(side) {
  return side === "L" ? _("left") : _("right");
}
