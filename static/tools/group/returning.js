// Being oneself again where the browser has no key: at a new address, or on another device.
import { ApiError, ask, attempt } from "../../lib/api.js";
import { copyOnClick } from "../../lib/clipboard.js";
import { boot, byId, onSubmit } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { keep } from "../share/shelf.js";
import { hasCode, heldIn } from "./membership.js";

/** The code is the person's key. It may come inside a link or a chat message. @param {string} id @param {string} text */
export async function comeBack(id, text) {
  const key = text.match(/[A-Za-z0-9]{32,}/g)?.at(-1) ?? "none";
  const standing = await ask("GET", `/api/groups/${id}/standing`, undefined, key).catch((error) => {
    if (!hasCode(error, "wrong_key")) throw error;
  });
  if (!standing?.person) {
    const message = _("That is not a return code of this group, or a newer one has replaced it.");
    throw new ApiError({ code: "wrong_key", line: null, message });
  }
  keep("groups", {
    id,
    title: standing.name,
    person: { ...standing.person, key },
    lost: undefined,
  });
}

/** @param {string} id @param {() => Promise<unknown>} refresh */
export function mountReturning(id, refresh) {
  const field = byId("return-code", HTMLInputElement);
  onSubmit("return", () =>
    attempt(byId("return-problem"), async () => {
      await comeBack(id, field.value);
      field.value = "";
      await refresh();
    }),
  );
  copyOnClick(byId("copy-return-code"), () => {
    const { title, person } = heldIn(id);
    return _("My return code for “{title}”: {code}", { title, code: person?.key ?? "" });
  });
  // Only where the address is about to change must it be seen unasked.
  if (!boot.isForTonight) byId("own-said").before(byId("way-back"));
}
