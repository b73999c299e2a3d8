// Keeps the view in the address, and what does not fit there in the tab's own storage.
/** @import { Note, State } from "../lib/types.js" */
import { boot } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { watch } from "../player/state.js";

export const MAX_QUERY = 3800; // gunicorn refuses a request line over 4,094 bytes
const WRITE_EVERY_MS = 350; // Safari throws after 100 changes in 30 seconds

/**
 * @typedef {object} Draft
 * @property {string} href
 * @property {string} text
 * @property {number} second
 * @property {Note[]} notes
 * @property {boolean} revealed False while a quiz is unanswered.
 * @property {string} [mistake]
 * @property {Record<string, string>} fields
 */

/** @returns {NodeListOf<HTMLInputElement>} */
const keptFields = () => document.querySelectorAll("[data-keep]");

/** @param {State} state */
function addressOf(state) {
  const old = new URLSearchParams(location.search);
  const query = new URLSearchParams();
  if (!state.saved && state.text !== boot.samples[0]) query.set("input", state.text);
  if (`${query}`.length > MAX_QUERY) query.delete("input");
  // A quiz's address is what gets passed on, so it keeps its secrets after the guess too.
  if (!state.saved?.quiz) {
    if (state.ghost?.game) query.set("mistake", state.ghost.game.mistake.id);
    if (state.second || state.ghost) query.set("t", String(state.second));
  }
  for (const name of state.saved ? ["g", "lang"] : ["lang"]) {
    const value = old.get(name);
    if (value) query.set(name, value);
  }
  return (state.saved ? `/c/${state.saved.id}` : "/") + (`${query}` && `?${query}`);
}

/** The draft of this very page, after a reload or the Back button. @returns {Draft | null} */
export function recoverDraft() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  /** @type {Draft | null} */
  const draft = recall("draft", "sessionStorage");
  if (!draft) return null;
  // A reload may follow an error page, which leaves an earlier page's draft in place.
  const reloaded = visit?.type === "reload" && new URL(draft.href).pathname === location.pathname;
  const returned = visit?.type === "back_forward" && draft.href === location.href;
  if (!reloaded && !returned) return null;
  for (const field of keptFields()) field.value = draft.fields[field.id] ?? field.value;
  return draft;
}

/** @param {State} state */
export function mountAddress(state) {
  let cooling = false;
  let behind = false;
  function write() {
    behind = cooling;
    if (cooling) return;
    const address = addressOf(state);
    if (address === location.pathname + location.search) return;
    history.replaceState(null, "", address);
    cooling = true;
    setTimeout(() => {
      cooling = false;
      if (behind) write();
    }, WRITE_EVERY_MS);
  }
  function keepDraft() {
    const { text, second, notes } = state;
    const fields = Object.fromEntries([...keptFields()].map(({ id, value }) => [id, value]));
    const mistake = state.ghost?.game?.mistake.id;
    remember(
      "draft",
      {
        href: location.href,
        text,
        second,
        notes,
        mistake,
        fields,
        revealed: Boolean(state.game.ending),
      },
      "sessionStorage",
    );
  }
  watch(["text", "second", "ghost", "saved"], write);
  // A phone may drop a hidden tab without ever sending pagehide.
  document.addEventListener("visibilitychange", keepDraft);
  addEventListener("pagehide", keepDraft);
}
