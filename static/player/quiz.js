/** @import { Played, State } from "../lib/types.js" */
import { attempt } from "../lib/api.js";
import { byId, onClick, onSubmit } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { endOf } from "./frames.js";
import { present } from "./state.js";

/**
 * Resolves once the visitor has guessed or given up, and the game is on show.
 * @param {State} state
 * @param {() => Promise<Played>} fetchSolution
 * @returns {Promise<void>}
 */
export function runQuiz(state, fetchSolution) {
  const result = byId("quiz-result");
  return new Promise((revealed) => {
    /** @param {number | null} guess */
    const reveal = (guess) =>
      attempt(result, async () => {
        const solution = await fetchSolution();
        const answer = endOf(solution.game);
        present(state, solution, answer);
        if (guess === answer)
          result.textContent = _("Right! It ends at second {answer}.", { answer });
        else if (guess !== null)
          result.textContent = _("You guessed {guess}, but it ends at second {answer}.", {
            guess,
            answer,
          });
        byId("play").focus({ preventScroll: true });
        revealed();
      });
    onSubmit("quiz", () => reveal(byId("guess", HTMLInputElement).valueAsNumber));
    onClick("give-up", () => reveal(null));
  });
}
