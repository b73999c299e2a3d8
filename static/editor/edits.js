// Sending edits to the engine one after another, with undo and redo.
/** @import { Game, State } from "../lib/types.js" */
import { ask, attempt } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { runText, showGame } from "../page/source.js";
import { seek } from "../player/state.js";

const MOST_UNDOS = 500;

/** @typedef {{text: string, second: number}} Snapshot */
/** @typedef {ReturnType<typeof createEdits>} Edits */

/** @param {State} state */
export function createEdits(state) {
  const message = byId("edit-message");
  /** @type {Snapshot[]} */
  const past = [];
  /** @type {Snapshot[]} */
  const future = [];
  let queue = Promise.resolve();

  const snapshot = () => ({ text: state.text, second: state.second });
  function showHistory() {
    byId("undo", HTMLButtonElement).disabled = !past.length;
    byId("redo", HTMLButtonElement).disabled = !future.length;
  }
  /** Keys can come faster than replies, and each edit builds on the last. @param {() => Promise<void>} task */
  function enqueue(task) {
    queue = queue.then(async () => {
      await attempt(message, task);
      showHistory();
    });
    return queue;
  }
  /** @param {string} path @param {object} request */
  async function apply(path, request) {
    const before = snapshot();
    /** @type {{input: string, game: Game, second: number | null, notice: string | null}} */
    const { input, game, second, notice } = await ask("POST", path, request);
    if (state.text !== before.text) return; // typed meanwhile, and typing wins
    message.textContent = notice;
    if (input === before.text) return seek(state, second ?? state.second);
    past.push(before);
    past.splice(0, past.length - MOST_UNDOS);
    future.length = 0;
    showGame(state, input, game, second ?? state.second);
  }
  /** @param {Snapshot[]} from @param {Snapshot[]} to */
  async function travel(from, to) {
    const target = from.pop();
    if (!target) return;
    to.push(snapshot());
    await runText(state, target.text);
    seek(state, target.second);
  }

  showHistory();
  return {
    /** @param {string} action @param {object} [details] */
    edit: (action, details) =>
      enqueue(() =>
        apply("/api/edit", { input: state.text, second: state.second, action, ...details }),
      ),
    /** @param {object} wishes */
    random: (wishes) => enqueue(() => apply("/api/random", wishes)),
    undo: () => enqueue(() => travel(past, future)),
    redo: () => enqueue(() => travel(future, past)),
  };
}
