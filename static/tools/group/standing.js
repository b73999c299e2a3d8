// What this browser is to a group. A key that the server no longer knows is dropped.
/** @import { Results } from "./table.js" */
import { ApiError, ask } from "../../lib/api.js";
import { forget, keep, keptItem } from "../share/shelf.js";

/** @param {string} id @param {string} key @returns {Promise<Results | null>} */
export function resultsFor(id, key) {
  return ask("GET", `/api/groups/${id}/results`, undefined, key).catch((error) => {
    if (error instanceof ApiError && error.problem.code === "wrong_key") return null;
    throw error;
  });
}

/** The results as the strongest key held shows them; null for a visitor. @param {string} id @returns {Promise<Results | null>} */
export async function ownResults(id) {
  const held = keptItem("groups", id);
  const key = held?.key ?? held?.person?.key;
  if (!held || !key) return null;
  const results = await resultsFor(id, key);
  // Another tab, or a button here, may have changed what is held meanwhile.
  if (JSON.stringify(keptItem("groups", id)) !== JSON.stringify(held)) return ownResults(id);
  if (!results) {
    if (held.key && held.person) keep("groups", { ...held, key: undefined, editKey: undefined });
    else forget("groups", id);
    return ownResults(id);
  }
  const name = results.people.find((each) => each.id === held.person?.id)?.name;
  const person = held.person && name ? { ...held.person, name } : undefined;
  if (held.title !== results.group.name || held.person?.name !== name)
    keep("groups", { id, title: results.group.name, person });
  return results;
}

/** A link's key never takes the place of the owner's. Returns whether it is safely kept. @param {string} id @param {string} offered */
export async function takeKey(id, offered) {
  const { name: title } = await ask("GET", `/api/groups/${id}`, undefined, offered);
  const held = keptItem("groups", id);
  if (held?.key === offered) return keep("groups", held);
  const [theirs, ours] = await Promise.all([resultsFor(id, offered), ownResults(id)]);
  if (theirs?.role === "owner") return keep("groups", { id, title, key: offered });
  return keep("groups", {
    id,
    title,
    editKey: offered,
    ...(ours?.role !== "owner" && { key: offered }),
  });
}
