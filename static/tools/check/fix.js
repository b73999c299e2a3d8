// A fix that was run and passed. It stays hidden until it is asked for.
/** @import { State } from "../../lib/types.js" */
/** @import { Fix } from "./runner.js" */
import { attempt } from "../../lib/api.js";
import { byId, make } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { watch } from "../../player/state.js";
import { takeToChecker } from "./handover.js";
import { languageOf } from "./language.js";
import { findFix } from "./runner.js";

/** Only Python is searched for a fix. @param {string} source */
export const isFixable = (source) => (languageOf(source) ?? "python") === "python";

/** @param {Fix} fix @param {(source: string) => void} apply */
function fixShown({ source, diff, habits }, apply) {
  const rows = diff.map(([sign, line, text]) =>
    make(
      sign === "-" ? "del" : sign === "+" ? "ins" : "span",
      {},
      `${`${line ?? ""}`.padStart(3)} ${sign} ${text}`,
    ),
  );
  /** @type {Record<string, string>} */
  const stillToGo = {
    extra_output: _("The debug prints are still to go before you submit."),
    opens_file: _("The line that opens a file is still to go before you submit."),
  };
  return [
    make("pre", { className: "code diff" }, ...rows),
    make(
      "p",
      { className: "hint" },
      _("With this edit its answer was right in every case, and in a fresh set too."),
    ),
    ...habits.filter((code) => code in stillToGo).map((code) => make("p", {}, stillToGo[code])),
    make(
      "button",
      { className: "primary", onclick: () => apply(source) },
      _("Apply and check again"),
    ),
  ];
}

/**
 * @param {{source: string, input: string, lines: number[]}} wanted
 * @param {(source: string) => void} apply
 */
export function fixView(wanted, apply) {
  const problem = make("p", { className: "problem" });
  const opener = make("button", { type: "button" }, _("Show a fix"));
  const holder = make("div", { className: "stack", tabIndex: -1, ariaLive: "polite" }, opener);

  /** @param {Node[]} nodes */
  function show(...nodes) {
    holder.replaceChildren(...nodes);
    holder.focus({ preventScroll: true });
  }
  opener.onclick = async () => {
    const stopper = new AbortController();
    const bar = make("progress", { className: "grow", ariaLabel: _("Looking for a fix…") });
    const onclick = (/** @type {MouseEvent} */ event) => event.detail > 1 || stopper.abort();
    const stop = make("button", { type: "button", onclick }, _("Stop"));
    show(make("div", { className: "row" }, _("Looking for a fix…"), bar, stop));
    /** @type {Node[]} */
    let found = [opener, problem];
    await attempt(problem, async () => {
      const fix = await findFix(
        wanted,
        (fraction) => Object.assign(bar, { value: fraction }),
        stopper.signal,
      );
      const none = _("No small edit made it pass. The marked lines are still the place to start.");
      found = fix ? fixShown(fix, apply) : [make("p", {}, none)];
    });
    show(...found);
  };
  return holder;
}

/** In the player. The search runs the code, so only its owner is offered it. @param {State} state */
export function mountFix(state) {
  watch(state, ["replay", "replayFrom"], () => {
    const { replay, replayFrom, game } = state;
    const source = replayFrom === "program" ? replay?.listing?.source : undefined;
    const isOffered = source && isFixable(source) && replay?.printed !== game.answer;
    byId("fix").hidden = !isOffered;
    if (!isOffered) return;
    const wanted = { source, input: game.input, lines: replay?.lines ?? [] };
    byId("fix").replaceChildren(fixView(wanted, (fixed) => takeToChecker(fixed, true)));
  });
}
