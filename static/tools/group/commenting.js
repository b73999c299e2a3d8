// Writing a comment, and handing in a replay with one.
/** @import { State } from "../../lib/types.js" */
import { ask, attempt } from "../../lib/api.js";
import { boot, byId, onClick, onSubmit, setText } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { endOf } from "../../player/frames.js";
import { update, watch } from "../../player/state.js";
import { fingerprintOf, sharedReplay } from "../case/work.js";
import { exhibitOf } from "../share/exhibit.js";
import { keep } from "../share/shelf.js";
import { askWithKey, standingIn } from "./membership.js";

const field = byId("comment", HTMLTextAreaElement);
const withCode = byId("hand-in-code", HTMLInputElement);
const DRAFT = `comment.${boot.group}.${boot.saved.id}`;

/** Saved replays by fingerprint, so that a second try saves no second case. @type {Map<string | null, string>} */
const savedReplays = new Map();

const keepDraft = () => remember(DRAFT, field.value, "sessionStorage");

/** A wrong snake may outlive the game, whose timeline is all that the others have. @param {State} state @param {number} second */
const pinned = (state, second) => Math.min(second, endOf(state.game));

/** Whether a wrong game is on show that did not come with the case. @param {State} state */
function hasOwnFailure({ replay, saved, game }) {
  if (!replay || fingerprintOf(replay) === saved?.replay) return false;
  return replay.diverges_at !== null || replay.printed !== game.answer;
}

/** As a case of its own, whose delete key stays here. @param {State} state @param {string} name */
async function saveReplay(state, name) {
  const fingerprint = fingerprintOf(sharedReplay(state));
  if (!savedReplays.has(fingerprint)) {
    const title = _("{name}’s replay", { name });
    const exhibit = { ...exhibitOf(state), input: state.game.input, title, quiz: false, notes: [] };
    const { id, delete_key: key } = await ask("POST", "/api/cases", exhibit);
    keep("cases", { id, key, title });
    savedReplays.set(fingerprint, id);
  }
  return savedReplays.get(fingerprint);
}

/** @param {State} state */
function showHandIn(state) {
  const shared = sharedReplay(state);
  const id = savedReplays.get(fingerprintOf(shared));
  const isDone = state.comments.some(({ handed_in }) => handed_in && handed_in === id);
  byId("handing-in").hidden = !hasOwnFailure(state);
  byId("hand-in-choice").hidden = !state.replay?.listing;
  byId("needs-code").hidden = Boolean(shared);
  byId("hand-in", HTMLButtonElement).disabled = !shared || isDone;
  setText("hand-in", isDone ? _("Handed in") : _("Hand in my replay"));
  withCode.checked = state.withCode;
}

/** @param {State} state @param {string} path @param {() => Promise<void>} refresh */
export function mountCommenting(state, path, refresh) {
  let isBusy = false;

  /** @param {(typed: string, name: string) => Promise<object>} compose */
  async function post(compose) {
    const { person } = standingIn(boot.group);
    if (isBusy || !person) return;
    isBusy = true;
    const typed = field.value;
    await attempt(byId("talk-problem"), async () => {
      await askWithKey("POST", path, await compose(typed.trim(), person.name), person.key);
      // What was typed while it was on its way stays.
      if (field.value.startsWith(typed)) field.value = field.value.slice(typed.length);
      keepDraft();
    });
    await refresh();
    isBusy = false;
  }

  function handIn() {
    const second = pinned(state, state.replay?.diverges_at ?? state.second);
    return post(async (typed, name) => ({
      second,
      text: typed || _("Where does mine go wrong?"),
      handed_in: await saveReplay(state, name),
    }));
  }

  field.value ||= recall(DRAFT, "sessionStorage") ?? "";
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
