// The share box. Opening it stores nothing; only Save does.
/** @import { State } from "../../lib/types.js" */
import { ApiError, ask, attempt, isGone } from "../../lib/api.js";
import { boot, byId, make, onClick, onSubmit, setText } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { update, watch } from "../../player/state.js";
import {
  fingerprintOf,
  isAllSaved,
  outward,
  savedButForWords,
  savedCase,
  sharedReplay,
} from "../case/work.js";
import { mountDownloads } from "./downloads.js";
import { contentsOf, exhibitOf } from "./exhibit.js";
import { mountLinkBox, warnOfReach } from "./links.js";
import { addTypedNote } from "./notes.js";
import { keep, kept, keptItem } from "./shelf.js";
import { mountSnippet } from "./snippet.js";

const saveButton = byId("save-button", HTMLButtonElement);
const saveAnew = byId("save-anew", HTMLButtonElement);
const asQuiz = byId("as-quiz", HTMLInputElement);
const withCode = byId("with-code", HTMLInputElement);
const withSecond = byId("with-second", HTMLInputElement);
const groupChoice = byId("group-choice", HTMLSelectElement);
const problem = byId("share-problem");

/** @param {State} state */
async function save(state) {
  if (state.problem && state.problem.code !== "offline") throw new ApiError(state.problem);
  addTypedNote(state);
  const [{ text, title, quiz, notes }, replay] = [state, sharedReplay(state)];
  const request = { ...exhibitOf(state), input: text };
  const { id, delete_key: key } = await ask("POST", "/api/cases", request);
  if (!keep("cases", { id, key, title })) {
    setText(
      "share-notice",
      _("This browser cannot keep the delete key. Note it down: {key}", { key }),
    );
  }
  update(state, { saved: { id, text, title, quiz, notes, replay: fingerprintOf(replay) } });
}

/** Whether what is unsaved can go to the same link. @param {State} state */
function isAmendable(state) {
  const saved = savedButForWords(state);
  return Boolean(saved && keptItem("cases", saved.id)?.key);
}

/** @param {State} state */
async function amend(state) {
  addTypedNote(state);
  const { saved: before, title, notes } = state;
  if (!before) return;
  const { id } = before;
  await ask("PATCH", `/api/cases/${id}`, { title, notes }, keptItem("cases", id)?.key).catch(
    (error) => {
      if (isGone(error)) update(state, { saved: null });
      throw error;
    },
  );
  keep("cases", { id, title });
  const saved = { ...before, title, notes };
  // Undo changes the page and not the store, so what it brings back counts as unsaved.
  /** @param {Partial<State>} work */
  const told = (work) => (work.saved?.id === id ? { ...work, saved } : work);
  update(state, { saved, past: state.past.map(told), future: state.future.map(told) });
  setText("share-notice", _("Saved. The link is the same."));
}

/** It may have been deleted since, from another page or device. @param {State} state */
async function forgetIfDeleted(state) {
  const saved = savedCase(state);
  if (!saved) return;
  await ask("GET", `/api/cases/${saved.id}`).catch((error) => {
    if (isGone(error) && state.saved === saved) update(state, { saved: null });
  });
}

/** @param {State} state */
async function addToGroup(state) {
  const group = kept("groups").find(({ id }) => id === groupChoice.value);
  if (!group) return;
  await ask("POST", `/api/groups/${group.id}/cases`, { case_id: state.saved?.id }, group.key);
  const link = make("a", { href: `/g/${group.id}` }, group.title);
  byId("share-notice").replaceChildren(_("Added:"), " ", link);
}

/** Returns the function that opens the box. @param {State} state */
export function mountShare(state) {
  const box = byId("share-box", HTMLDialogElement);
  const link = mountLinkBox("link");
  const isLocal = warnOfReach();
  const parts = [mountDownloads(state), mountSnippet(state, isLocal)];

  function refresh() {
    if (!box.open) return;
    const id = isAllSaved(state) && state.saved?.id;
    const { second } = outward(state);
    asQuiz.checked = state.quiz;
    withCode.checked = state.withCode;
    byId("code-choice").hidden = !state.replay?.listing;
    saveButton.hidden = byId("contents").hidden = Boolean(id);
    saveAnew.hidden = Boolean(id) || !isAmendable(state);
    setText("save-button", saveAnew.hidden ? _("Save and get a link") : _("Save at the same link"));
    byId("saved-link").hidden = !id;
    setText("contents", contentsOf(state));
    setText("with-second-text", _("Open at second {second}", { second: state.second }));
    /** @type {HTMLElement} */ (withSecond.parentElement).hidden = second === null;
    const atSecond = second !== null && withSecond.checked ? `?t=${second}` : "";
    link.value = id ? `${boot.base}/c/${id}${atSecond}` : "";
    for (const part of parts) part.refresh();
  }

  /** @param {typeof save} way */
  async function store(way) {
    if (saveButton.disabled || isAllSaved(state)) return;
    saveButton.disabled = saveAnew.disabled = true;
    setText("share-notice", "");
    await attempt(problem, () => way(state));
    saveButton.disabled = saveAnew.disabled = false;
    refresh();
    (isAllSaved(state) ? byId("link-copy") : saveButton).focus({ preventScroll: true });
  }

  asQuiz.addEventListener("input", () => update(state, { quiz: asQuiz.checked }));
  withCode.addEventListener("input", () => update(state, { withCode: withCode.checked }));
  box.addEventListener("input", refresh);
  watch(state, ["saved"], refresh);
  onSubmit("save", () => store(isAmendable(state) ? amend : save));
  onClick("save-anew", () => store(save));
  onSubmit("add-to-group", () => attempt(problem, () => addToGroup(state)));
  onClick("offer-offline", () => byId("export-html").click());

  return function open() {
    update(state, { playing: false });
    const groups = kept("groups").filter(({ key }) => key);
    groupChoice.replaceChildren(...groups.map((group) => new Option(group.title, group.id)));
    byId("add-to-group").hidden = !groups.length;
    byId("offer-offline").hidden = !isLocal || !state.game.ending;
    problem.textContent = byId("share-notice").textContent = "";
    for (const part of parts) part.reset();
    if (!box.open) box.showModal();
    refresh();
    return forgetIfDeleted(state);
  };
}
