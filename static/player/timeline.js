/** @import { State } from "../lib/types.js" */
/** @import { Surface } from "./surface.js" */
import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { eventsOf, lastSecond } from "./frames.js";
import { seek, watch } from "./state.js";
import { addCircle, addCross, addLine, createSurface, fill, stroke } from "./surface.js";

const THUMB = 20; // as in player.css: the thumb's centre stops half of this from each end

/** @param {State} state @param {Surface} surface */
function drawMarks(state, { pen, colours, width, height }) {
  const events = eventsOf(state);
  const last = lastSecond(state) || 1;
  /** @param {number[]} seconds @param {(x: number) => void} trace */
  const each = (seconds, trace) => () => {
    const places = seconds.map((second) =>
      Math.round(THUMB / 2 + ((width - THUMB) * second) / last),
    );
    for (const x of new Set(places)) trace(x);
  };
  pen.clearRect(0, 0, width, height);
  fill(
    pen,
    colours.muted,
    each(events.turn, (x) => pen.rect(x - 1, 2, events.turn.length > 40 ? 1 : 2, 12)),
  );
  fill(
    pen,
    colours.danger,
    each(events.apple, (x) => addCircle(pen, x, 9, 3.5)),
  );
  fill(
    pen,
    colours.accent,
    each(events.note, (x) =>
      addLine(pen, [
        [x - 6, 0],
        [x + 6, 0],
        [x, 9],
      ]),
    ),
  );
  stroke(
    pen,
    { colour: colours.accent, width: 2 },
    each(events.comment, (x) => addCircle(pen, x, 7, 5.5)),
  );
  stroke(
    pen,
    { colour: colours.differs, width: 2 },
    each(events.split, (x) => pen.rect(x - 6, 1, 12, 12)),
  );
  stroke(
    pen,
    { colour: colours.danger, width: 2 },
    each(events.end, (x) => addCross(pen, x, 8, 4)),
  );
}

/** @param {State} state */
export function mountTimeline(state) {
  const slider = byId("timeline", HTMLInputElement);
  const box = byId("second", HTMLInputElement);
  const surface = createSurface(byId("marks", HTMLCanvasElement), () => drawMarks(state, surface));

  slider.addEventListener("input", () => seek(state, slider.valueAsNumber));
  box.addEventListener("input", () => box.value && seek(state, box.valueAsNumber));
  box.addEventListener("focus", () => {
    seek(state, state.second, state.stage); // or playback would write into what is being typed
    box.select();
  });
  box.addEventListener("change", () => {
    box.value = String(state.second);
  });
  watch(state, ["game", "replay", "notes", "comments"], () => {
    slider.max = box.max = String(lastSecond(state));
    box.style.setProperty("--digits", String(Math.max(2, box.max.length)));
    byId("last-second").textContent = `/ ${slider.max}`;
    drawMarks(state, surface);
  });
  watch(state, ["game", "replay", "second"], () => {
    slider.value = box.value = String(state.second);
    slider.ariaValueText = _("Second {second}", { second: state.second });
  });
}
