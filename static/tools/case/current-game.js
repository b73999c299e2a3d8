// For tools that use the game on the board, which may be that of an earlier text.
/** @import { State } from "../../lib/types.js" */
import { ApiError } from "../../lib/api.js";
import { Superseded } from "../../lib/lane.js";
import { readText } from "./source.js";

/** The game of the text in the box. It throws the text's problem, if it has one. @param {State} state */
export async function currentGame(state) {
  if (state.unread) await readText(state);
  if (state.problem) throw new ApiError(state.problem);
  if (state.unread) throw new Superseded(); // the user has typed on
  return state.game;
}
