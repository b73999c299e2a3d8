/** @import { Cell, State } from "../lib/types.js" */
/** @import { View } from "./camera.js" */
/** @import { Surface } from "./surface.js" */
import { byId, onClick } from "../lib/dom.js";
import { remember } from "../lib/storage.js";
import { cellUnder, inView, openingCamera, viewOf } from "./camera.js";
import { COLLIDE, snakeNow } from "./frames.js";
import { listenToGestures } from "./gestures.js";
import { drawApples, drawCells, drawNumbers, drawTrail, drawTurns } from "./grid.js";
import { describeBoard, describeCell } from "./narration.js";
import { drawFatalMove, drawGhost, drawSnake, outlineCell } from "./snake.js";
import { update, watch } from "./state.js";
import { createSurface } from "./surface.js";

const ZOOM_STEP = 1.5;

/** Cells along a side, with room for a ghost that passes the wall. @param {State} state */
function spanOf({ game, ghost }) {
  return Math.max(game.size, ghost?.reach ?? 0);
}

/** The true snake's, or once that has died the ghost's. @param {State} state */
function livingHead(state) {
  const { body, over } = snakeNow(state);
  return (over && state.ghost?.bodyAt(state.second)[0]) || body[0];
}

/** @param {State} state @param {Surface} surface @param {View} view @param {Cell | null} pointed */
function paint(state, surface, view, pointed) {
  const { pen, colours } = surface;
  const { body, heading, over, crashed } = snakeNow(state);
  pen.clearRect(0, 0, surface.width, surface.height);
  drawNumbers(state, surface, view, body[0]);
  pen.save();
  const bleed = view.zoom > 1 ? 2 : 14;
  pen.beginPath();
  pen.rect(view.left - bleed, view.top - bleed, view.side + 2 * bleed, view.side + 2 * bleed);
  pen.clip();
  drawCells(state, surface, view);
  if (state.trail) drawTrail(state, surface, view);
  drawTurns(state, surface, view);
  drawApples(state, surface, view);
  drawSnake(surface, view, body, heading);
  if (state.stage === COLLIDE && !over) outlineCell(pen, view, body[0], colours.accent);
  if (pointed) outlineCell(pen, view, pointed, colours.ink);
  drawGhost(state, surface, view);
  pen.restore();
  if (over && state.game.ending && inView(view, body[0])) {
    drawFatalMove(surface, view, body[0], state.game.ending, colours.danger, crashed);
  }
}

/** Draws the board and moves its camera. Sends a `celltap` event for each tap. @param {State} state */
export function mountBoard(state) {
  const canvas = byId("board", HTMLCanvasElement);
  const label = byId("cell-name");
  const surface = createSurface(canvas, () => draw());
  let size = state.game.size;
  let camera = openingCamera(surface, size);
  /** @type {Cell | null} */
  let pointed = null;
  const view = () => viewOf(camera, surface, spanOf(state));

  function draw() {
    if (size !== state.game.size) {
      size = state.game.size;
      camera = openingCamera(surface, size);
      pointed = null;
    }
    if (camera.follow) camera.centre = livingHead(state);
    const now = view();
    paint(state, surface, now, pointed);
    canvas.classList.toggle("zoomed", now.zoom > 1);
    canvas.ariaLabel = describeBoard(state);
    label.hidden = !pointed;
    if (pointed) label.textContent = describeCell(state, pointed);
    byId("follow").ariaPressed = String(camera.follow);
    byId("follow").hidden = byId("fit").hidden = now.zoom === 1;
    byId("trail").ariaPressed = String(state.trail);
  }
  /** @param {Partial<typeof camera>} changes */
  function move(changes) {
    Object.assign(camera, changes);
    draw();
  }
  /** @param {number} x @param {number} y */
  function point(x, y) {
    const cell = cellUnder(view(), x, y);
    pointed = cell && Math.max(...cell) <= size ? cell : null;
    draw();
  }
  const controls = {
    /** @param {number} factor */
    zoom: (factor) => move({ zoom: view().zoom * factor }),
    /** @param {number} dx @param {number} dy */
    drag(dx, dy) {
      const { zoom, centre, cell } = view();
      if (zoom > 1) move({ follow: false, centre: [centre[0] - dy / cell, centre[1] - dx / cell] });
    },
  };
  listenToGestures(canvas, {
    ...controls,
    point,
    tap(x, y) {
      point(x, y);
      if (pointed) canvas.dispatchEvent(new CustomEvent("celltap", { detail: pointed }));
    },
  });
  onClick("zoom-in", () => controls.zoom(ZOOM_STEP));
  onClick("zoom-out", () => controls.zoom(1 / ZOOM_STEP));
  onClick("fit", () => move({ zoom: 1, follow: true }));
  onClick("follow", () => move({ follow: !camera.follow }));
  onClick("trail", () => {
    update(state, { trail: !state.trail });
    remember("trail", state.trail);
  });
  watch(["game", "ghost", "second", "stage", "trail", "origin"], draw);
  return controls;
}
