// A file from `webviz watch`, opened here so that it can be shared.
/** @import { Shown } from "./showing.js" */
import { ask, attempt } from "../../lib/api.js";
import { byId } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";

const MOST_BYTES = 20 * 1024 * 1024;

/** Its page is only parsed, so nothing in it runs. @param {File} file */
async function watchedIn(file) {
  if (file.size > MOST_BYTES) return null;
  const text = await file.text();
  const page = new DOMParser().parseFromString(text, "text/html");
  const data = JSON.parse(page.getElementById("boot")?.textContent ?? text);
  const [input, replay] = [data.input ?? data.game.input, data.replay];
  const { source, steps } = replay.listing;
  const lists = [replay.heads, replay.body, replay.unseen, replay.lines, steps];
  const isWhole = lists.every(Array.isArray) && [input, source].every((t) => typeof t === "string");
  return isWhole ? { input, source, replay } : null;
}

/** @param {(shown: Shown) => void} show */
export function mountWatchFile(show) {
  const [picker, problem] = [byId("watch-file", HTMLInputElement), byId("file-problem")];
  picker.addEventListener("change", () =>
    attempt(problem, async () => {
      const file = picker.files?.[0];
      const watched = file && (await watchedIn(file).catch(() => null));
      picker.value = "";
      if (!watched) return problem.append(_("That is not a file from webviz watch."));
      const { input, source, replay } = watched;
      show({ source, replay, game: (await ask("POST", "/api/play", { input })).game });
    }),
  );
}
