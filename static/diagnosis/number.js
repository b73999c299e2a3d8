// "My program printed …": the mistakes that fit, and narrowing them down.
/** @import { Mistake, State } from "../lib/types.js" */
import { ask, attempt } from "../lib/api.js";
import { cleanInput } from "../lib/case-text.js";
import { copyOnClick } from "../lib/clipboard.js";
import { byId, make, onSubmit } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { showMistake } from "../page/source.js";
import { watch } from "../player/state.js";

/** @typedef {{id: string, diverges_at: number}} Candidate */

const problem = byId("diagnosis-problem");

/** @param {State} state @param {string} id */
async function choose(state, id) {
  await showMistake(state, id);
  byId("board").scrollIntoView({ block: "nearest" });
}

/** @param {number} count @param {boolean} unpredictable */
function summaryOf(count, unpredictable) {
  if (count > 1) return _("{count} known mistakes fit. Choose one to see its snake.", { count });
  if (count === 1) return _("One known mistake fits.");
  const none = _("No known mistake prints that.");
  return unpredictable
    ? `${none} ${_("In C++ or Java, the one below could print anything here.")}`
    : none;
}

/** Returns the function that diagnoses the number in the box. @param {State} state */
export function mountDiagnosis(state) {
  /** @type {Mistake[]} */
  let catalogue = [];
  let narrow = async (/** @type {number} */ _printed) => {};
  let newest = 0;

  /** @param {Candidate} candidate */
  function choice({ id, diverges_at: second }) {
    const title = catalogue.find((mistake) => mistake.id === id)?.title ?? id;
    const onclick = () => attempt(problem, () => choose(state, id));
    const when = make("small", {}, _("Second {second}", { second }));
    return make("button", { type: "button", value: id, onclick }, title, " ", when);
  }
  function markChosen() {
    for (const button of byId("candidates").querySelectorAll("button")) {
      button.ariaPressed = String(button.value === state.ghost?.game?.mistake.id);
    }
  }
  /** @param {Candidate[]} fitting @param {Candidate[]} unpredictable @param {string} [summary] */
  async function show(fitting, unpredictable, summary) {
    const ticket = newest;
    byId("diagnosis").hidden = false;
    byId("diagnosis-summary").textContent =
      summary ?? summaryOf(fitting.length, unpredictable.length > 0);
    byId("candidates").replaceChildren(...(fitting.length ? fitting : unpredictable).map(choice));
    byId("to-checker").hidden = fitting.length > 0;
    byId("narrow").hidden = true;
    markChosen();
    if (fitting.length === 1) await choose(state, fitting[0].id);
    if (fitting.length < 2) return;
    const { input, prints } = await ask("POST", "/api/separate", {
      mistakes: fitting.map(({ id }) => id),
    });
    if (ticket !== newest) return;
    byId("separating-case").textContent = input;
    byId("printed-there", HTMLInputElement).value = "";
    byId("narrow").hidden = false;
    narrow = async (printed) => {
      const left = fitting.filter(({ id }) => prints[id] === printed);
      if (left.length) await show(left, []);
      else
        await show(
          [],
          unpredictable,
          _("None of those mistakes prints that, so it is another fault, or more than one."),
        );
    };
  }

  copyOnClick(byId("copy-separating"), () => byId("separating-case").textContent ?? "");
  onSubmit("narrow", () =>
    attempt(problem, () => narrow(byId("printed-there", HTMLInputElement).valueAsNumber)),
  );
  watch(["ghost"], markChosen);
  watch(["game"], () => {
    newest++;
    byId("diagnosis").hidden = true;
  });

  return () =>
    attempt(problem, async () => {
      const ticket = ++newest;
      const printed = byId("printed", HTMLInputElement).valueAsNumber;
      if (!catalogue.length) catalogue = (await ask("GET", "/api/mistakes")).mistakes;
      const found = await ask("POST", "/api/diagnose", { input: cleanInput(state.game), printed });
      if (ticket !== newest) return;
      if (found.answer !== printed) await show(found.mistakes, found.undefined);
      else await show([], [], _("That is right for this input. The fault shows on another one."));
    });
}
