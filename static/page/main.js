import "../site/header.js";
import { ask, attempt } from "../lib/api.js";
import { boot, byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { present } from "../player/ghost.js";
import { mountPanels, mountPlayer } from "../player/player.js";
import { createState, seek, update, watch } from "../player/state.js";
import { mountAddress, recoverDraft } from "./address.js";
import { mountInput } from "./input.js";
import { runText, showMistake, showProblem } from "./source.js";
import { mountTools } from "./tools.js";

const linkedSecond = new URLSearchParams(location.search).get("t");
const state = createState(boot.game);
const draft = recoverDraft();

async function fetchSolution() {
  const solution = await ask("GET", `/api/cases/${boot.saved.id}/game`);
  update(state, { saved: { ...boot.saved, notes: solution.notes } });
  return solution;
}

/** Bring back what the address alone could not hold. @param {NonNullable<typeof draft>} kept */
async function restore({ text, second, notes, mistake, revealed }) {
  if (!state.game.ending && !revealed) return;
  if (text !== state.text) await runText(state, text);
  if (!state.game.ending) present(state, await fetchSolution(), second);
  update(state, { notes });
  if (!mistake) update(state, { ghost: null });
  else if (mistake !== state.ghost?.game?.mistake.id) await showMistake(state, mistake);
  seek(state, second);
}

present(state, boot, linkedSecond === null ? null : Number(linkedSecond));
update(state, {
  text: byId("input", HTMLTextAreaElement).value,
  saved: boot.saved ? { ...boot.saved, notes: boot.notes } : null,
});
mountPlayer(state);
mountPanels(state);
mountInput(state);
mountTools(state);
showProblem(state, boot.error ?? null);
watch(["saved"], () => {
  byId("saved-head").hidden = !state.saved;
  byId("saved-title").textContent = state.saved?.title || _("Untitled case");
  if (state.saved?.id !== boot.saved?.id) document.getElementById("group-nav")?.remove();
});
if (draft) await attempt(byId("tool-problem"), () => restore(draft));
mountAddress(state);
if (!state.game.ending) (await import("../player/quiz.js")).runQuiz(state, fetchSolution);
