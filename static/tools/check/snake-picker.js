// Choosing the variable that the snake is read from. It runs the code, so only its owner can.
/** @import { State } from "../../lib/types.js" */
import { attempt } from "../../lib/api.js";
import { byId } from "../../lib/dom.js";
import { showReplay, watch } from "../../player/state.js";
import { languageOf } from "./language.js";
import { perform } from "./runner.js";

/** @param {State} state */
export function mountSnakePicker(state) {
  const holder = byId("holder", HTMLSelectElement);
  const own = () => (state.replayFrom === "program" ? state.replay?.listing : null);

  holder.addEventListener("change", () =>
    attempt(byId("listing-problem"), async () => {
      const job = { source: own()?.source ?? "", inputs: [state.game.input], picked: holder.value };
      holder.ariaBusy = "true";
      const { runs } = await state.lanes.replay.take(perform({ ...job, watched: true }));
      holder.ariaBusy = "false";
      if (runs[0].replay) showReplay(state, runs[0].replay, "program");
    }),
  );
  watch(state, ["replay", "replayFrom"], () => {
    const listing = own();
    const choices = listing?.choices ?? [];
    holder.replaceChildren(...choices.map((name) => new Option(name)));
    byId("picking").hidden = choices.length < 2 || languageOf(listing?.source ?? "") === "java";
  });
}
