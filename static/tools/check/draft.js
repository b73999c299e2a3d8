// The code in the editor. A tab keeps its own copy, so that two tabs never undo each other.
import { recall, remember } from "../../lib/storage.js";

export const currentDraft = () => recall("tab-draft") ?? recall("draft") ?? "";

/** @param {string} source */
export function keepDraft(source) {
  remember("tab-draft", source);
  remember("draft", source);
}
