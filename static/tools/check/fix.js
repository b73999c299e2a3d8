// A fix, or a step towards one, that was run and passed. It stays hidden until it is asked for.
/** @import { Offer, Report } from "./runner.js" */
import { attempt } from "../../lib/api.js";
import { make } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { isIdle, perform } from "./runner.js";

const PAUSE_MS = 2000; // someone who checks again at once should not have to wait for a search

/** @param {Offer} offer @param {boolean} isWhole @param {(source: string) => void} apply */
function offerShown({ source, diff, why, habits }, isWhole, apply) {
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
  const confirmed = isWhole
    ? _("With this edit its answer was right in every case, and in a fresh set too.")
    : _("No small edit made it pass everything, so this is one step.");
  return [
    make("pre", { className: "code diff", tabIndex: 0 }, ...rows),
    make("p", {}, why),
    make("p", { className: "hint" }, confirmed),
    ...habits.filter((code) => code in stillToGo).map((code) => make("p", {}, stillToGo[code])),
    make(
      "button",
      { className: "primary", onclick: () => apply(source) },
      _("Apply and check again"),
    ),
  ];
}

/**
 * @param {string} source
 * @param {(source: string) => void} apply
 * @param {((report: Report) => void) | null} onFound With this, it searches unasked, to improve the lines.
 */
export function fixView(source, apply, onFound) {
  const problem = make("p", { className: "problem" });
  const opener = make("button", { type: "button" }, _("Show a fix"));
  const holder = make("div", { className: "stack fix", tabIndex: -1, ariaLive: "polite" }, opener);
  const bar = make("progress", { className: "grow", ariaLabel: _("Looking for a fix…") });
  /** @type {Promise<Report> | null} */
  let searching = null;
  let stopper = new AbortController();

  async function search() {
    stopper = new AbortController();
    /** @type {import("./runner.js").OnProgress} */
    const onProgress = (phase, fraction) => {
      if (phase === "fix" && fraction) bar.value = fraction;
      else bar.removeAttribute("value");
    };
    try {
      const { report } = await perform({ source, fix: true }, onProgress, stopper.signal);
      if (report.fix || report.step) onFound?.(report);
      return report;
    } catch (error) {
      searching = null;
      throw error;
    }
  }
  /** @param {Node[]} nodes */
  function show(...nodes) {
    holder.replaceChildren(...nodes);
    holder.focus({ preventScroll: true });
  }
  opener.onclick = async () => {
    const onclick = (/** @type {MouseEvent} */ event) => event.detail > 1 || stopper.abort();
    const stop = make("button", { type: "button", onclick }, _("Stop"));
    show(make("div", { className: "row" }, _("Looking for a fix…"), bar, stop));
    /** @type {Node[]} */
    let found = [opener, problem];
    await attempt(problem, async () => {
      searching ??= search();
      const { fix, step } = await searching;
      const offer = fix ?? step;
      const none = _("No small edit made it pass.");
      found = offer ? offerShown(offer, Boolean(fix), apply) : [make("p", {}, none)];
    });
    show(...found);
  };
  function searchUnasked() {
    if (searching || !onFound || !isIdle()) return; // or it would stop what the user asked for
    searching = search();
    searching.catch(() => {}); // no one asked; if they do, it is tried again and says why
  }
  const timer = setTimeout(searchUnasked, PAUSE_MS);
  function stop() {
    clearTimeout(timer);
    stopper.abort();
  }
  return { view: holder, stop };
}
