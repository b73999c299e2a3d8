// The <iframe> code for a blog.
/** @import { State } from "../lib/types.js" */
import { cleanInput } from "../lib/case-text.js";
import { copyOnClick } from "../lib/clipboard.js";
import { boot, byId, make } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { MAX_QUERY } from "../page/address.js";

/** @param {State} state @param {() => string | null} savedId @param {boolean} isLocal */
export function mountSnippet(state, savedId, isLocal) {
  const code = byId("snippet", HTMLTextAreaElement);
  const start = byId("embed-start", HTMLInputElement);
  copyOnClick(byId("copy-snippet"), () => code.value);

  function refresh() {
    const id = savedId();
    const query = new URLSearchParams(id ? {} : { input: cleanInput(state.game) });
    if (!id && state.ghost?.game) query.set("mistake", state.ghost.game.mistake.id);
    query.set("t", start.value || "0");
    for (const name of ["autoplay", "loop"]) {
      if (byId(`embed-${name}`, HTMLInputElement).checked) query.set(name, "1");
    }
    const tooLong = `${query}`.length > MAX_QUERY;
    const frame = make("iframe", { width: "100%", height: "520", title: "Snake 3190" });
    frame.src = `${boot.base}/embed${id ? `/${id}` : ""}?${query}`;
    frame.setAttribute("frameborder", "0");
    code.value = tooLong ? "" : frame.outerHTML;
    byId("embed-notice").textContent = [
      isLocal ? _("Your readers cannot reach this address. Use a GIF, or host webviz.") : "",
      !id && (tooLong || state.notes.length) ? _("Save the case first to embed all of it.") : "",
    ]
      .join(" ")
      .trim();
  }
  function reset() {
    start.value = String(state.second);
  }
  return { refresh, reset };
}
