// A fix that was run and passed. It stays hidden until it is asked for.
/** @import { Fix } from "./runner.js" */
import { attempt } from "../../lib/api.js";
import { make } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";

/** @param {Fix} fix @param {(source: string) => void} apply */
function fixShown({ source, diff }, apply) {
  const rows = diff.map(([sign, line, text]) =>
    make(
      sign === "-" ? "del" : sign === "+" ? "ins" : "span",
      {},
      `${`${line ?? ""}`.padStart(3)} ${sign} ${text}`,
    ),
  );
  return [
    make("pre", { className: "code diff" }, ...rows),
    make(
      "p",
      { className: "hint" },
      _("With this edit it passed every case, and a fresh set too."),
    ),
    make(
      "button",
      { className: "primary", onclick: () => apply(source) },
      _("Apply and check again"),
    ),
  ];
}

/**
 * @param {(progress: (fraction: number) => void, signal: AbortSignal) => Promise<Fix | null>} search
 * @param {(source: string) => void} apply
 */
export function fixView(search, apply) {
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
      const fix = await search(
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
