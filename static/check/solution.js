// The solution box with its Run and Stop buttons. The draft never leaves this browser.
/** @import { Result } from "./runner.js" */
import { byId, make, onClick } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { codeBlock } from "./report.js";
import { runSolution } from "./runner.js";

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
  if (/^[ \t]*(?:import java\.|(?:public +)?static +void +main\b|public +class\b)/m.test(source)) {
    return useTheCommand(reason, "Main.java");
  }
  if (/^[ \t]*(?:# ?include *[<"]|using namespace\b|int +main *\()/m.test(source)) {
    return useTheCommand(reason, "solution.cpp");
  }
  return null;
}

/** @param {string} phase @param {number} fraction */
function showProgress(phase, fraction) {
  const labels = {
    load: _("Loading Python…"),
    suite: _("Running…"),
    shrink: _("Shrinking the case…"),
  };
  const label = labels[/** @type {keyof typeof labels} */ (phase)];
  if (byId("run-status").textContent !== label) byId("run-status").textContent = label;
  byId("progress", HTMLProgressElement).value = fraction;
}

/**
 * @param {() => string[] | null} inputs What to run on; null for the whole check.
 * @param {(result: Result) => Promise<Node[]> | Node[]} view
 */
export function mountSolution(inputs, view) {
  const box = byId("solution", HTMLTextAreaElement);
  const outlet = byId("run-result");
  let stopper = new AbortController();

  async function run() {
    const refusal = refusalOf(box.value);
    if (refusal) return refusal;
    stopper = new AbortController();
    const result = await runSolution(box.value, inputs(), showProgress, stopper.signal).catch(
      () => undefined,
    );
    if (result === undefined) return useTheCommand(_("Python could not be loaded."), "solution.py");
    if (!result) return [make("p", {}, _("Stopped."))];
    if (result.syntax_error)
      return [make("h2", {}, _("Syntax error.")), codeBlock(result.syntax_error)];
    return view(result);
  }
  /** @param {boolean} busy */
  function setBusy(busy) {
    byId("run", HTMLButtonElement).disabled = outlet.hidden = busy;
    byId("stop").hidden = byId("progress").hidden = !busy;
    byId("run-status").textContent = "";
  }

  box.value ||= recall("solution") ?? "";
  box.addEventListener("input", () => remember("solution", box.value));
  onClick("stop", () => stopper.abort());
  onClick("run", async () => {
    remember("solution", box.value);
    setBusy(true);
    outlet.replaceChildren(...(await run()));
    setBusy(false);
  });
}
