// The solution box with its Run and Stop buttons. The draft never leaves this browser.
/** @import { Job, Result } from "./runner.js" */
import { ApiError, attempt } from "../../lib/api.js";
import { byId, make, onClick } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { languageOf } from "./handover.js";
import { codeBlock } from "./report.js";
import { perform } from "./runner.js";

const MAX_SOURCE_LENGTH = 1024 * 1024;

/** @param {string} reason @param {string} file */
function useTheCommand(reason, file) {
  const advice = _("Save it as a file and check it on your computer, with webviz installed:");
  return [make("p", {}, `${reason} ${advice}`), codeBlock(`webviz check ${file}`)];
}

/** Why this text is not worth loading Python for, if it is not. @param {string} source */
function refusalOf(source) {
  if (!source.trim()) return [make("p", {}, _("Paste your code first."))];
  if (source.length > MAX_SOURCE_LENGTH) return [make("p", {}, _("The code is larger than 1 MB."))];
  const reason = _("Only Python runs in the browser.");
  if (languageOf(source) === "java") return useTheCommand(reason, "Main.java");
  if (languageOf(source) === "cpp") return useTheCommand(reason, "solution.cpp");
  return null;
}

/** @param {string} phase @param {number} fraction */
function showProgress(phase, fraction) {
  const labels = {
    load: _("Loading Python…"),
    suite: _("Running…"),
    trace: _("Following its variables…"),
    shrink: _("Shrinking the case…"),
  };
  const label = labels[/** @type {keyof typeof labels} */ (phase)];
  if (byId("run-status").textContent !== label) byId("run-status").textContent = label;
  byId("progress", HTMLProgressElement).value = fraction;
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
    const refusal = refusalOf(source);
    if (refusal) return refusal;
    const result = await perform({ ...(await job()), source }, showProgress, signal).catch(
      (error) => {
        if (error instanceof ApiError && error.problem.code === "no_runtime") return error;
        throw error;
      },
    );
    if (result instanceof ApiError) return useTheCommand(result.message, "solution.py");
    if (result.syntax_error)
      return [make("h2", {}, _("Syntax error.")), codeBlock(result.syntax_error)];
    return view(result, source);
  }
  async function run() {
    if (running) return;
    const mine = new AbortController();
    clear();
    remember("solution", box.value);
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
    remember("solution", source);
    clear();
  }

  box.value ||= recall("solution") ?? "";
  box.addEventListener("input", () => {
    remember("solution", box.value);
    clear();
  });
  onClick("run", run);
  onClick("stop", () => {
    clear();
    show([make("p", {}, _("Stopped."))]);
    byId("run").focus();
  });
  return { box, run, show, clear, setSource };
}
