// "Run on this input": the user's program on the case on the board.
/** @import { State } from "../../lib/types.js" */
import { byId } from "../../lib/dom.js";
import { dropReplay, showReplay, watch } from "../../player/state.js";
import { adviceView, headlineView } from "../check/report.js";
import { mountSolution } from "../check/solution.js";

/** @param {State} state */
export function mountRun(state) {
  const solution = mountSolution({
    job: async () => ({ inputs: [state.game.input], watched: true }),
    view({ runs: [run] }) {
      if (run.replay) showReplay(state, run.replay, "program");
      byId("board").scrollIntoView({ block: "nearest" });
      return [...headlineView(run), ...adviceView(run)];
    },
    withdrawn: () => dropReplay(state, "program"),
  });
  let { input } = state.game;
  watch(state, ["game"], () => {
    if (input !== state.game.input) solution.clear();
    input = state.game.input;
  });
}
