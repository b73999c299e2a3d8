// A pasted debug log, shown as a ghost.
/** @import { Cell, Ghost, State } from "../lib/types.js" */
import { ask, problemOf } from "../lib/api.js";
import { cleanInput } from "../lib/case-text.js";
import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { endOf } from "../player/frames.js";
import { seek, update, watch } from "../player/state.js";

const TYPING_PAUSE_MS = 250;
const MOST_EXTRA_SECONDS = 10_000; // a stray number in a log must not stretch the timeline

/**
 * @typedef {object} Comparison
 * @property {"agrees" | "differs" | "outlives" | "stops"} kind
 * @property {number | null} diverges_at
 * @property {number} line
 * @property {string} text
 * @property {Record<string, string>} reading
 * @property {Record<string, Cell[]>} snakes
 */

const box = byId("log", HTMLTextAreaElement);
const selects = [...byId("reading").querySelectorAll("select")];

/** @param {State} state @param {Comparison} comparison @returns {Ghost} */
function loggedGhost({ game }, { snakes, diverges_at }) {
  const last = Object.keys(snakes).reduce((most, second) => Math.max(most, Number(second)), 0);
  const leavesBoard = Object.values(snakes).some(([head]) => Math.max(...head) > game.size);
  return {
    game: null,
    last: Math.min(last, endOf(game) + MOST_EXTRA_SECONDS),
    reach: game.size + Number(leavesBoard),
    divergesAt: diverges_at,
    bodyAt: (second) => snakes[Math.min(second, last)] ?? [],
  };
}

/** @param {Comparison} comparison */
function summaryOf({ kind, diverges_at, line }) {
  const facts = { second: diverges_at ?? 0, line };
  return {
    agrees: _("The log agrees with the game to its end, on line {line}:", facts),
    differs: _("The log first departs from the game at second {second}, on line {line}:", facts),
    outlives: _("The game ends at second {second}, but the log goes on, from line {line}:", facts),
    stops: _(
      "The log agrees until it stops before second {second}, while the game goes on. It ends on line {line}:",
      facts,
    ),
  }[kind];
}

/** Returns the function that compares the log in the box. @param {State} state */
export function mountLog(state) {
  let newest = 0;
  let timer = 0;

  function clear() {
    byId("log-problem").textContent = "";
    byId("log-result").hidden = byId("print-lines").hidden = true;
    if (state.ghost && !state.ghost.game) update(state, { ghost: null });
  }
  /** @param {Record<string, string>} [reading] */
  async function compare(reading) {
    const ticket = ++newest;
    if (!box.value.trim()) return clear();
    try {
      /** @type {Comparison} */
      const found = await ask("POST", "/api/log", {
        input: cleanInput(state.game),
        log: box.value,
        reading,
      });
      if (ticket !== newest) return;
      byId("log-problem").textContent = "";
      byId("print-lines").hidden = true;
      byId("log-result").hidden = false;
      byId("log-summary").textContent = summaryOf(found);
      byId("log-line").textContent = found.text;
      for (const select of selects) select.value = found.reading[select.name];
      update(state, { ghost: loggedGhost(state, found) });
      seek(state, found.diverges_at ?? endOf(state.game));
    } catch (error) {
      if (ticket !== newest) return;
      const { code, message } = problemOf(error);
      clear();
      byId("log-problem").textContent = message;
      byId("print-lines").hidden = code !== "unreadable_log";
      byId("log-result").hidden = !reading; // so that the reading can be changed back
    }
  }

  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(compare, TYPING_PAUSE_MS);
  });
  byId("reading").addEventListener("change", () =>
    compare(Object.fromEntries(selects.map(({ name, value }) => [name, value]))),
  );
  watch(["game"], () => {
    newest++;
    clear();
  });
  return compare;
}
