/** @import { State } from "../lib/types.js" */
import { attempt, send } from "../lib/api.js";
import { cleanInput } from "../lib/case-text.js";
import { byId, make, onClick, onSubmit } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { lastSecond } from "../player/frames.js";

const RELEASE_MS = 60_000;

/**
 * Returns the function that resets the range to the whole game.
 * @param {State} state
 * @param {() => {title: string, quiz: boolean}} extras
 */
export function mountDownloads(state, extras) {
  const [from, to] = ["gif-from", "gif-to"].map((id) => byId(id, HTMLInputElement));
  const notice = byId("export-notice");

  /** @param {string} format @param {object} options */
  async function download(format, options) {
    const request = { input: cleanInput(state.game), ...extras(), t: state.second, ...options };
    const response = await send("POST", `/api/export/${format}`, request);
    const href = URL.createObjectURL(await response.blob());
    make("a", { href, download: `${extras().title || "snake"}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), RELEASE_MS);
    const [frames, seconds] = ["Frames", "Seconds"].map((name) =>
      Number(response.headers.get(`Webviz-${name}`)),
    );
    return frames < seconds
      ? _(
          "This GIF samples {frames} of {seconds} frames and keeps the last. A shorter range shows every second.",
          { frames, seconds },
        )
      : "";
  }
  /** @param {string} format @param {object} options */
  async function start(format, options) {
    if (notice.ariaBusy === "true") return;
    let remark = "";
    notice.ariaBusy = "true";
    notice.textContent = _("Making the file…");
    await attempt(byId("share-problem"), async () => {
      remark = await download(format, options);
    });
    notice.ariaBusy = "false";
    notice.textContent = remark;
  }

  // A picture shows what is on the board, even if the link is a quiz.
  onClick("export-png", () => start("png", { quiz: false, notes: [] }));
  onSubmit("export-gif", () =>
    start("gif", { quiz: false, notes: [], from: from.valueAsNumber, to: to.valueAsNumber }),
  );
  onClick("export-html", () => start("html", {}));
  return () => {
    notice.textContent = "";
    from.value = "0";
    to.value = from.max = to.max = String(lastSecond(state));
  };
}
