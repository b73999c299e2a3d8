// Who this browser is in a group, as far as the server still agrees.
import { ApiError, ask } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { keptItem } from "../share/shelf.js";

/** The keys of a removed person or a replaced link. @type {Set<string | undefined>} */
const refused = new Set();

/** @param {string} group */
export function standingIn(group) {
  const { key, person } = keptItem("groups", group) ?? {};
  return {
    key: refused.has(key) ? undefined : key,
    person: refused.has(person?.key) ? undefined : person,
  };
}

/** @param {unknown} error */
export function isRefusal(error) {
  return error instanceof ApiError && error.problem.code === "wrong_key";
}

/** Ask with a group's key, which is not used again once refused. @param {Parameters<typeof ask>} request */
export function askWithKey(...request) {
  return ask(...request).catch((error) => {
    if (!isRefusal(error)) throw error;
    refused.add(request[3]);
    // A member never sees their key, so the server's words about it would mean nothing.
    const message = _("Your access to this group has ended, so nothing was changed.");
    throw new ApiError({ ...error.problem, message });
  });
}
