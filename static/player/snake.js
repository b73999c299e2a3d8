// The snake, its fatal move, and the ghost. Shapes tell them apart, not colours.
/** @import { Cell, Ending, State } from "../lib/types.js" */
/** @import { View } from "./camera.js" */
/** @import { Surface } from "./surface.js" */
import { clamp } from "../lib/dom.js";
import { inView } from "./camera.js";
import { endOf } from "./frames.js";
import { addCircle, addCross, addLine, fill, stroke } from "./surface.js";

/** @param {Cell[]} body */
function cornersOf(body) {
  return body.filter((_, i) => {
    const [before, after] = [body[i - 1], body[i + 1]];
    return !before || !after || (before[0] !== after[0] && before[1] !== after[1]);
  });
}

/**
 * Draw in a frame whose unit is `scale` pixels and whose x axis points along `angle`.
 * @param {CanvasRenderingContext2D} pen @param {number[]} origin @param {number} angle @param {number} scale @param {() => void} draw
 */
function pointing(pen, [x, y], angle, scale, draw) {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(scale, scale);
  draw();
  pen.restore();
}

/** @param {Surface} surface @param {View} view @param {Cell[]} body @param {string} heading */
export function drawSnake({ pen, colours }, view, body, heading) {
  const width = Math.max(2.5, view.cell * 0.56);
  if (body.length > 1) {
    const [base, tail] = body.slice(-2);
    stroke(pen, { colour: colours.accent, width }, () =>
      addLine(pen, cornersOf(body.slice(0, -1)).map(view.at)),
    );
    pointing(pen, view.at(base), Math.atan2(tail[0] - base[0], tail[1] - base[1]), view.cell, () =>
      fill(pen, colours.accent, () => {
        pen.arc(0, 0, 0.28, Math.PI / 2, -Math.PI / 2);
        pen.bezierCurveTo(0.7, -0.28, 1, -0.24, 1.42, 0);
        pen.bezierCurveTo(1, 0.24, 0.7, 0.28, 0, 0.28);
      }),
    );
  }
  if (view.cell >= 12) {
    fill(pen, colours["on-accent"], () => {
      for (const cell of body.slice(1)) {
        if (inView(view, cell)) addCircle(pen, ...view.at(cell), view.cell * 0.05);
      }
    });
  }
  pointing(
    pen,
    view.at(body[0]),
    ("ESWN".indexOf(heading) * Math.PI) / 2,
    Math.max(11, view.cell),
    () => {
      fill(pen, colours.accent, () => {
        pen.arc(-0.04, 0, 0.38, Math.PI / 2, -Math.PI / 2);
        pen.quadraticCurveTo(0.28, -0.36, 0.5, 0);
        pen.quadraticCurveTo(0.28, 0.36, -0.04, 0.38);
      });
      fill(pen, colours["on-accent"], () => {
        for (const side of [-1, 1]) addCircle(pen, 0.1, side * 0.16, 0.08);
      });
    },
  );
}

/**
 * An arrow from the head, and once it is fatal a cross on the edge that it may not pass.
 * @param {Surface} surface @param {View} view @param {Cell} head @param {Ending} ending @param {string} colour @param {boolean} crashed
 */
export function drawFatalMove({ pen, colours }, view, head, { kind, cell }, colour, crashed) {
  const radius = clamp(view.cell * 0.2, 7, 12);
  const edge = view.at([(head[0] + cell[0]) / 2, (head[1] + cell[1]) / 2]);
  if (kind === "body") outlineCell(pen, view, cell, colour);
  fill(pen, colour, () => addCircle(pen, ...edge, radius));
  pointing(pen, edge, Math.atan2(cell[0] - head[0], cell[1] - head[1]), radius, () =>
    stroke(pen, { colour: colours.surface, width: 0.24 }, () => {
      if (crashed) addCross(pen, 0, 0, 0.36);
      else
        addLine(pen, [
          [-0.15, -0.45],
          [0.3, 0],
          [-0.15, 0.45],
        ]);
    }),
  );
}

/** @param {CanvasRenderingContext2D} pen @param {View} view @param {Cell} cell @param {string} colour */
export function outlineCell(pen, view, [row, column], colour) {
  const corner = view.at([row - 0.5, column - 0.5]);
  stroke(pen, { colour, width: 2 }, () => pen.rect(...corner, view.cell, view.cell));
}

/** A dashed line with a ring for a head, set a little aside so that both snakes show. @param {State} state @param {Surface} surface @param {View} view */
export function drawGhost({ ghost, second }, surface, view) {
  const body = ghost?.bodyAt(second) ?? [];
  if (!ghost || !body.length) return;
  const { pen, colours } = surface;
  const width = clamp(view.cell * 0.06, 1.5, 3.5);
  /** @param {Cell} cell */
  const aside = ([row, column]) => view.at([row + 0.24, column + 0.24]);
  const [head, tail] = [aside(body[0]), aside(body[body.length - 1])];
  const radius = Math.max(4, view.cell * 0.18);
  const trace = () => addLine(pen, cornersOf(body).map(aside));
  stroke(pen, { colour: colours.surface, width: width * 2.2 }, trace);
  stroke(pen, { colour: colours.ink, width, dash: [width * 2, width * 2] }, trace);
  fill(pen, colours.ink, () => addCircle(pen, ...tail, width * 1.4));
  fill(pen, colours.surface, () => addCircle(pen, ...head, radius));
  stroke(pen, { colour: colours.ink, width }, () => addCircle(pen, ...head, radius));
  if (ghost.game?.ending && second >= endOf(ghost.game)) {
    drawFatalMove(surface, view, body[0], ghost.game.ending, colours.ink, true);
  }
}
