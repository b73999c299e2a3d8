/** @import { Cell, Finding } from "../lib/types.js" */
import { boot, make } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @param {{origin: number}} state @param {Cell} cell */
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

/** A text as nodes, with no line break inside a cell's name. @param {string} text */
export function keepCellsWhole(text) {
  const pieces = text.split(/(\(-?\d+, -?\d+\))/);
  return pieces.map((piece, i) => (i % 2 ? make("span", { className: "cell" }, piece) : piece));
}

/** @param {{origin: number}} state @param {Finding} finding @returns {string} */
export function sentenceOf(state, { code, values }) {
  return String(boot.findings[code] ?? "").replace(/\{(\w+)\}/g, (_whole, name) => {
    const value = values[name];
    return Array.isArray(value) ? cellName(state, value) : String(value ?? "");
  });
}

/** @param {{title: string | null}} saved */
export function titleOf({ title }) {
  return /[^\s\p{Cf}\u3164\u2800]/u.test(title ?? "") ? String(title) : _("Untitled case");
}

/** A text as nodes, with what stands between backticks as code. All else stays text. @param {string} text */
export function withCode(text) {
  return text.split(/`([^`\n]+)`/).map((piece, i) => (i % 2 ? make("code", {}, piece) : piece));
}
