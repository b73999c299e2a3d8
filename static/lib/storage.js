// Storage throws when it is blocked or full. The page then works on, without a memory.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {string} key @param {Area} [area] @returns {any} */
export function recall(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(`webviz.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value @param {Area} [area] */
export function remember(key, value, area = "localStorage") {
  try {
    window[area].setItem(`webviz.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
