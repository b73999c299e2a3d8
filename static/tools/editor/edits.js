// Sending edits to the engine one after another. Each is one step of the page's undo.
/** @import { Game, State } from "../../lib/types.js" */
import { ask, attempt } from "../../lib/api.js";
import { byId } from "../../lib/dom.js";
import { OF_A_CASE } from "../../player/state.js";
import { showGame } from "../case/source.js";
import { checkpoint, travel } from "../case/undo.js";

/** @typedef {ReturnType<typeof createEdits>} Edits */

/** @param {State} state */
export function createEdits(state) {
  const message = byId("edit-message");
  let queue = Promise.resolve();

  /** Keys can come faster than replies, and each edit builds on the last. @param {() => unknown} task */
  function enqueue(task) {
    queue = queue.then(() => attempt(message, task));
    return queue;
  }
  /** @param {string} path @param {object} request @param {Partial<State>} [reset] */
  async function apply(path, request, reset) {
    /** @type {{game: Game, second: number | null, notice: string | null}} */
    const { game, second, notice } = await state.lanes.game.take(ask("POST", path, request));
    const isSame = game.input === state.game.input && !state.problem;
    message.textContent = notice;
    checkpoint(state);
    const text = isSame ? state.text : game.input;
    showGame(state, isSame ? state.game : game, { ...reset, text, second: second ?? state.second });
  }

  return {
    /** It edits what is on the board, whatever the text holds. @param {string} action @param {object} [details] */
    edit: (action, details) =>
      enqueue(() => {
        const input = state.problem ? state.game.input : state.text;
        return apply("/api/edit", { input, second: state.second, action, ...details });
      }),
    /** @param {object} wishes */
    random: (wishes) => enqueue(() => apply("/api/random", wishes, OF_A_CASE)),
    undo: () => enqueue(() => travel(state, "past")),
    redo: () => enqueue(() => travel(state, "future")),
  };
}
