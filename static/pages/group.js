/** @import { Entry, Results } from "../tools/group/table.js" */
import "./header.js";
import { ask, attempt, isGone, problemOf } from "../lib/api.js";
import { boot, byId, onSubmit, setText, singleClick } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { createLane, Superseded } from "../lib/lane.js";
import { offerUndo } from "../lib/toast.js";
import { mountHouse, showHouse } from "../tools/group/house.js";
import { joinForm } from "../tools/group/joining.js";
import { ownResults, takeKey } from "../tools/group/standing.js";
import { showTable } from "../tools/group/table.js";
import { caseEntry } from "../tools/share/case-entry.js";
import { mountLinkBox, warnOfReach } from "../tools/share/links.js";
import { kept, keptItem } from "../tools/share/shelf.js";

const REFRESH_MS = 4000;

const { id, name } = boot.group;
const problem = byId("problem");
const editLink = mountLinkBox("edit-link");
const lane = createLane();
const held = () => keptItem("groups", id);
/** What each part last showed, since redrawing it would drop the focus. @type {Record<string, string>} */
const drawn = {};
/** @type {Results | null} */
let results = null;

/** @param {string} part @param {unknown} from @param {() => void} draw */
function drawIfChanged(part, from, draw) {
  const now = JSON.stringify([from, held()]);
  if (drawn[part] !== now) draw();
  drawn[part] = now;
}

/** Each reply is the list as it now stands, with other members' edits. @param {string} method @param {string} path @param {object} [body] */
async function edit(method, path, body) {
  const group = await ask(method, `/api/groups/${id}/cases${path}`, body, held()?.key);
  lane.drop();
  show(group);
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

/** @param {Entry[]} cases @param {Record<string, number>} comments */
function showCases(cases, comments) {
  const entries = cases.map((member, index) => {
    const count = comments[member.id];
    const remarks = [
      `#${index + 1}`,
      member.answer === null ? _("Quiz") : `${_("Answer")} ${member.answer}`,
      ...(count ? [_("Comments: {count}", { count })] : []),
    ];
    const entry = caseEntry(member, `?g=${id}`, remarks.join(" · "));
    if (held()?.key) entry.append(toolsFor(cases, index));
    return entry;
  });
  const focused = document.activeElement?.id;
  byId("cases").replaceChildren(...entries);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {Results["group"]} group */
function show(group) {
  const [{ key, editKey, person } = {}, comments] = [held(), results?.comments ?? {}];
  const seen = results && { ...results, group };
  drawIfChanged("cases", [group.cases, comments], () => showCases(group.cases, comments));
  drawIfChanged("results", seen, () => {
    if (seen) showTable(seen, person?.id);
    showHouse(seen);
  });
  setText("name", group.name);
  byId("no-cases").hidden = group.cases.length > 0;
  byId("uses").hidden = group.cases.length === 0;
  byId("results").hidden = !results;
  byId("joining").hidden = Boolean(person) || results?.joining === false;
  byId("add").hidden = byId("secret").hidden = !key;
  byId("owners-link").hidden = results?.role !== "owner" || Boolean(editKey);
  const link = key ? `${boot.base}/g/${id}#key=${editKey ?? key}` : "";
  if (editLink.value !== link) editLink.value = link;
}

async function refresh() {
  try {
    results = await lane.take(ownResults(id));
    show(results?.group ?? (await lane.take(ask("GET", `/api/groups/${id}`))));
    setText("stale", "");
  } catch (error) {
    if (isGone(error)) location.reload();
    else if (!(error instanceof Superseded)) setText("stale", problemOf(error).message);
  }
}

async function keepFresh() {
  if (!document.hidden && held()) await refresh();
  setTimeout(keepFresh, REFRESH_MS);
}

async function takeKeyFromLink() {
  const offered = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!offered) return;
  // Once it is kept, take it out of the address, which is what people copy to share.
  if (await takeKey(id, encodeURIComponent(offered)))
    history.replaceState(null, "", location.pathname + location.search);
  await refresh();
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
byId("joining").append(joinForm(id, name, refresh));
mountHouse(id, refresh);
show(boot.group);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
addEventListener("hashchange", () => attempt(problem, takeKeyFromLink));
await attempt(problem, takeKeyFromLink);
keepFresh();
