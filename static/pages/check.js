/** @import { Report, Result } from "../tools/check/runner.js" */
import "./header.js";
import { ask, attempt } from "../lib/api.js";
import { copyOnClick } from "../lib/clipboard.js";
import { boot, byId, make } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { offerUndo } from "../lib/toast.js";
import { blameView } from "../player/blame.js";
import { titleOf } from "../player/words.js";
import { fixView } from "../tools/check/fix.js";
import { arrivedCode, takeToPlayer } from "../tools/check/handover.js";
import {
  adviceView,
  answersOf,
  codeBlock,
  headlineView,
  noticesView,
} from "../tools/check/report.js";
import { rulesView } from "../tools/check/rules.js";
import { perform } from "../tools/check/runner.js";
import { mountSolution } from "../tools/check/solution.js";
import { mountWatchFile } from "../tools/check/watch-file.js";
import { reportingView } from "../tools/group/reporting.js";

/** @typedef {{id: string, title: string | null, quiz: boolean, input: string}} GroupCase */
/** @typedef {{place: string, source: string, result: Result, groupCases: GroupCase[]}} Verdict */

/** @type {GroupCase[]} */
let groupCases = [];

/** @param {Report} report @param {string} input @param {string} url */
function caseButtons(report, input, url) {
  const copy = make("button", {}, _("Copy the case"));
  copyOnClick(copy, () => input);
  const watch = make("a", { className: "button primary", href: url }, _("Watch"));
  for (const opening of ["click", "auxclick", "contextmenu"])
    watch.addEventListener(opening, () => takeToPlayer({ ...report, input }));
  return make("div", { className: "row" }, watch, copy);
}

/** The second and the line come before all that could push them off a phone's screen. @param {Report} report @param {string} source */
function checkView(report, source) {
  const { input, url, replay } = report;
  /** @param {Node[]} parts */
  const card = (...parts) => [make("div", { className: "card report" }, ...parts)];
  if (!input || !url)
    return card(...headlineView(report), ...adviceView(report), ...rulesView(report));
  const buttons = caseButtons(report, input, url);
  const failing = make(
    "div",
    { className: "stack failing-case" },
    make("h3", {}, _("The case")),
    codeBlock(input),
  );
  if (report.draft) {
    failing.append(buttons);
    return card(
      make("h2", {}, report.summary),
      ...rulesView(report),
      ...adviceView(report),
      failing,
    );
  }
  const blame = make("div", { className: "blame" }, ...blameView({ origin: 1 }, replay));
  /** An edit that cures the rule is the best evidence, so its line then leads. @param {Report} found */
  function blameAgain(found) {
    report.replay = found.replay;
    blame.replaceChildren(...blameView({ origin: 1 }, found.replay));
  }
  const canFix = replay?.printed !== report.expected;
  return card(
    ...headlineView(report),
    blame,
    buttons,
    ...adviceView(report),
    ...(canFix ? [fixView(source, applyFix, blameAgain)] : []),
    ...rulesView(report),
    failing,
  );
}

/** A case is traced only when it is asked for. @param {string} source @param {string} input @param {string} href */
function watchButton(source, input, href) {
  const button = make("button", { className: "traces" }, _("Watch"));
  const sign = make("progress", { ariaHidden: "true" });
  sign.style.width = "28px";
  /** One trace at a time, since each ends by leaving the page. @param {boolean} isBusy */
  const showBusy = (isBusy) => {
    for (const each of document.querySelectorAll(".traces")) each.ariaDisabled = String(isBusy);
    button.replaceChildren(...(isBusy ? [sign] : []), isBusy ? _("Tracing…") : _("Watch"));
    button.ariaBusy = String(isBusy);
  };
  button.onclick = async () => {
    if (button.ariaDisabled === "true") return;
    showBusy(true);
    await attempt(byId("run-problem"), async () => {
      const [run] = (await perform({ source, inputs: [input], watched: true })).runs;
      takeToPlayer({ ...run, input, printed: null });
      location.assign(href);
    });
    showBusy(false); // Back may bring this very page again
  };
  return button;
}

/** @param {Report[]} runs @param {string} source */
function groupView(runs, source) {
  const passed = runs.filter(({ verdict }) => verdict === "passed").length;
  const entries = groupCases.map(({ id, title, quiz, input }, index) => {
    const [run, href] = [runs[index], `/c/${id}?g=${boot.group}`];
    const failed = run && run.verdict !== "passed";
    const className = failed ? "tag alarming" : "tag";
    const tag = make("span", { className }, run?.summary ?? _("Not run"));
    const text = make("div", { className: "grow" }, make("a", { href }, titleOf({ title })));
    const entry = make("li", { className: "card" }, text, tag);
    if (run?.error) text.append(codeBlock(run.error));
    if (!failed || quiz) return entry;
    text.append(answersOf(run));
    entry.append(watchButton(source, input, href));
    return entry;
  });
  const count = groupCases.length;
  const outcomes = runs.map(({ verdict }, index) => [groupCases[index].id, verdict === "passed"]);
  const notices = new Map(runs.flatMap((run) => run.notices).map((each) => [each.code, each]));
  return [
    make("h2", {}, _("Right on {passed} of {count} cases", { passed, count })),
    ...noticesView([...notices.values()]),
    make("ol", { className: "entries" }, ...entries),
    reportingView(boot.group, Object.fromEntries(outcomes)),
    make("a", { href: "/check" }, _("Search for the smallest failing case")),
  ];
}

/** @param {Result} result @param {string} source */
const viewOf = ({ report, runs }, source) =>
  runs ? groupView(runs, source) : checkView(report, source);
const place = `${document.documentElement.lang} ${boot.group}`;

const solution = mountSolution({
  async job() {
    if (!boot.group) return {};
    groupCases = (await ask("GET", `/api/groups/${boot.group}/inputs`)).cases;
    return { inputs: groupCases.map(({ input }) => input) };
  },
  view(result, source) {
    remember("verdict", { place, source, result, groupCases });
    requestAnimationFrame(() => byId("run").scrollIntoView());
    return viewOf(result, source);
  },
  withdrawn: () => remember("verdict", null),
});

/** @param {string} source */
function replaceSource(source) {
  const before = solution.box.value;
  solution.setSource(source);
  if (before.trim() && before !== source)
    offerUndo(_("The code was replaced."), () => solution.setSource(before));
}

/** @param {string} source */
function applyFix(source) {
  replaceSource(source);
  solution.run();
}

mountWatchFile();
const [arrived, last] = [arrivedCode(), recall("verdict")];
if (arrived?.run) applyFix(arrived.source);
else if (arrived) {
  replaceSource(arrived.source);
  byId("run").focus();
} else if (last?.place === place && last.source === solution.box.value) {
  groupCases = last.groupCases;
  solution.show(viewOf(last.result, last.source));
}
