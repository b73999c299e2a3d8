/** @import { Report, Result } from "../tools/check/runner.js" */
import "./header.js";
import { ask } from "../lib/api.js";
import { copyOnClick } from "../lib/clipboard.js";
import { boot, byId, make } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { offerUndo } from "../lib/toast.js";
import { titleOf } from "../player/words.js";
import { arrivedCode, takeToPlayer } from "../tools/check/handover.js";
import { answersOf, codeBlock, reportView } from "../tools/check/report.js";
import { mountSolution } from "../tools/check/solution.js";

/** @type {{id: string, title: string | null, quiz: boolean, input: string}[]} */
let groupCases = [];

/** @param {Report} report */
function checkView(report) {
  const { input, url } = report;
  const card = make("div", { className: "card" }, ...reportView(report));
  if (input && url) {
    const copy = make("button", {}, _("Copy the case"));
    copyOnClick(copy, () => input);
    const watch = make("a", { className: "button primary", href: url }, _("Watch"));
    for (const opening of ["click", "auxclick", "contextmenu"])
      watch.addEventListener(opening, () => takeToPlayer({ ...report, input }));
    card.append(make("div", { className: "row" }, watch, copy), codeBlock(input));
  }
  return [card];
}

/** @param {Report[]} runs */
function groupView(runs) {
  const passed = runs.filter(({ verdict }) => verdict === "passed").length;
  const entries = groupCases.map(({ id, title, quiz }, index) => {
    const run = runs[index];
    const link = make("a", { href: `/c/${id}${location.search}` }, titleOf({ title }));
    const failed = run && run.verdict !== "passed";
    const tag = make(
      "span",
      { className: failed ? "tag alarming" : "tag" },
      run?.summary ?? _("Not run"),
    );
    const text = make("div", { className: "grow" }, link);
    if (failed && !quiz) text.append(answersOf(run));
    if (run?.error) text.append(codeBlock(run.error));
    return make("li", { className: "card" }, text, tag);
  });
  const heading = make(
    "h2",
    {},
    _("Right on {passed} of {count} cases", { passed, count: groupCases.length }),
  );
  const onward = make("a", { href: "/check" }, _("Search for the smallest failing case"));
  return [heading, make("ol", { className: "entries" }, ...entries), onward];
}

/** @param {Result} result */
const viewOf = ({ report, runs }) => (runs ? groupView(runs) : checkView(report));
const place = `${document.documentElement.lang} ${boot.group}`;

const solution = mountSolution({
  async inputs() {
    if (!boot.group) return null;
    groupCases = (await ask("GET", `/api/groups/${boot.group}/inputs`)).cases;
    return groupCases.map(({ input }) => input);
  },
  view(result, source) {
    remember("verdict", { place, source, result, groupCases }, "sessionStorage");
    requestAnimationFrame(() => byId("run").scrollIntoView());
    return viewOf(result);
  },
  withdrawn: () => remember("verdict", null, "sessionStorage"),
});

/** @param {string} source */
function replaceSource(source) {
  const before = solution.box.value;
  solution.setSource(source);
  if (before.trim() && before !== source)
    offerUndo(_("The code was replaced."), () => solution.setSource(before));
}

const [arrived, last] = [arrivedCode(), recall("verdict", "sessionStorage")];
if (arrived) {
  replaceSource(arrived.source);
  if (arrived.run) solution.run();
  else byId("run").focus();
} else if (last?.place === place && last.source === solution.box.value) {
  groupCases = last.groupCases;
  solution.show(viewOf(last.result));
}
