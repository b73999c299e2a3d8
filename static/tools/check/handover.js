// What passes between the player and the checker's page. It stays in this browser.
/** @import { Replay } from "../../lib/types.js" */
import { recall, remember } from "../../lib/storage.js";

/** @param {string} source @param {boolean} [run] Check it at once. */
export function takeToChecker(source, run = false) {
  remember("arriving", { source, run });
  location.assign("/check");
}

/** @returns {{source: string, run: boolean} | null} */
export function arrivedCode() {
  const arrived = recall("arriving");
  remember("arriving", null);
  return arrived;
}

/** @typedef {{input: string, printed: string | null, mistakes: string[], replay?: Replay | null, isFromFile?: boolean}} Watched */

/** Not in the tab's own storage, as the link may be opened in another tab. @param {Watched} watched */
export function takeToPlayer(watched) {
  remember("watching", watched);
}

/** @param {string} input @returns {Watched | null} */
export function arrivedVerdict(input) {
  const watched = recall("watching");
  if (watched?.input !== input) return null;
  remember("watching", null);
  return watched;
}
