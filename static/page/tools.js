// The tools one step away from the player. Each is downloaded when it is first used.
/** @import { State } from "../lib/types.js" */
import { attempt } from "../lib/api.js";
import { byId, onClick, onSubmit } from "../lib/dom.js";

/** @template T @param {() => Promise<T>} load @returns {() => Promise<T>} */
function once(load) {
  /** @type {Promise<T> | undefined} */
  let loading;
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

/** @param {State} state */
export function mountTools(state) {
  const share = once(async () => (await import("../library/share.js")).mountShare(state));
  const notes = once(async () => (await import("../library/notes.js")).mountNotes(state));
  const editor = once(async () => (await import("../editor/editor.js")).mountEditor(state));
  const diagnosis = once(async () =>
    (await import("../diagnosis/number.js")).mountDiagnosis(state),
  );
  const log = once(async () => (await import("../diagnosis/log.js")).mountLog(state));
  const diagnose = async () => (await diagnosis())();
  const compareLog = async () => (await log())();
  const run = once(async () =>
    (await import("../diagnosis/run.js")).mountRun(state, { diagnose, compareLog }),
  );

  /** @param {() => Promise<unknown>} use */
  const guarded = (use) => () => attempt(byId("tool-problem"), use);
  /** A panel's buttons wait until its code is here, so that no early click is lost. @param {string} id @param {() => Promise<unknown>} use */
  function onOpen(id, use) {
    const panel = byId(id, HTMLDetailsElement);
    const buttons = [...panel.querySelectorAll("button")];
    for (const button of buttons) button.disabled = true;
    const opened = async () => {
      await use();
      for (const button of buttons.splice(0)) button.disabled = false;
    };
    panel.addEventListener("toggle", () => panel.open && guarded(opened)());
  }

  onClick(
    "share",
    guarded(async () => (await share())()),
  );
  onClick(
    "draw",
    guarded(async () => (await editor())()),
  );
  onSubmit("diagnose", guarded(diagnose));
  onOpen("notes-panel", notes);
  onOpen("log-panel", compareLog);
  onOpen("run-panel", run);
}
