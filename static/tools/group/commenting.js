// Writing a comment on a case.
/** @import { State } from "../../lib/types.js" */
import { attempt } from "../../lib/api.js";
import { boot, byId, onSubmit, setText } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { newRetryKey } from "../../lib/retry-key.js";
import { recall, remember } from "../../lib/storage.js";
import { endOf } from "../../player/frames.js";
import { update, watch } from "../../player/state.js";
import { changeGroup, heldIn } from "./membership.js";

const field = byId("comment", HTMLTextAreaElement);
const DRAFT = /** @type {const} */ (`comment.${boot.group}.${boot.saved.id}`);

const keepDraft = () => remember(DRAFT, field.value);

/** A wrong snake may outlive the game, whose timeline is all that the others have. @param {State} state @param {number} second */
const pinned = (state, second) => Math.min(second, endOf(state.game));

/** @param {State} state @param {string} path @param {() => Promise<unknown>} refresh */
export function mountCommenting(state, path, refresh) {
  let isBusy = false;
  let retryKey = newRetryKey();

  async function post() {
    const { person } = heldIn(boot.group);
    if (isBusy || !person) return;
    isBusy = true;
    const typed = field.value;
    await attempt(byId("talk-problem"), async () => {
      const comment = {
        second: pinned(state, state.second),
        text: typed.trim(),
        retry_key: retryKey,
      };
      await changeGroup(boot.group, "POST", path, comment, person.key);
      retryKey = newRetryKey();
      // What was typed while it was on its way stays.
      if (field.value.startsWith(typed)) field.value = field.value.slice(typed.length);
      keepDraft();
    });
    await refresh();
    isBusy = false;
  }

  field.value ||= recall(DRAFT) ?? "";
  field.addEventListener("input", keepDraft);
  field.addEventListener("focus", () => update(state, { playing: false }));
  onSubmit("add-comment", () => (field.value.trim() ? post() : field.focus()));
  watch(state, ["second", "game"], () => {
    const second = pinned(state, state.second);
    setText("post-comment", _("Comment on second {second}", { second }));
  });
}
