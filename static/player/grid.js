// The board without the snake: cells, numbers, apples, turns and the trail.
/** @import { Cell, State } from "../lib/types.js" */
/** @import { View } from "./camera.js" */
/** @import { Surface } from "./surface.js" */
import { inView } from "./camera.js";
import { applesNow, doneThrough, FEED, headAt } from "./frames.js";
import { addCircle, addLine, fill, stroke } from "./surface.js";

/** @param {State} state @param {Surface} surface @param {View} view */
export function drawCells({ game }, { pen, colours, density }, view) {
  const [left, top] = view.at([0.5, 0.5]);
  const side = game.size * view.cell;
  /** @param {number} position */
  const snap = (position) => Math.round(position * density) / density;
  pen.fillStyle = colours.surface;
  pen.fillRect(left, top, side, side);
  pen.fillStyle = colours.line;
  const every = [1, 10, 100].find((step) => step * view.cell >= 5) ?? 100;
  for (let line = every; line < game.size; line += every) {
    const offset = line * view.cell;
    if (line >= view.rows[0] && line < view.rows[1])
      pen.fillRect(left, snap(top + offset), side, snap(1));
    if (line >= view.columns[0] && line < view.columns[1])
      pen.fillRect(snap(left + offset), top, snap(1), side);
  }
  stroke(pen, { colour: colours.edge, width: 2 }, () =>
    pen.rect(snap(left), snap(top), snap(side), snap(side)),
  );
}

/** @param {State} state @param {Surface} surface @param {View} view @param {Cell} head */
export function drawNumbers({ game, origin }, { pen, colours }, view, head) {
  const room = 8 + 6 * String(game.size).length;
  const every = [1, 2, 5, 10, 20, 50, 100].find((step) => step * view.cell >= room) ?? 200;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  for (const [axis, [first, last]] of [view.rows, view.columns].entries()) {
    for (let index = first; index <= Math.min(last, game.size); index++) {
      const label = index - 1 + origin;
      const isHead = index === head[axis];
      if (!isHead && (label % every || Math.abs(index - head[axis]) * view.cell < room)) continue;
      const [x, y] = view.at([index, index]);
      pen.font = `${isHead ? 700 : 400} 12px system-ui, sans-serif`;
      pen.fillStyle = isHead ? colours.accent : colours.muted;
      pen.fillText(String(label), axis ? x : view.left - 14, axis ? view.top - 12 : y);
    }
  }
}

/** The path so far, from corner to corner. @param {State} state @param {Surface} surface @param {View} view */
export function drawTrail(state, { pen, colours }, view) {
  const now = doneThrough(state, FEED);
  const corners = state.game.turns.map(({ second }) => second).filter((second) => second < now);
  const points = [0, ...corners, now].map((second) => view.at(headAt(state.game, second)));
  // Laps repeat their sides; painting each once keeps a late second as quick as an early one.
  const sides = new Map(points.slice(1).map((to, i) => [`${points[i]} ${to}`, [points[i], to]]));
  stroke(pen, { colour: colours["accent-soft"], width: Math.max(2, view.cell * 0.3) }, () => {
    for (const side of sides.values()) addLine(pen, side);
  });
}

/** A letter in the corner of each cell where a turn is made. @param {State} state @param {Surface} surface @param {View} view */
export function drawTurns({ game }, { pen, colours }, view) {
  const size = Math.min(13, Math.max(view.cell * 0.26, Math.min(9, view.cell * 0.4)));
  Object.assign(pen, { textAlign: "left", textBaseline: "top", fillStyle: colours.muted });
  pen.font = `600 ${size}px system-ui, sans-serif`;
  /** @type {Map<string, {cell: Cell, sides: Set<string>}>} */
  const marks = new Map();
  for (const { second, side } of game.turns.filter(({ taken }) => taken)) {
    const cell = headAt(game, second);
    const sides = marks.get(`${cell}`)?.sides ?? new Set();
    if (inView(view, cell)) marks.set(`${cell}`, { cell, sides: sides.add(side) });
  }
  for (const { cell, sides } of marks.values()) {
    const [x, y] = view.at([cell[0] - 0.46, cell[1] - 0.46]);
    if (size >= 7) pen.fillText([...sides].join(""), x, y);
    else pen.fillRect(x, y, Math.max(2, size), Math.max(2, size));
  }
}

/** @param {State} state @param {Surface} surface @param {View} view */
export function drawApples(state, { pen, colours }, view) {
  const radius = Math.max(1.5, view.cell * 0.24);
  const places = applesNow(state)
    .filter((cell) => inView(view, cell))
    .map(view.at);
  fill(pen, colours.danger, () => {
    for (const [x, y] of places) addCircle(pen, x, y + radius * 0.1, radius);
  });
  if (radius < 4) return;
  stroke(pen, { colour: colours.muted, width: radius / 5 }, () => {
    for (const [x, y] of places) {
      pen.moveTo(x, y - radius * 0.7);
      pen.lineTo(x + radius * 0.3, y - radius * 1.3);
    }
  });
}
