// In the editor: the blamed lines, the lines that ran, and people's comments. They follow edits.
/** @import { Lit } from "../../player/steps.js" */
/** @import { Mark } from "./editor.js" */
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { make } from "../../lib/dom.js";
import { withCode } from "../../player/words.js";

class Sentence extends WidgetType {
  /** @param {string} text */
  constructor(text, className = "line-sentence") {
    super();
    this.className = className;
    this.text = text;
  }
  /** @param {Sentence} other */
  eq(other) {
    return other.text === this.text;
  }
  toDOM() {
    return make("div", { className: this.className }, ...withCode(this.text));
  }
}

/** A set of decorations, and the effect that replaces it. */
function layer() {
  /** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
  const replace = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (shown, { effects, changes }) =>
      effects.findLast((each) => each.is(replace))?.value ?? shown.map(changes),
    provide: (own) => EditorView.decorations.from(own),
  });
  /** @param {EditorView} view @param {import("@codemirror/state").Range<Decoration>[]} ranges */
  const show = (view, ranges) =>
    view.dispatch({ effects: replace.of(Decoration.set(ranges, true)) });
  return { field, show };
}

const [blamed, running, commented] = [layer(), layer(), layer()];
export const lineMarks = [blamed.field, running.field, commented.field];

/** @param {EditorView} view @param {Mark[]} marks */
export function showBlame(view, marks) {
  const { doc } = view.state;
  const ranges = marks.flatMap(({ line, sentence }, rank) => {
    if (line > doc.lines) return [];
    const { from, to } = doc.line(line);
    const attributes = { "aria-current": "true", class: rank ? "blamed-too" : "blamed-first" };
    const words = Decoration.widget({ widget: new Sentence(sentence), block: true, side: 1 });
    return [Decoration.line({ attributes }).range(from), ...(sentence ? [words.range(to)] : [])];
  });
  blamed.show(view, ranges);
}

/** @param {EditorView} view @param {Lit | null} lit */
export function showLit(view, lit) {
  const { doc } = view.state;
  const ranges = [...(lit?.ran ?? [])]
    .filter((line) => line <= doc.lines)
    .map((line) =>
      Decoration.line({ class: line === lit?.here ? "here" : "ran" }).range(doc.line(line).from),
    );
  running.show(view, ranges);
}

/** @param {EditorView} view @param {import("./editor.js").Annotation[]} comments */
export function showComments(view, comments) {
  const { doc } = view.state;
  const ranges = comments
    .filter(({ line }) => line <= doc.lines)
    .map(({ line, name, text }) => {
      const widget = new Sentence(`${name}: ${text}`, "line-remark");
      return Decoration.widget({ widget, block: true, side: 2 }).range(doc.line(line).to);
    });
  commented.show(view, ranges);
}
