// A result on the screen: its headline, the boards, the marks in the editor, and what to do next.
/** @import { Replay, State } from "../../lib/types.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Job, Report, Result } from "./runner.js" */
/** @import { Refusal } from "./running.js" */
import { copyOnClick } from "../../lib/clipboard.js";
import { byId, make, setText } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { blameView, isSymptom, sentencesOf } from "../../player/blame.js";
import { OF_A_CASE, seek, update, watch } from "../../player/state.js";
import { mountSteps } from "../../player/steps.js";
import { withCode } from "../../player/words.js";
import { fixView } from "./fix.js";
import { groupHeadline, groupRunsView } from "./group-runs.js";
import { adviceView, answersOf, codeBlock, notJavac } from "./report.js";
import { showRules, tick } from "./rules.js";

/**
 * What is on show, and the code that it belongs to.
 * @typedef {object} ShownParts
 * @property {string} source
 * @property {string} [input] The user's own, if it was run on that.
 * @property {boolean} [keepsReplay] The user chose its case or its reading, so a fix may not replace it.
 * @property {Report} [checked] The last whole check of this code, which has the rules.
 * @property {string} [change] What that check found changed.
 * @property {import("./own-input.js").GroupCase[]} [cases] Those of `runs`.
 * @property {string} [place] The page's language and group.
 * @typedef {ShownParts & Partial<Result> & Partial<Refusal>} Shown
 *
 * @typedef {object} Actions
 * @property {(source: string) => void} applyFix
 * @property {(job: Partial<Job>) => void} runOn
 * @property {() => void} share
 */

/** @param {State} state @param {Shown} shown @param {Actions} actions */
function headlineView(state, { nodes, report, runs, cases, replay, change }, { share }) {
  if (nodes) return [make("div", { className: "stack" }, ...nodes)];
  if (!report) return runs && cases ? [make("h2", {}, groupHeadline(runs, cases))] : [];
  const isPass = report.verdict === "passed" && !report.input;
  const title = make("h2", {}, ...(isPass ? [tick()] : []), report.summary);
  const answers = report.input && !report.draft ? [make("span", {}, answersOf(report))] : [];
  const offer = make("button", { className: "primary", onclick: share }, _("Share"));
  const symptom = sentencesOf(state, replay ?? null, isSymptom);
  return [
    make(
      "div",
      { className: isPass ? "verdict pass" : "verdict" },
      title,
      ...answers,
      ...(isPass ? [offer] : []),
    ),
    ...(change ? [make("p", { className: "change" }, change)] : []),
    ...(symptom ? [make("p", { className: "symptom" }, ...withCode(symptom))] : []),
  ];
}

/** @param {string} input @param {() => void} share */
function caseView(input, share) {
  const copy = make("button", {}, _("Copy the case"));
  copyOnClick(copy, () => input);
  const buttons = make(
    "div",
    { className: "row" },
    copy,
    make("button", { onclick: share }, _("Share")),
  );
  return make(
    "div",
    { className: "stack failing-case" },
    make("h3", {}, _("The case")),
    codeBlock(input),
    buttons,
  );
}

/** @param {State} state @param {Replay | null | undefined} replay @param {Report["notices"]} notices */
function marksOf(state, replay, notices) {
  const blamed = (replay?.lines ?? []).map((line, rank) => ({
    line,
    sentence: rank ? "" : sentencesOf(state, replay ?? null, (values) => values.line === line),
  }));
  const noticed = notices.flatMap(({ line, message }) =>
    line ? [{ line, sentence: message }] : [],
  );
  return blamed.length ? blamed : noticed;
}

