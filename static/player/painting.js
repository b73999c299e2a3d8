// One board, from the ground up. Painting changes nothing but the canvas.
/** @import { Cell, State } from "../lib/types.js" */
/** @import { View } from "./camera.js" */
/** @import { Scene } from "./scenes.js" */
/** @import { Surface } from "./surface.js" */
import { inView } from "./camera.js";
import { COLLIDE } from "./frames.js";
import { drawApples, drawAxes, drawCells, drawTrail, drawTurns, drawValues } from "./grid.js";
import { drawCorners, drawEnding, drawSnake, drawStop, outlineCell } from "./snake.js";

const SMALLEST_NUMBERED_CELL = 9;

/**
 * @param {State} state @param {Surface} surface @param {View} view @param {Scene} scene
 * @param {{isTrue: boolean, differing: Cell[], pointed: Cell | null}} marks
 */
export function paintBoard(state, surface, view, scene, { isTrue, differing, pointed }) {
  const { pen, colours } = surface;
  const { head } = scene;
  pen.clearRect(0, 0, surface.width, surface.height);
  drawAxes(state, surface, view, head);
  pen.save();
  if (view.zoom > 1) {
    pen.beginPath();
    // On whole pixels, or every shape would be blended through a soft edge.
    const [left, top, side] = [view.left - 2, view.top - 2, view.side + 4].map(surface.snap);
    pen.rect(left, top, side, side);
    pen.clip();
  }
  drawCells(state, surface, view, scene);
  const inNumbers = state.numbers && view.cell >= SMALLEST_NUMBERED_CELL;
  if (inNumbers) drawValues(state, surface, view, scene);
  else if (scene.seen) {
    if (state.trail) drawTrail(surface, view, scene);
    if (isTrue) drawTurns(state, surface, view, differing, false);
    drawSnake(surface, view, scene);
    drawApples(state, surface, view, scene);
    if (isTrue && differing.length) drawTurns(state, surface, view, differing, true);
  }
  if (isTrue && head && state.stage === COLLIDE && !scene.over)
    outlineCell(pen, view, head, colours.accent);
  drawCorners(surface, view, differing);
  if (pointed) outlineCell(pen, view, pointed, colours.ink);
  pen.restore();
  if (!scene.over || !head || !inView(view, head)) return;
  if (scene.stopped) drawStop(surface, view, head);
  else drawEnding(surface, view, head, scene);
}
