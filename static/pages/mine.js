/** @import { Kept } from "../tools/share/shelf.js" */
import "./header.js";
import { ask, attempt, isGone } from "../lib/api.js";
import { byId, make, onSubmit, singleClick } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { caseEntry } from "../tools/share/case-entry.js";
import { mountMoving, showMoving } from "../tools/share/moving.js";
import { forget, keep, kept } from "../tools/share/shelf.js";

/** @param {Kept} item */
async function deleteCase({ id, key }) {
  if (!confirm(_("Delete this case? Its link will stop working for everyone."))) return;
  try {
    await ask("DELETE", `/api/cases/${id}`, undefined, key);
  } catch (error) {
    if (!isGone(error)) throw error;
  }
  forget("cases", id);
  show();
}

/** @param {Kept} item */
function caseRow(item) {
  const entry = caseEntry(item, "", `/c/${item.id}`);
  const onclick = singleClick(() => attempt(byId("problem"), () => deleteCase(item)));
  entry.append(make("button", { onclick }, _("Delete")));
  return entry;
}

/** @param {Kept} item */
function groupRow({ id, title, person }) {
  const text = make(
    "div",
    { className: "grow" },
    make("a", { href: `/g/${id}` }, title || `/g/${id}`),
  );
  if (person)
    text.append(make("span", { className: "muted small" }, _("Joined as {name}", person)));
  return make("li", { className: "card" }, text);
}

function show() {
  byId("cases").replaceChildren(...kept("cases").map(caseRow));
  byId("groups").replaceChildren(...kept("groups").map(groupRow));
  byId("no-cases").hidden = kept("cases").length > 0;
  showMoving();
}

const create = byId("create", HTMLButtonElement);
onSubmit("new-group", async () => {
  create.disabled = true;
  await attempt(byId("problem"), async () => {
    const field = byId("group-name", HTMLInputElement);
    const title = field.value;
    const {
      id,
      owner_key: key,
      edit_key: editKey,
    } = await ask("POST", "/api/groups", { name: title });
    keep("groups", { id, title, key, editKey });
    field.value = "";
    location.assign(`/g/${id}#key=${key}`);
  });
  create.disabled = false;
});
mountMoving(show);
addEventListener("pageshow", show);
show();
