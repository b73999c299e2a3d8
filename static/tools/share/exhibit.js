// What the server is sent to save or export.
/** @import { State } from "../../lib/types.js" */
import { _ } from "../../lib/i18n.js";

/** @param {State} state */
export function exhibitOf({ text, game, problem, title, quiz, notes, replay }) {
  const named = { mistake: replay?.mistake ?? null, variant: replay?.variant ?? 0 };
  const recorded = replay?.mistake ? null : replay; // the server can play a mistake again
  return { input: problem ? game.input : text, title, quiz, notes, ...named, replay: recorded };
}

/** The same in words. @param {State} state */
export function contentsOf({ notes, noteText, replay }) {
  const count = notes.length + Number(Boolean(noteText.trim()));
  const parts = [
    _("the input"),
    ...(count ? [_("notes ({count})", { count })] : []),
    ...(replay?.found ? [_("your snake")] : []),
  ];
  return _("This saves: {parts}.", { parts: parts.join(", ") });
}
