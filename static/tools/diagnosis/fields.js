// The number and the log as the user types them. A verdict goes with what it was given.
/** @import { State } from "../../lib/types.js" */
import { byId } from "../../lib/dom.js";
import { bindField, dropReplay, update } from "../../player/state.js";

/** @param {State} state */
export function mountDiagnosisFields(state) {
  const [printed, log] = [byId("printed", HTMLInputElement), byId("log", HTMLTextAreaElement)];
  bindField(state, "printed", printed);
  bindField(state, "log", log);
  printed.addEventListener("input", () => {
    state.lanes.replay.drop();
    dropReplay(state, "number");
    update(state, { diagnosis: null });
  });
  log.addEventListener("input", () => {
    dropReplay(state, "log");
    update(state, { comparison: null });
  });
}
