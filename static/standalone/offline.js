// The player in an exported HTML file: everything it shows is in the file.
import { boot } from "../lib/dom.js";
import { present } from "../player/ghost.js";
import { mountPanels, mountPlayer } from "../player/player.js";
import { runQuiz } from "../player/quiz.js";
import { createState } from "../player/state.js";

const state = createState(boot.game);
present(state, boot, boot.second);
mountPlayer(state);
mountPanels(state);
if (boot.solution) runQuiz(state, async () => boot.solution);
