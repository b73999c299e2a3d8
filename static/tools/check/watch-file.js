// A file from `webviz watch`, opened in the player so that it can be shared.
import { byId } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { takeToPlayer } from "./handover.js";

const MOST_BYTES = 20 * 1024 * 1024;

/** Its page is only parsed, so nothing in it runs. @param {File} file */
async function watchedIn(file) {
  if (file.size > MOST_BYTES) return null;
  const text = await file.text();
  const page = new DOMParser().parseFromString(text, "text/html");
  const data = JSON.parse(page.getElementById("boot")?.textContent ?? text);
  const [input, replay] = [data.input ?? data.game.input, data.replay];
  const isWhole = [replay.heads, replay.body, replay.unseen, replay.lines].every(Array.isArray);
  return isWhole && typeof input === "string" ? { input, replay } : null;
}

export function mountWatchFile() {
  const picker = byId("watch-file", HTMLInputElement);
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    const watched = file && (await watchedIn(file).catch(() => null));
    picker.value = "";
    byId("file-problem").textContent = watched ? "" : _("That is not a file from webviz watch.");
    if (!watched) return;
    takeToPlayer({ ...watched, printed: null, mistakes: [], isFromFile: true });
    location.assign(`/?${new URLSearchParams({ input: watched.input })}`);
  });
}
