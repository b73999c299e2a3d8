// "Run on this input": the solution's output goes to the diagnosis and the log comparison.
/** @import { State } from "../lib/types.js" */
import { reportView } from "../check/report.js";
import { mountSolution } from "../check/solution.js";
import { cleanInput } from "../lib/case-text.js";
import { byId, make } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

const MOST_LOG_CHARACTERS = 300_000; // within the server's 1 MB, even in Korean

/** @param {State} state @param {{diagnose: () => Promise<void>, compareLog: () => Promise<void>}} tools */
export function mountRun(state, { diagnose, compareLog }) {
  let game = state.game;
  const inputs = () => {
    game = state.game;
    return [cleanInput(game)];
  };
  mountSolution(inputs, async ({ runs: [run] }) => {
    if (game !== state.game) return [make("p", {}, _("The input has changed. Run it again."))];
    const lines = run.output.trim().split("\n");
    const last = lines[lines.length - 1].trim();
    const gaveNumber = /^-?\d+$/.test(last) && ["passed", "wrong"].includes(run.verdict);
    if (gaveNumber) {
      byId("printed", HTMLInputElement).value = last;
      await diagnose();
    }
    if (lines.length > 1) {
      const cut =
        run.output.length > MOST_LOG_CHARACTERS
          ? run.output.lastIndexOf("\n", MOST_LOG_CHARACTERS)
          : undefined;
      byId("log", HTMLTextAreaElement).value = run.output.slice(0, cut);
      byId("log-panel", HTMLDetailsElement).open = true;
      await compareLog();
    }
    return gaveNumber
      ? [make("p", {}, _("It printed {number}.", { number: last }))]
      : reportView(run);
  });
}
