// Keeps the game in step with the text: the newest text always wins.
/** @import { Game, State } from "../../lib/types.js" */
import { ask, problemOf } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { pause, Superseded } from "../../lib/lane.js";
import { OF_A_CASE, OF_A_GAME, update } from "../../player/state.js";
import { checkpoint } from "./undo.js";

const RETRY_MS = 3000;

/** What stays of the page when this game takes the board. @param {State} state @param {Game} game */
function keptFor(state, game) {
  if (game.input === state.game.input) return {};
  if (state.replacing) return OF_A_CASE;
  // A slip of the finger may be a game too. Fixing it goes back to where the user was.
  const before = state.past.slice(-2).find((work) => work.game?.input === game.input);
  const replay = before?.replayFrom ? null : (before?.replay ?? null);
  const camera = game.size === state.game.size ? state.camera : null;
  return { ...OF_A_GAME, camera, replay, second: before?.second ?? state.second };
}

/** Show a game that the server has played. @param {State} state @param {Game} game @param {Partial<State>} [more] */
export function showGame(state, game, more) {
  state.lanes.game.drop();
  update(state, { ...keptFor(state, game), game, problem: null, replacing: false, ...more });
}

/** @param {State} state @param {number} [delay] Wait for typing to pause. */
export async function readText(state, delay = 0) {
  const lane = state.lanes.game;
  try {
    if (delay) await lane.take(pause(delay));
    showGame(state, (await lane.take(ask("POST", "/api/play", { input: state.text }))).game);
  } catch (error) {
    if (error instanceof Superseded) return;
    update(state, { problem: problemOf(error) });
    if (state.problem?.code === "offline") readText(state, RETRY_MS);
  }
}

/** Another case altogether. @param {State} state @param {string} text @param {string[]} samples */
export function replaceCase(state, text, samples) {
  const isBare = !state.notes.length && !state.title && !state.noteText && !state.replay;
  const losesNothing = isBare && (!state.text.trim() || samples.includes(state.text));
  checkpoint(state, losesNothing ? undefined : _("The case was replaced."));
  // As the box holds it, so that the text and the box never differ.
  update(state, { text: text.replace(/\r\n?/g, "\n"), replacing: true });
  return readText(state);
}
