// What only the owner of a traced program can do, since it runs the code: pick a variable, or fix it.
/** @import { State } from "../../lib/types.js" */
import { attempt } from "../../lib/api.js";
import { byId } from "../../lib/dom.js";
import { showReplay, watch } from "../../player/state.js";
import { fixView } from "./fix.js";
import { languageOf, takeToChecker } from "./handover.js";
import { findFix, perform } from "./runner.js";

/** @param {State} state */
export function mountMending(state) {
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
    const [listing, { replay, game }] = [own(), state];
    const choices = listing?.choices ?? [];
    holder.replaceChildren(...choices.map((name) => new Option(name)));
    byId("picking").hidden = choices.length < 2 || languageOf(listing?.source ?? "") === "java";
    const isWrong = replay?.printed !== game.answer;
    const source =
      listing && isWrong && (languageOf(listing.source) ?? "python") === "python"
        ? listing.source
        : null;
    byId("mending").hidden = !source;
    if (!source) return;
    const wanted = { source, input: game.input, lines: replay?.lines ?? [] };
    byId("mending").replaceChildren(
      fixView(
        (progress, signal) => findFix(wanted, progress, signal),
        (fixed) => takeToChecker(fixed, true),
      ),
    );
  });
}
