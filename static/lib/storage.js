// All that the pages keep in the browser. Each key is declared here, so no two modules share one
// by accident. Storage throws when it is blocked or full; the page then works on, without a memory.

/**
 * Kept until the user clears the browser. A key that was released keeps its name and its shape.
 * @typedef {{
 *   draft: string,
 *   "solution-language": string,
 *   trail: boolean,
 *   origin: number,
 *   watching: import("../tools/check/handover.js").Watched,
 *   "compiler-wanted": boolean,
 *   cases: import("../tools/share/shelf.js").Kept[],
 *   groups: import("../tools/share/shelf.js").Kept[],
 *   "told-to-keep-a-copy": boolean,
 * }} OfBrowser
 *
 * Kept until the tab is closed. Their names are in `OF_TAB` too.
 * @typedef {{
 *   "tab-draft": string,
 *   compiling: boolean,
 *   work: import("./types.js").KeptWork[],
 *   arriving: {source: string, run: boolean},
 *   verdict: import("../pages/check.js").Verdict,
 *   [ofCase: `guess.${string}`]: {guess: import("../player/quiz.js").Guess},
 *   [ofGroupAndCase: `comment.${string}`]: string,
 * }} OfTab
 *
 * @typedef {OfBrowser & OfTab} Stored
 */
const OF_TAB = ["tab-draft", "compiling", "work", "arriving", "verdict", "guess", "comment"];

/** @param {string} key */
const areaOf = (key) => (OF_TAB.includes(key.split(".")[0]) ? sessionStorage : localStorage);

/** @template {keyof Stored} Key @param {Key} key @returns {Stored[Key] | null} */
export function recall(key) {
  try {
    return JSON.parse(areaOf(key).getItem(`webviz.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Returns whether the browser took it. @template {keyof Stored} Key @param {Key} key @param {Stored[Key] | null} value */
export function remember(key, value) {
  try {
    areaOf(key).setItem(`webviz.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// Earlier pages kept both the user's code and the language of our solution under one key.
const SHARED = /** @type {"draft"} */ ("solution");
const shared = recall(SHARED);
if (shared && remember(/^(python|cpp|java)$/.test(shared) ? "solution-language" : "draft", shared))
  remember(SHARED, null);
