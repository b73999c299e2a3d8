// Which part of the board is on screen, and where each cell falls.
/** @import { Cell } from "../lib/types.js" */
/** @import { Surface } from "./surface.js" */
import { clamp } from "../lib/dom.js";

const GUTTER = 26; // for the row and column numbers
const MARGIN = 14; // for a crash mark on the far walls
const SMALLEST_READABLE_CELL = 9;
const CLOSE_UP_CELL = 18;
const LARGEST_ZOOMED_CELL = 72;

/** @typedef {{zoom: number, centre: Cell, follow: boolean}} Camera */
/** @typedef {ReturnType<typeof viewOf>} View */

/** @param {Surface} surface */
function sideOf({ width, height }) {
  return Math.max(1, Math.min(width, height) - GUTTER - MARGIN);
}

/** The whole board if its cells are readable, and otherwise a close-up. @param {Surface} surface @param {number} span @returns {Camera} */
export function openingCamera(surface, span) {
  const cell = sideOf(surface) / span;
  const zoom = cell < SMALLEST_READABLE_CELL ? CLOSE_UP_CELL / cell : 1;
  return { zoom, centre: [1, 1], follow: true };
}

/** @param {Camera} camera @param {Surface} surface @param {number} span Cells along one side. */
export function viewOf(camera, surface, span) {
  const side = sideOf(surface);
  const zoom = clamp(camera.zoom, 1, Math.max(1, (LARGEST_ZOOMED_CELL * span) / side));
  const cell = (side * zoom) / span;
  const half = span / zoom / 2;
  const centre = /** @type {Cell} */ (
    camera.centre.map((at) => clamp(at, 0.5 + half, span + 0.5 - half))
  );
  const left = (surface.width - side + GUTTER - MARGIN) / 2;
  const top = (surface.height - side + GUTTER - MARGIN) / 2;
  /** @param {number} at @returns {[number, number]} */
  const visible = (at) => [Math.round(at - half + 0.001), Math.round(at + half - 0.001)];
  return {
    zoom,
    centre,
    cell,
    side,
    left,
    top,
    rows: visible(centre[0]),
    columns: visible(centre[1]),
    /** The middle of a cell, as x and y. @param {number[]} place @returns {[number, number]} */
    at: ([row, column]) => [
      left + side / 2 + (column - centre[1]) * cell,
      top + side / 2 + (row - centre[0]) * cell,
    ],
  };
}

/** @param {View} view @param {number} x @param {number} y @returns {Cell | null} */
export function cellUnder({ left, top, side, cell, centre }, x, y) {
  const [across, down] = [x - left - side / 2, y - top - side / 2];
  if (Math.max(Math.abs(across), Math.abs(down)) >= side / 2) return null;
  return [Math.round(centre[0] + down / cell), Math.round(centre[1] + across / cell)];
}

/** @param {View} view @param {Cell} cell */
export function inView({ rows, columns }, [row, column]) {
  return row >= rows[0] && row <= rows[1] && column >= columns[0] && column <= columns[1];
}
