// The code in the editor. A tab keeps its own copy, so that two tabs never undo each other.
import { recall, remember } from "../../lib/storage.js";

export const currentDraft = () => recall("tab-draft") ?? recall("draft") ?? "";

let lastKept = currentDraft();

/** What another tab wrote meanwhile is kept too, as that tab may be closed. @param {string} source */
export function keepDraft(source) {
  const newest = recall("draft");
  if (newest?.trim() && newest !== lastKept) remember("displaced-draft", newest);
  lastKept = source;
  remember("tab-draft", source);
  remember("draft", source);
}
