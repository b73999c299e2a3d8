// The share box. Opening it stores nothing; only Save does.
/** @import { State } from "../lib/types.js" */
import { ask, attempt } from "../lib/api.js";
import { boot, byId, make, onClick, onSubmit } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { update } from "../player/state.js";
import { mountDownloads } from "./downloads.js";
import { mountLinkBox, warnOfReach } from "./links.js";
import { keep, kept } from "./shelf.js";
import { mountSnippet } from "./snippet.js";

const title = byId("title", HTMLInputElement);
const saveButton = byId("save-button", HTMLButtonElement);
const withSecond = byId("with-second", HTMLInputElement);
const groupChoice = byId("group-choice", HTMLSelectElement);

/** What a save would store beside the input. @param {State} state */
function extrasOf(state) {
  return {
    title: title.value,
    quiz: byId("as-quiz", HTMLInputElement).checked,
    mistake: state.ghost?.game?.mistake.id ?? null,
    notes: state.notes,
  };
}

/** The saved case's id, if it is just what is on show. @param {State} state */
function currentId(state) {
  if (!state.saved) return null;
  const { id, quiz, mistake, notes } = state.saved;
  // A title saved through the API may hold line breaks, which the field drops.
  const stored = { title: state.saved.title.replace(/[\r\n]/g, ""), quiz, mistake, notes };
  return !state.game.ending || JSON.stringify(stored) === JSON.stringify(extrasOf(state))
    ? id
    : null;
}

/** @param {State} state */
async function save(state) {
  const [input, extras] = [state.text, extrasOf(state)];
  const { id, delete_key: key } = await ask("POST", "/api/cases", { input, ...extras });
  if (!keep("cases", { id, key, title: extras.title })) {
    byId("share-notice").textContent = _(
      "This browser cannot keep the delete key. Note it down: {key}",
      { key },
    );
  }
  if (state.text === input) update(state, { saved: { id, ...extras } });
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
  const link = mountLinkBox("link");
  const resetDownloads = mountDownloads(state, () => extrasOf(state));
  const isLocal = warnOfReach();
  const snippet = mountSnippet(state, () => currentId(state), isLocal);

  function refresh() {
    const id = currentId(state);
    // A quiz's second would hint at its length.
    const offersSecond = state.second > 0 && !extrasOf(state).quiz;
    saveButton.hidden = Boolean(id);
    byId("saved-link").hidden = !id;
    byId("with-second-text").textContent = _("Open at second {second}", { second: state.second });
    /** @type {HTMLElement} */ (withSecond.parentElement).hidden = !offersSecond;
    const atSecond = offersSecond && withSecond.checked ? `?t=${state.second}` : "";
    link.value = id ? `${boot.base}/c/${id}${atSecond}` : "";
    snippet.refresh();
  }

  byId("share-box").addEventListener("input", refresh);
  onSubmit("save", async () => {
    if (saveButton.disabled || currentId(state)) return;
    saveButton.disabled = true;
    byId("share-notice").textContent = "";
    await attempt(byId("share-problem"), () => save(state));
    saveButton.disabled = false;
    refresh();
    if (currentId(state)) byId("link-copy").focus();
  });
  onSubmit("add-to-group", () => attempt(byId("share-problem"), () => addToGroup(state)));
  onClick("offer-offline", () => byId("export-html").click());

  return function open() {
    update(state, { playing: false });
    groupChoice.replaceChildren(
      ...kept("groups").map((group) => new Option(group.title, group.id)),
    );
    byId("add-to-group").hidden = !groupChoice.length;
    byId("offer-offline").hidden = !isLocal || !state.game.ending;
    byId("share-problem").textContent = byId("share-notice").textContent = "";
    resetDownloads();
    snippet.reset();
    refresh();
    byId("share-box", HTMLDialogElement).showModal();
  };
}
