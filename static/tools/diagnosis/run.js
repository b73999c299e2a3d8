// "Run on this input": the user's program on the case on the board.
/** @import { State } from "../../lib/types.js" */
import { byId } from "../../lib/dom.js";
import { dropReplay, showReplay, update, watch } from "../../player/state.js";
import { currentGame } from "../case/current-game.js";
import { currentDraft, dropOutdatedResult } from "../check/draft.js";
import { adviceView, headlineView } from "../check/report.js";
import { mountSolution } from "../check/solution.js";

/** @param {State} state */
export function mountRun(state) {
  dropOutdatedResult(state);
  const solution = mountSolution({
    job: async () => ({ inputs: [(await currentGame(state)).input], watched: true }),
    view({ runs: [run] }) {
      update(state, { ranCode: currentDraft() });
      if (run.replay) showReplay(state, run.replay, "program");
      byId("board").scrollIntoView({ block: "nearest" });
      return [...headlineView(run), ...adviceView(run)];
    },
    withdrawn: () => dropReplay(state, "program"),
  });
  let { input } = state.game;
  watch(state, ["game", "replacing"], () => {
    if (state.replacing || input !== state.game.input) solution.clear();
    input = state.game.input;
  });
}
