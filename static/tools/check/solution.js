// The solution box with its Run and Stop buttons. The draft never leaves this browser.
/** @import { Job, Result } from "./runner.js" */
import { ApiError, attempt } from "../../lib/api.js";
import { byId, make, onClick } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { useTheCommand } from "./command-steps.js";
import { compileErrorView } from "./cpp/compile-error.js";
import { downloadOffer } from "./cpp/download-offer.js";
import { currentDraft, keepDraft } from "./draft.js";
import { languageOf } from "./language.js";
import { codeBlock } from "./report.js";
import { perform } from "./runner.js";

const MAX_SOURCE_LENGTH = 1024 * 1024;

/** Why this text is not worth loading anything for, if it is not. @param {string} source */
function refusalOf(source) {
  if (!source.trim()) return [make("p", {}, _("Paste your code first."))];
  if (source.length > MAX_SOURCE_LENGTH) return [make("p", {}, _("The code is larger than 1 MB."))];
  if (languageOf(source) !== "java") return null;
  return useTheCommand(_("Java does not run in the browser."), source);
}

/** @param {string} phase @param {number | null} fraction */
function showProgress(phase, fraction) {
  const labels = {
    load: _("Loading Python…"),
    compiler: _("Loading the C++ compiler…"),
    compile: _("Compiling…"),
    suite: _("Running…"),
    trace: _("Tracing its variables…"),
    shrink: _("Shrinking the case…"),
  };
  const label = labels[/** @type {keyof typeof labels} */ (phase)];
  if (byId("run-status").textContent !== label) byId("run-status").textContent = label;
  if (fraction === null) byId("progress").removeAttribute("value");
  else byId("progress", HTMLProgressElement).value = fraction;
}

/**
 * A verdict belongs to the code that was run, and goes when that changes.
 * @param {object} page
 * @param {() => Promise<Partial<Job>>} page.job What to run on; nothing for the whole check.
 * @param {(result: Result, source: string) => Node[]} page.view
 * @param {() => void} page.withdrawn
 */
export function mountSolution({ job, view, withdrawn }) {
  const box = byId("solution", HTMLTextAreaElement);
  const outlet = byId("run-result");
  /** @type {AbortController | null} */
  let running = null;

  /** @param {Node[]} nodes */
  function show(nodes) {
    outlet.replaceChildren(...nodes);
    outlet.hidden = !nodes.length;
  }
  /** @param {AbortController | null} now */
  function setRunning(now) {
    running?.abort();
    running = now;
    byId("run").ariaDisabled = String(Boolean(now)); // not `disabled`, which would drop the focus
    byId("stop").hidden = byId("progress").hidden = !now;
    byId("run-status").textContent = "";
  }
  function clear() {
    setRunning(null);
    show([]);
    withdrawn();
  }
  /** @param {string} source @param {AbortSignal} signal */
  async function verdictOn(source, signal) {
    const refusal = refusalOf(source) ?? downloadOffer(source, run);
    if (refusal) return refusal;
    const result = await perform({ ...(await job()), source }, showProgress, signal).catch(
      (error) => {
        if (error instanceof ApiError && error.problem.code === "no_runtime") return error;
        throw error;
      },
    );
    if (result instanceof ApiError) {
      const again = make("button", { type: "button", onclick: run }, _("Try again"));
      return [...useTheCommand(result.message, source), again];
    }
    if (result.unsupported) return useTheCommand(result.unsupported, source);
    const { syntax_error: error, notices } = result;
    if (!error) return view(result, source);
    if (notices) return compileErrorView(error, notices);
    return [make("h2", {}, _("Syntax error.")), codeBlock(error)];
  }
  async function run() {
    if (running) return;
    const mine = new AbortController();
    clear();
    keepDraft(box.value);
    setRunning(mine);
    await attempt(byId("run-problem"), async () => {
      const nodes = await verdictOn(box.value, mine.signal);
      if (running !== mine) return;
      show(nodes);
      outlet.focus({ preventScroll: true });
    });
    if (running === mine) setRunning(null);
  }
  /** @param {string} source */
  function setSource(source) {
    box.value = source;
    keepDraft(source);
    clear();
  }

  // What was typed before the script came is the newest.
  if (box.value) setSource(box.value);
  else box.value = currentDraft();
  box.addEventListener("input", () => {
    keepDraft(box.value);
    clear();
  });
  // Back may bring this page as it was left, after the code was changed on another.
  let left = "";
  addEventListener("pagehide", () => {
    left = currentDraft();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && left !== currentDraft()) setSource(currentDraft());
  });
  onClick("run", run);
  onClick("stop", () => {
    clear();
    show([make("p", {}, _("Stopped."))]);
    byId("run").focus();
  });
  return { box, run, show, clear, setSource };
}
