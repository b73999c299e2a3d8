import { ask } from "../lib/api.js";
import { boot, byId } from "../lib/dom.js";
import { present } from "../player/ghost.js";
import { mountPlayer } from "../player/player.js";
import { runQuiz } from "../player/quiz.js";
import { createState, update, watch } from "../player/state.js";

const query = new URLSearchParams(location.search);
const state = createState(boot.game);
const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;

present(state, boot, Number(query.get("t")));
mountPlayer(state);
update(state, {
  loop: query.get("loop") === "1",
  playing: query.get("autoplay") === "1" && !wantsStillness && Boolean(state.game.ending),
});
watch(["second"], () => {
  const kept = [...query].filter(([name]) => name === "input" || name === "mistake");
  const full = new URLSearchParams([...kept, ["t", String(state.second)]]);
  byId("open-full", HTMLAnchorElement).href = `${boot.id ? `/c/${boot.id}` : "/"}?${full}`;
});
if (!state.game.ending) runQuiz(state, () => ask("GET", `/api/cases/${boot.id}/game`));
