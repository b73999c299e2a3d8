// A group's comments on the case on show: keeping them fresh, and listing them.
/** @import { Comment, State } from "../../lib/types.js" */
import { attempt, isGone, problemOf } from "../../lib/api.js";
import { boot, byId, make, setText, singleClick } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { seek, update, watch } from "../../player/state.js";
import { withCode } from "../../player/words.js";
import { savedCase } from "../case/work.js";
import { mountCommenting } from "./commenting.js";
import { sendGuess } from "./guesses.js";
import { joinForm } from "./joining.js";
import { changeGroup, heldIn, lossOf, readAsHeld } from "./membership.js";
import { keepFresh } from "./polling.js";

const POLL_MS = 5000;

/** @typedef {{comments: Comment[], locked: boolean, can_remove_any: boolean}} Thread */
/** @type {Thread} */
const NO_THREAD = { comments: [], locked: false, can_remove_any: false };
const path = `/cases/${boot.saved.id}/comments`;

/** Whether the board shows the group's case, and no quiz hides it. @param {State} state */
function isOnShow(state) {
  const { ending, input } = state.game;
  return Boolean(ending) && input === boot.game.input && savedCase(state)?.id === boot.saved.id;
}

/** @returns {Promise<Thread>} */
async function fetchThread() {
  let thread = await readAsHeld(boot.group, path);
  // The answer is on show, so they saw it before they joined: the guess they made then counts.
  if (thread?.locked && (await sendGuess(boot.group, boot.saved.id)))
    thread = await readAsHeld(boot.group, path);
  return thread ?? NO_THREAD;
}

/** @param {State} state @param {Comment} comment @param {(() => unknown) | null} remove */
function commentRow(state, { second, name, text, handed_in }, remove) {
  const jump = { className: "when", onclick: () => seek(state, second) };
  const head = make(
    "div",
    { className: "row" },
    make("button", jump, _("Second {second}", { second })),
    make("b", { className: "grow" }, name),
  );
  if (remove)
    head.append(make("button", { className: "quiet", onclick: singleClick(remove) }, _("Delete")));
  const row = make("li", {}, head, make("p", {}, ...withCode(text)));
  if (handed_in)
    row.append(make("a", { href: `/c/${handed_in}?g=${boot.group}` }, _("Open the replay")));
  return row;
}

/** @param {State} state */
export function mountTalk(state) {
  const panel = byId("talk-panel");
  let thread = NO_THREAD;
  let [asked, drawn] = [0, ""];

  /** @param {Comment} comment @param {string | undefined} key */
  const remover = (comment, key) => () =>
    confirm(_("Delete this comment for everyone?")) &&
    attempt(byId("talk-problem"), async () => {
      const path = `/comments/${comment.id}`;
      await changeGroup(boot.group, "DELETE", path, undefined, key).catch((error) => {
        if (!isGone(error)) throw error;
      });
      await refresh();
      panel.querySelector("summary")?.focus({ preventScroll: true });
    });

  function show() {
    const { key, person } = heldIn(boot.group);
    panel.hidden = !isOnShow(state);
    byId("talk-join").hidden = Boolean(person);
    byId("add-comment").hidden = !person;
    const comments = panel.hidden ? [] : [...thread.comments].sort((a, b) => a.second - b.second);
    // An unchanged list is left alone, with its focus and its selection.
    const drawing = JSON.stringify([comments, thread.can_remove_any, person?.id]);
    if (drawing === drawn) return;
    drawn = drawing;
    const rows = comments.map((comment) => {
      const own = comment.person === person?.id ? person.key : undefined;
      const usable = thread.can_remove_any ? key : own;
      return commentRow(state, comment, usable ? remover(comment, usable) : null);
    });
    byId("comment-list").replaceChildren(...rows);
    setText("comment-count", comments.length ? String(comments.length) : "");
    update(state, { comments });
  }

  async function refresh() {
    if (!isOnShow(state)) return true;
    const turn = ++asked;
    let [fresh, trouble] = [thread, ""];
    try {
      fresh = await fetchThread();
    } catch (error) {
      if (isGone(error)) fresh = NO_THREAD;
      trouble = problemOf(error).message;
    }
    if (turn === asked) {
      thread = fresh;
      setText("talk-trouble", trouble || lossOf(heldIn(boot.group)));
      show();
    }
    return !trouble;
  }

  const joined = () => refresh().then(() => byId("comment").focus());
  if (panel.dataset.joining)
    byId("talk-join").append(joinForm(boot.group, panel.dataset.group ?? "", joined));
  mountCommenting(state, path, refresh);
  watch(state, ["game", "text", "saved"], () => {
    const wasHidden = panel.hidden;
    show();
    if (wasHidden) refresh();
  });
  keepFresh(refresh, POLL_MS);
}
