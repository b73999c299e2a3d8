// Writing a comment, and handing in a replay with one.
/** @import { State } from "../../lib/types.js" */
import { ask, attempt } from "../../lib/api.js";
import { boot, byId, onClick, onSubmit, setText } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { newRetryKey } from "../../lib/retry-key.js";
import { recall, remember } from "../../lib/storage.js";
import { endOf } from "../../player/frames.js";
import { update, watch } from "../../player/state.js";
import { fingerprintOf, sharedReplay } from "../case/work.js";
import { exhibitOf } from "../share/exhibit.js";
import { keep, kept } from "../share/shelf.js";
import { changeGroup, heldIn } from "./membership.js";

/** @typedef {{key: string, name: string}} Person */

const field = byId("comment", HTMLTextAreaElement);
const withCode = byId("hand-in-code", HTMLInputElement);
const DRAFT = /** @type {const} */ (`comment.${boot.group}.${boot.saved.id}`);

const keepDraft = () => remember(DRAFT, field.value);

/** A wrong snake may outlive the game, whose timeline is all that the others have. @param {State} state @param {number} second */
const pinned = (state, second) => Math.min(second, endOf(state.game));

/** Whether a wrong game is on show that did not come with the case. @param {State} state */
function hasOwnFailure({ replay, saved, game }) {
  if (!replay || fingerprintOf(replay) === saved?.replay) return false;
  return replay.diverges_at !== null || replay.printed !== game.answer;
}

/** The saved case that holds the replay on show, if this browser made one here. @param {State} state */
function savedReplay(state) {
  const handedIn = handInOf(state);
  return kept("cases").find((item) => item.handedIn === handedIn)?.id;
}

/** @param {State} state */
const handInOf = (state) => `${boot.group}.${boot.saved.id}.${fingerprintOf(sharedReplay(state))}`;

/** As a case of its own, whose delete key stays here. @param {State} state @param {Person} person */
async function saveReplay(state, person) {
  const [title, handedIn] = [_("{name}’s replay", person), handInOf(state)];
  const exhibit = { ...exhibitOf(state), input: state.game.input, title, quiz: false, notes: [] };
  // With their own key for a retry key, the same replay is the same case on any try or device.
  const saved = await ask("POST", "/api/cases", { ...exhibit, retry_key: person.key });
  keep("cases", { id: saved.id, key: saved.delete_key, title, handedIn });
  return saved.id;
}

/** @param {State} state */
function showHandIn(state) {
  const [shared, id] = [sharedReplay(state), savedReplay(state)];
  const isDone = state.comments.some(({ handed_in }) => handed_in && handed_in === id);
  byId("handing-in").hidden = !hasOwnFailure(state);
  byId("hand-in-choice").hidden = !state.replay?.listing;
  byId("needs-code").hidden = Boolean(shared);
  byId("hand-in", HTMLButtonElement).disabled = !shared || isDone;
  setText("hand-in", isDone ? _("Handed in") : _("Hand in my replay"));
  withCode.checked = state.withCode;
}

/** @param {State} state @param {string} path @param {() => Promise<unknown>} refresh */
export function mountCommenting(state, path, refresh) {
  let isBusy = false;
  let retryKey = newRetryKey();

  /** @param {(typed: string, person: Person) => Promise<object>} compose */
  async function post(compose) {
    const { person } = heldIn(boot.group);
    if (isBusy || !person) return;
    isBusy = true;
    const typed = field.value;
    await attempt(byId("talk-problem"), async () => {
      const comment = { ...(await compose(typed.trim(), person)), retry_key: retryKey };
      await changeGroup(boot.group, "POST", path, comment, person.key);
      retryKey = newRetryKey();
      // What was typed while it was on its way stays.
      if (field.value.startsWith(typed)) field.value = field.value.slice(typed.length);
      keepDraft();
    });
    await refresh();
    isBusy = false;
  }

  function handIn() {
    const second = pinned(state, state.replay?.diverges_at ?? state.second);
    return post(async (typed, person) => ({
      second,
      text: typed || _("Where does mine go wrong?"),
      handed_in: await saveReplay(state, person),
    }));
  }

  field.value ||= recall(DRAFT) ?? "";
  field.addEventListener("input", keepDraft);
  field.addEventListener("focus", () => update(state, { playing: false }));
  withCode.addEventListener("input", () => update(state, { withCode: withCode.checked }));
  onSubmit("add-comment", () => {
    if (field.value.trim()) post(async (text) => ({ second: pinned(state, state.second), text }));
    else field.focus();
  });
  onClick("hand-in", handIn);
  watch(state, ["second", "game"], () => {
    const second = pinned(state, state.second);
    setText("post-comment", _("Comment on second {second}", { second }));
  });
  watch(state, ["replay", "withCode", "saved", "comments"], () => showHandIn(state));
}
