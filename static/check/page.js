/** @import { Report } from "./runner.js" */
import "../site/header.js";
import { copyOnClick } from "../lib/clipboard.js";
import { boot, byId, make } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { answersOf, codeBlock, reportView } from "./report.js";
import { mountSolution } from "./solution.js";

/** @type {{id: string, title: string | null, quiz: boolean, input: string}[]} */
const groupCases = boot.cases;

/** @param {Report} report */
function checkView(report) {
  const { input, url } = report;
  const card = make("div", { className: "card" }, ...reportView(report));
  if (input && url) {
    const copy = make("button", {}, _("Copy the case"));
    copyOnClick(copy, () => input);
    const watch = make("a", { className: "button primary", href: url }, _("Watch"));
    card.append(make("div", { className: "row" }, watch, copy), codeBlock(input));
  }
  return [card];
}

/** @param {Report[]} runs */
function groupView(runs) {
  const passed = runs.filter(({ verdict }) => verdict === "passed").length;
  const entries = groupCases.map(({ id, title, quiz }, index) => {
    const run = runs[index];
    const link = make("a", { href: `/c/${id}${location.search}` }, title || _("Untitled case"));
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

mountSolution(
  () => (groupCases.length ? groupCases.map(({ input }) => input) : null),
  ({ report, runs }) => {
    requestAnimationFrame(() => byId("run").scrollIntoView());
    return runs ? groupView(runs) : checkView(report);
  },
);
