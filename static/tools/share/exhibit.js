// What the server is sent to save or export.
/** @import { State } from "../../lib/types.js" */
import { _ } from "../../lib/i18n.js";
import { sharedReplay } from "../case/work.js";

/** @param {State} state */
export function exhibitOf(state) {
  const { text, game, problem, title, quiz, notes } = state;
  const replay = sharedReplay(state);
  const named = { mistake: replay?.mistake ?? null, variant: replay?.variant ?? 0 };
  // The server can play a mistake again, but not a program that has it.
  const isModel = replay?.mistake && replay.headings;
  return {
    input: problem ? game.input : text,
    title,
    quiz,
    notes,
    ...named,
    replay: isModel ? null : replay,
  };
}

/** The same in words. @param {State} state */
export function contentsOf(state) {
  const [{ notes, noteText }, replay] = [state, sharedReplay(state)];
  const count = notes.length + Number(Boolean(noteText.trim()));
  const parts = [
    _("the input"),
    ...(count ? [_("notes ({count})", { count })] : []),
    ...(replay?.found ? [_("your snake")] : []),
    ...(replay?.listing ? [_("your code")] : []),
  ];
  return _("This saves: {parts}.", { parts: parts.join(", ") });
}