/** @param {State} state @param {Editor} editor @param {Actions} actions @param {boolean} isShared The code is someone else's. */
export function mountShowing(state, editor, actions, isShared) {
  /** @type {Shown} */
  let shown = { source: "" };
  /** @type {import("../../player/steps.js").Lit | null} */
  let lit = null;
  let isOld = false;
  let stopSearch = () => {};
  const blame = make("div", { className: "blame" });
  const oldSign = make(
    "p",
    { className: "old-sign" },
    _("Old result: the code or the input has changed since."),
  );

  function showLines() {
    blame.replaceChildren(...blameView(state, shown.replay ?? null, false));
    if (isOld) return;
    const marks = marksOf(state, shown.replay, shown.notices ?? shown.report?.notices ?? []);
    editor.mark(marks);
    editor.light(
      (shown.replay?.listing && lit) || { ran: new Set(), here: null, wanted: marks[0]?.line },
    );
  }
  /** An edit that cures the rule is the best evidence, so its line then leads. @param {Report} found */
  function blameAgain({ replay }) {
    if (state.replay === shown.replay) update(state, { replay });
    shown.replay = replay;
    showLines();
  }
  function findingsView() {
    const { source, report, runs, cases, replay, keepsReplay, warnings = [] } = shown;
    const isWrong = report?.input && report.verdict !== "passed";
    const canFix = isWrong && !report.draft && replay?.printed !== report.expected;
    const fix = canFix ? fixView(source, actions.applyFix, keepsReplay ? null : blameAgain) : null;
    stopSearch = fix?.stop ?? (() => {});
    return [
      ...warnings.map((text) => make("p", { className: "hint" }, text)),
      ...(report ? adviceView(report) : []),
      ...(fix ? [fix.view] : []),
      ...(report?.language === "java" ? [notJavac()] : []),
      ...(runs && cases ? groupRunsView(runs, cases, (input) => actions.runOn({ input })) : []),
    ];
  }

  /** @param {Shown} now */
  function show(now) {
    stopSearch();
    shown = now;
    const { game, replay = null, report } = shown;
    // A draft has no snake yet, and the true game alone shows what it should do.
    const drawn = report?.draft ? null : replay;
    byId("stage").hidden = !game;
    byId("moment").hidden = !drawn?.listing?.steps.length;
    byId("player").classList.toggle("with-result", Boolean(game));
    const replayFrom = isShared ? null : /** @type {const} */ ("program");
    const fresh = { ...OF_A_CASE, replay: drawn, replayFrom };
    [isOld, lit] = [false, null];
    update(state, { ...fresh, ...(game && { game, text: game.input }) });
    seek(state, drawn?.diverges_at ?? 0);
    byId("headline").replaceChildren(...headlineView(state, shown, actions));
    byId("findings").replaceChildren(...findingsView());
    const hasCase = game && (!report || report.input);
    byId("evidence").replaceChildren(
      blame,
      ...(hasCase ? [caseView(game.input, actions.share)] : []),
    );
    const choices = drawn?.listing?.choices ?? [];
    byId("holder").replaceChildren(...choices.map((name) => new Option(name)));
    byId("picking").hidden = choices.length < 2;
    showRules(shown.checked);
    markOld(false, true);
  }
  /** The marks stay, and move with the edits; what ran is no longer lit. @param {boolean} now */
  function markOld(now, isNew = false) {
    if (now === isOld && !isNew) return;
    isOld = now;
    byId("player").classList.toggle("old", isOld);
    if (isOld) {
      byId("headline").prepend(oldSign);
      stopSearch();
      editor.light(null);
    } else {
      oldSign.remove();
      showLines();
    }
  }

  mountSteps(state, (now) => {
    lit = now;
    if (!isOld) editor.light(lit);
  });
  watch(state, ["replay", "second"], () => {
    const printed = shown.prints?.[state.second] ?? "";
    setText("prints", printed);
    byId("printing").hidden = !printed;
  });
  const holder = byId("holder", HTMLSelectElement);
  holder.onchange = () =>
    actions.runOn({ source: shown.source, input: state.game.input, picked: holder.value });
  return { show, markOld, shown: () => shown };
}
