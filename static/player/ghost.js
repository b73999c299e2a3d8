// A second snake beside the true one, and the card that explains a known mistake.
/** @import { Ghost, MistakenGame, Showing, State } from "../lib/types.js" */
import { byId, make, onClick } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { bodyAt, endOf, headAt } from "./frames.js";
import { seek, update, watch } from "./state.js";
import { cellName } from "./words.js";

/** @param {MistakenGame} game @returns {Ghost} */
export function ghostOf(game) {
  const { row, col } = game.frames;
  return {
    game,
    last: endOf(game),
    reach: row.reduce((most, at, second) => Math.max(most, at, col[second]), 0),
    divergesAt: game.diverges_at,
    bodyAt: (second) => bodyAt(game, second),
  };
}

/**
 * Show what the server sent, at a given second or else where the ghost departs.
 * @param {State} state @param {Showing} showing @param {number | null} second
 */
export function present(state, { game, ghost, notes }, second) {
  update(state, {
    game,
    notes,
    ghost: ghost && ghostOf(ghost),
    second: second ?? ghost?.diverges_at ?? 0,
  });
}

/** @param {State} state @param {MistakenGame} ghost @param {number} second */
function describeSplit(state, ghost, second) {
  const { game } = state;
  const [trueEnds, ghostEnds] = [second === endOf(game), second === endOf(ghost)];
  if (ghost.ending?.kind === "undefined" && ghostEnds) {
    return _("The left turn at second {second} makes the index -1.", { second: second - 1 });
  }
  if (trueEnds && ghostEnds) return _("Both games end at second {second}.", { second });
  if (trueEnds)
    return _("At second {second} the true game ends, but the ghost goes on.", { second });
  if (ghostEnds)
    return _("At second {second} the ghost stops, but the true game goes on.", { second });
  const [right, wrong] = [game, ghost].map((each) => cellName(state, headAt(each, second)));
  if (right !== wrong) {
    return _("At second {second} the head should be on {right}, but the ghost’s is on {wrong}.", {
      second,
      right,
      wrong,
    });
  }
  return _("At second {second} the length should be {right}, but the ghost’s is {wrong}.", {
    second,
    right: game.frames.length[second],
    wrong: ghost.frames.length[second],
  });
}

/** @param {State} state @param {MistakenGame} ghost */
function explain(state, ghost) {
  const { answer, diverges_at: second, mistake } = ghost;
  const lines = [
    make("p", {}, mistake.cause),
    make("p", {}, make("b", {}, _("Fix:")), ` ${mistake.fix}`),
  ];
  if (second === null) return [make("p", {}, _("On this input it makes no difference.")), ...lines];
  const prints =
    answer === null ? _("It could print anything.") : _("It prints {answer}.", { answer });
  const jump = make(
    "button",
    { onclick: () => seek(state, second) },
    _("Go to second {second}", { second }),
  );
  return [make("p", {}, `${describeSplit(state, ghost, second)} ${prints}`), ...lines, jump];
}

/** @param {State} state */
export function mountGhostCard(state) {
  onClick("hide-ghost", () => update(state, { ghost: null }));
  watch(["ghost", "origin"], () => {
    const game = state.ghost?.game;
    byId("ghost-card").hidden = !game;
    if (!game) return;
    byId("ghost-title").textContent = game.mistake.title;
    byId("ghost-text").replaceChildren(...explain(state, game));
  });
}
