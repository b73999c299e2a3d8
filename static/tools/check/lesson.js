// One rule, for a beginner: its sentence, a small game, and hints that come one at a time.
import { byId, make } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { withCode } from "../../player/words.js";

/** @typedef {{id: string, title: string, sentence: string, input: string, hints: string[]}} Lesson */

let openId = "";

/** @param {Lesson} lesson */
function lessonView({ title, sentence, input, hints }) {
  const [shownHints, waiting] = [
    make("ol", { className: "hints", ariaLive: "polite" }),
    [...hints],
  ];
  const hint = make("button", { type: "button" }, _("Show a hint"));
  hint.onclick = ({ detail }) => {
    if (detail > 1 || !waiting.length) return;
    shownHints.append(make("li", {}, ...withCode(waiting.shift() ?? "")));
    hint.textContent = _("Show another hint");
    hint.ariaDisabled = String(!waiting.length);
  };
  const { lang } = document.documentElement;
  const src = `/embed?${new URLSearchParams({ input, autoplay: "1", loop: "1", lang })}`;
  const game = make("iframe", { title: _("A small game"), hidden: true });
  const watch = make("button", { type: "button", ariaExpanded: "false" }, _("Watch a small game"));
  watch.onclick = () => {
    game.hidden = !game.hidden;
    game.src ||= src;
    watch.ariaExpanded = String(!game.hidden);
    game.scrollIntoView({ block: "nearest" });
  };
  const buttons = make("div", { className: "row" }, watch, hint);
  return [make("h2", {}, title), make("p", {}, sentence), buttons, shownHints, game];
}

/** It opens the lesson under the list, or closes it. @param {Lesson} lesson */
export function lessonButton(lesson) {
  const ariaExpanded = String(openId === lesson.id);
  const button = make("button", { type: "button", value: lesson.id, ariaExpanded }, lesson.title);
  button.onclick = () => {
    openId = openId === lesson.id ? "" : lesson.id;
    for (const each of byId("rules").querySelectorAll("button"))
      each.ariaExpanded = String(each.value === openId);
    byId("lesson").replaceChildren(...(openId ? lessonView(lesson) : []));
    byId("lesson").hidden = !openId;
    byId("lesson").scrollIntoView({ block: "nearest" });
  };
  return button;
}
