/** @import { State } from "../lib/types.js" */
import { byId, onClick } from "../lib/dom.js";
import { mountBoard } from "./board.js";
import { mountGhostCard } from "./ghost.js";
import { mountKeys } from "./keys.js";
import { mountPlayback } from "./playback.js";
import { mountQueues } from "./queues.js";
import { mountStatus } from "./status.js";
import { mountStory } from "./story.js";
import { mountTimeline } from "./timeline.js";

/** The board and its timeline. @param {State} state */
export function mountPlayer(state) {
  mountStatus(state);
  mountTimeline(state);
  mountPlayback(state);
  mountKeys(state, mountBoard(state));
}

/** The panels beside them, which an embedded player leaves out. @param {State} state */
export function mountPanels(state) {
  mountStory(state);
  mountGhostCard(state);
  mountQueues(state);
  onClick("show-keys", () => byId("keys", HTMLDialogElement).showModal());
}
