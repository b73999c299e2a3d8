// A saved quiz, for its author, for a member of the group it is opened in, and for anyone else.
/** @import { Played, State } from "../../lib/types.js" */
/** @import { Guess } from "../../player/quiz.js" */
import { attempt, isGone } from "../../lib/api.js";
import { boot, byId, setText } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { endOf } from "../../player/frames.js";
import { runQuiz, verdictOn } from "../../player/quiz.js";
import { present, watch } from "../../player/state.js";
import { keptItem } from "../share/shelf.js";
import { joinForm } from "./joining.js";
import { askWithKey, isRefusal, standingIn } from "./membership.js";

const caseId = boot.saved.id;
const groupPath = `/api/groups/${boot.group}`;
/** Only on the page of a quiz that is in the group. */
const offer = document.getElementById("quiz-join");

const authorKey = () => keptItem("cases", caseId)?.key;
const member = () => (offer ? standingIn(boot.group).person : undefined);

/** Someone who was removed, or whose group is gone, goes on as a visitor. @param {unknown} error */
function asVisitor(error) {
  if (!isRefusal(error) && !isGone(error)) throw error;
  return null;
}

/** The guess that the group keeps, which is the first. @param {Guess} guess @returns {Promise<{guess: Guess} | null>} */
async function sendGuess(guess) {
  const person = member();
  if (!person) return null;
  const body = { guess, author_key: authorKey() };
  const path = `${groupPath}/cases/${caseId}/guesses`;
  return askWithKey("POST", path, body, person.key).catch(asVisitor);
}

/** @returns {Promise<{guess: Guess} | null>} */
async function earlierGuess() {
  const person = member();
  if (!person) return null;
  /** @type {{locked: string[], people: {id: string, cases: Record<string, {guess?: Guess}>}[]} | null} */
  const results = await askWithKey("GET", `${groupPath}/results`, undefined, person.key).catch(
    asVisitor,
  );
  if (!results || results.locked.includes(caseId)) return null;
  const own = results.people.find(({ id }) => id === person.id);
  return { guess: own?.cases[caseId]?.guess ?? null };
}

/** @param {Guess} guess @param {number} answer */
function keptVerdict(guess, answer) {
  // They gave up, or have deleted their results since.
  if (guess === null)
    return _("It ends at second {answer}. The group has no guess of yours.", { answer });
  return `${verdictOn(guess, answer)} ${_("The group keeps your first guess.")}`;
}

/** For someone who saw the answer before they joined: the guess that they made then counts. */
export function settleGuess() {
  return sendGuess(recall(`guess.${caseId}`, "sessionStorage")?.guess ?? null);
}

/** @param {Guess} guess @param {number} answer */
async function judge(guess, answer) {
  const kept = await sendGuess(guess);
  remember(`guess.${caseId}`, kept ?? { guess }, "sessionStorage");
  return kept ? keptVerdict(kept.guess, answer) : verdictOn(guess, answer);
}

/** @param {State} state @param {HTMLElement} holder */
function offerJoining(state, holder) {
  const show = () => {
    holder.hidden = Boolean(state.game.ending || member() || authorKey());
  };
  const joined = () => {
    show();
    setText("quiz-result", _("You have joined. Your first guess is the one that counts."));
    byId("guess").focus();
  };
  holder.append(joinForm(boot.group, byId("talk-panel").dataset.group ?? "", joined));
  watch(state, ["game"], show);
}

/** @param {State} state @param {() => Promise<Played>} fetchSolution */
async function skipIfAnswered(state, fetchSolution) {
  const isAuthor = Boolean(authorKey());
  const kept = isAuthor || state.game.ending ? await settleGuess() : await earlierGuess();
  if (!isAuthor && !kept) return;
  if (!state.game.ending) present(state, await fetchSolution(), null);
  if (state.game.input !== boot.game.input) return;
  const told =
    kept && !isAuthor
      ? keptVerdict(kept.guess, endOf(state.game))
      : _("This is your quiz. Others see the game only after they guess.");
  setText("quiz-result", told);
}

/** @param {State} state @param {() => Promise<Played>} fetchSolution */
export async function openQuiz(state, fetchSolution) {
  if (!state.game.ending) runQuiz(state, fetchSolution, judge);
  if (offer) offerJoining(state, offer);
  watch(state, ["game"], () => state.game.input !== boot.game.input && setText("quiz-result", ""));
  await attempt(byId("quiz-result"), () => skipIfAnswered(state, fetchSolution));
}
