// What a right program would hold at this second.
/** @import { State } from "../lib/types.js" */
/** @import { Chip } from "./chips.js" */
import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { remember } from "../lib/storage.js";
import { createChips } from "./chips.js";
import { doneThrough, endOf, FEED, snakeNow, TURN } from "./frames.js";
import { seek, update, watch } from "./state.js";
import { cellName } from "./words.js";

/** @param {State} state */
function showBody(state) {
  const { body } = snakeNow(state);
  byId("body-title").textContent = _("Body queue, head first · length {length}", {
    length: body.length,
  });
  // No-break spaces keep each cell whole, without an element for each of thousands.
  const cells = body.map((cell) => cellName(state, cell).replace(" ", "\u00a0"));
  byId("body-queue").textContent = cells.join(" ");
}

/** @param {State} state @param {number} index @param {number} next @returns {Chip} */
function turnChip(state, index, next) {
  const { game } = state;
  const { second, side, taken } = game.turns[index];
  const [style, status] =
    !taken && game.ending
      ? ["never", _("never reached")]
      : index < next
        ? ["used", _("used")]
        : index === next
          ? ["next", _("next")]
          : ["", ""];
  return {
    label: `${second} ${side}`,
    style,
    status,
    jump: () => seek(state, Math.min(second, endOf(game))),
  };
}

/** @param {State} state @param {State["game"]["apples"][number]} apple @param {boolean} eaten @returns {Chip} */
function appleChip(state, { cell, eaten_at: second }, eaten) {
  const label = cellName(state, cell);
  const jump = () => seek(state, second ?? endOf(state.game));
  if (!state.game.ending) return { label, jump, style: "", status: "" };
  if (second === null) return { label, jump, style: "never", status: _("never eaten") };
  return { label, jump, style: eaten ? "used" : "", status: _("at {second}", { second }) };
}

/** @param {State} state */
export function mountQueues(state) {
  const panel = byId("queues-panel", HTMLDetailsElement);
  const showTurns = createChips(byId("turn-queue"));
  const showApples = createChips(byId("apple-list"));
  const fromZero = byId("from-zero", HTMLInputElement);
  let apples = state.game.apples;
  let drawn = { next: -1, eaten: -1 };

  fromZero.checked = state.origin === 0;
  fromZero.addEventListener("change", () => {
    update(state, { origin: fromZero.checked ? 0 : 1 });
    remember("origin", state.origin);
  });
  watch(state, ["game", "origin"], () => {
    const never = endOf(state.game);
    apples = [...state.game.apples].sort((a, b) => (a.eaten_at ?? never) - (b.eaten_at ?? never));
    drawn = { next: -1, eaten: -1 };
  });
  function show() {
    if (!panel.open) return;
    const { turns, frames } = state.game;
    const turned = doneThrough(state, TURN);
    const next = turns.filter(({ second }) => second <= turned).length;
    const eaten = frames.length[doneThrough(state, FEED)] - 1;
    showBody(state);
    if (next !== drawn.next) showTurns(turns.length, (i) => turnChip(state, i, next), next);
    if (eaten !== drawn.eaten)
      showApples(apples.length, (i) => appleChip(state, apples[i], i < eaten), eaten);
    drawn = { next, eaten };
  }
  panel.addEventListener("toggle", show);
  watch(state, ["game", "origin", "second", "stage"], show);
}
