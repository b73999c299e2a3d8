// Back to a case that was deleted meanwhile: the work that this tab had there is still the user's.
import "./header.js";
import { currentPlace, keepWork, keptAt } from "../tools/case/tab-memory.js";

const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const kept = keptAt(currentPlace());
if (kept?.revealed && visit?.type === "back_forward") {
  history.replaceState(null, "", "/?unsaved=1");
  keepWork({ ...kept, place: currentPlace(), work: { ...kept.work, saved: null } }, kept.place);
  location.reload();
}
