/** @import { Game, State } from "../lib/types.js" */
import { clamp } from "../lib/dom.js";
import { recall } from "../lib/storage.js";
import { lastSecond } from "./frames.js";

/** @type {{keys: (keyof State)[], react: () => void}[]} */
const watchers = [];

/** @param {Game} game @returns {State} */
export function createState(game) {
  return {
    game,
    ghost: null,
    notes: [],
    second: 0,
    stage: null,
    playing: false,
    loop: false,
    trail: recall("trail") ?? true,
    origin: recall("origin") ?? 1,
    stale: false,
    editing: false,
    text: "",
    saved: null,
  };
}

/** React now, and whenever one of the keys changes. @param {(keyof State)[]} keys @param {() => void} react */
export function watch(keys, react) {
  watchers.push({ keys, react });
  react();
}

/** @param {State} state @param {Partial<State>} changes */
export function update(state, changes) {
  const before = { ...state };
  Object.assign(state, changes);
  state.second = clamp(Math.trunc(state.second) || 0, 0, lastSecond(state));
  for (const { keys, react } of watchers) {
    if (keys.some((key) => state[key] !== before[key])) react();
  }
}

/** Stop and show a second. @param {State} state @param {number} second @param {number | null} [stage] */
export function seek(state, second, stage = null) {
  update(state, { second, stage, playing: false });
}
