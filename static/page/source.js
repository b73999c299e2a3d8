// Keeps the game in step with the text: the newest text always wins.
/** @import { Game, Problem, State } from "../lib/types.js" */
import { ask, problemOf } from "../lib/api.js";
import { cleanInput } from "../lib/case-text.js";
import { byId, make } from "../lib/dom.js";
import { ghostOf } from "../player/ghost.js";
import { seek, update } from "../player/state.js";
import { drawGutter, markLine } from "./gutter.js";

const RETRY_MS = 3000;

const box = byId("input", HTMLTextAreaElement);
let newest = 0;
let newestGhost = 0;
let timer = 0;

/** @param {State} state @param {Problem | null} problem @param {boolean} [reveal] */
export function showProblem(state, problem, reveal = true) {
  const warnings = problem ? [] : state.game.warnings;
  const message = problem?.message ?? "";
  if (byId("problem").textContent !== message) byId("problem").textContent = message;
  byId("warnings").replaceChildren(...warnings.map((warning) => make("p", {}, warning.message)));
  box.ariaInvalid = String(Boolean(problem) && problem?.code !== "offline");
  markLine(problem?.line ?? null, reveal);
  update(state, { stale: Boolean(problem) });
}

/** Take new text, and make every reply still under way obsolete. @param {State} state @param {string} text */
function setText(state, text) {
  clearTimeout(timer);
  if (box.value !== text) box.value = text;
  drawGutter();
  update(state, { text: box.value, saved: null });
  return ++newest;
}

/** Show a game that the server has already played. @param {State} state @param {string} text @param {Game} game @param {number} second */
export function showGame(state, text, game, second) {
  setText(state, text);
  update(state, { game, second, ghost: null, stage: null, playing: false });
  showProblem(state, null);
}

/** @param {State} state @param {string} text @param {number} [delay] Wait for typing to pause. */
export async function runText(state, text, delay = 0) {
  const ticket = setText(state, text);
  if (delay) await new Promise((resume) => setTimeout(resume, delay));
  if (ticket !== newest) return;
  try {
    const game = await ask("POST", "/api/simulate", { input: state.text });
    if (ticket === newest) showGame(state, state.text, game, 0);
  } catch (error) {
    if (ticket !== newest) return;
    const problem = problemOf(error);
    showProblem(state, problem, !delay);
    if (problem.code === "offline")
      timer = setTimeout(() => runText(state, state.text, 1), RETRY_MS);
  }
}

/** Draw a known mistake's snake, and go to where it departs. @param {State} state @param {string} mistake */
export async function showMistake(state, mistake) {
  const { game } = state;
  const ticket = ++newestGhost;
  const mistaken = await ask("POST", "/api/simulate", { input: cleanInput(game), mistake });
  if (game !== state.game || ticket !== newestGhost) return;
  update(state, { ghost: ghostOf(mistaken) });
  seek(state, mistaken.diverges_at ?? state.second);
}
