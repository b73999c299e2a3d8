import "../site/header.js";
import { boot, byId } from "../lib/dom.js";
import { mountPanels, mountPlayer } from "../player/player.js";
import { createState, seek, update } from "../player/state.js";
import { mountAddress, recoverDraft } from "./address.js";
import { mountInput } from "./input.js";
import { runText, showProblem } from "./source.js";

const query = new URLSearchParams(location.search);
const state = createState(boot.game);
const draft = recoverDraft();
const second = draft?.second ?? Number(query.get("t"));

update(state, { text: byId("input", HTMLTextAreaElement).value, second });
mountPlayer(state);
mountPanels(state);
mountInput(state);
showProblem(state, boot.error ?? null);
if (draft && draft.text !== state.text) {
  await runText(state, draft.text);
  seek(state, second);
}
mountAddress(state);
