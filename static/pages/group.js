import "./header.js";
import { ask, attempt } from "../lib/api.js";
import { boot, byId, onSubmit, singleClick } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { offerUndo } from "../lib/toast.js";
import { caseEntry } from "../tools/share/case-entry.js";
import { mountLinkBox, warnOfReach } from "../tools/share/links.js";
import { keep, kept } from "../tools/share/shelf.js";

/** @typedef {{id: string, title: string | null, quiz: boolean, answer: number | null}} Entry */

const { id, name } = boot.group;
const problem = byId("problem");
const editLink = mountLinkBox("edit-link");
let key = kept("groups").find((group) => group.id === id)?.key;

/** Each reply is the list as it now stands, with other members' edits. @param {string} method @param {string} path @param {object} [body] */
async function edit(method, path, body) {
  show((await ask(method, `/api/groups/${id}/cases${path}`, body, key)).cases);
}

/** @param {Entry[]} cases @param {number} index */
function toolsFor(cases, index) {
  const tools = document.importNode(byId("tools", HTMLTemplateElement).content, true);
  const [up, down, remove] = tools.querySelectorAll("button");
  const member = cases[index].id;
  const putBack = () =>
    attempt(problem, async () => {
      await edit("POST", "", { case_id: member });
      await edit("PATCH", `/${member}`, { before: cases[index + 1]?.id ?? null });
    });
  /** @param {HTMLButtonElement} button @param {string} name @param {string} method @param {object} [body] */
  const wire = (button, name, method, body) => {
    button.id = `${name}-${member}`;
    button.onclick = singleClick(async () => {
      await attempt(problem, async () => {
        await edit(method, `/${member}`, body);
        if (method === "DELETE") offerUndo(_("The case was taken out of the group."), putBack);
      });
      document.getElementById(button.id)?.focus();
    });
  };
  wire(up, "up", "PATCH", { before: cases[index - 1]?.id });
  wire(down, "down", "PATCH", { before: cases[index + 2]?.id ?? null });
  wire(remove, "remove", "DELETE");
  up.disabled = index === 0;
  down.disabled = index === cases.length - 1;
  return tools;
}

/** @param {Entry[]} cases */
function show(cases) {
  const entries = cases.map((member, index) => {
    const remark = member.answer === null ? _("Quiz") : `${_("Answer")} ${member.answer}`;
    const entry = caseEntry(member, `?g=${id}`, `#${index + 1} · ${remark}`);
    if (key) entry.append(toolsFor(cases, index));
    return entry;
  });
  byId("cases").replaceChildren(...entries);
  byId("no-cases").hidden = cases.length > 0;
  byId("uses").hidden = cases.length === 0;
  byId("add").hidden = byId("secret").hidden = !key;
  editLink.value = key ? `${boot.base}/g/${id}#key=${key}` : "";
}

async function takeKeyFromLink() {
  const offered = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!offered) return;
  const group = await ask("GET", `/api/groups/${id}`, undefined, encodeURIComponent(offered));
  key = offered;
  // Once it is kept, take it out of the address, which is what people copy to share.
  if (keep("groups", { id, key, title: name }))
    history.replaceState(null, "", location.pathname + location.search);
  show(group.cases);
}

onSubmit("add", () =>
  attempt(problem, async () => {
    const field = byId("case-link", HTMLInputElement);
    const caseId = field.value.match(/\/c\/([A-Za-z0-9]+)/)?.[1] ?? field.value.trim();
    await edit("POST", "", { case_id: caseId });
    field.value = "";
  }),
);
byId("my-cases").append(
  ...kept("cases").map((saved) => new Option(saved.title, `${boot.base}/c/${saved.id}`)),
);
mountLinkBox("view-link").value = `${boot.base}/g/${id}`;
warnOfReach();
show(boot.group.cases);
addEventListener("hashchange", () => attempt(problem, takeKeyFromLink));
attempt(problem, takeKeyFromLink);
