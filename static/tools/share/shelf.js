// What this browser has saved, with the keys. There are no accounts.
import { recall, remember } from "../../lib/storage.js";

/** @typedef {{id: string, title: string, key: string}} Kept */
/** @typedef {"cases" | "groups"} Shelf */

/** Newest first. @param {Shelf} shelf @returns {Kept[]} */
export function kept(shelf) {
  return recall(shelf) ?? [];
}

/** Returns whether the browser took it. @param {Shelf} shelf @param {Kept} item */
export function keep(shelf, item) {
  return remember(shelf, [item, ...kept(shelf).filter(({ id }) => id !== item.id)]);
}

/** @param {Shelf} shelf @param {string} id */
export function forget(shelf, id) {
  remember(
    shelf,
    kept(shelf).filter((item) => item.id !== id),
  );
}
