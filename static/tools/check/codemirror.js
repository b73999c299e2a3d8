// CodeMirror, set up for a solution. The page's import map says where its packages are.
/** @import { Editor } from "./editor.js" */
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { boot } from "../../lib/dom.js";
import { languageOf } from "./language.js";
import { lineMarks, showBlame, showComments, showLit } from "./line-marks.js";

const GRAMMARS = {
  python: async () => (await import("@codemirror/lang-python")).pythonLanguage,
  cpp: async () => (await import("@codemirror/lang-cpp")).cppLanguage,
  java: async () => (await import("@codemirror/lang-java")).javaLanguage,
};
const FIRST_CHARACTERS = 20_000; // enough to tell the language and the indentation

/** The program's own, so that a new line fits those round it. @param {string} text */
function indentationOf(text) {
  return /[:{][ \t]*\n(\t| {2,4})(?=\S)/.exec(text)?.[1] ?? "    ";
}

/** Follows the text's language and indentation as they change. @param {Compartment} slot */
function adapter(slot) {
  let known = "";
  return async (/** @type {EditorView} */ view) => {
    const text = view.state.sliceDoc(0, FIRST_CHARACTERS);
    const [language, unit] = [languageOf(text) ?? "python", indentationOf(text)];
    if (known === language + unit) return;
    known = language + unit;
    const grammar = await GRAMMARS[language]().catch(() => []); // it works without colours
    if (known === language + unit)
      view.dispatch({ effects: slot.reconfigure([grammar, indentUnit.of(unit)]) });
  };
}

/** Scrolls the code only; the editor's own way would move the page too. @param {EditorView} view @param {number} line */
function bringToView(view, line) {
  if (line > view.state.doc.lines) return;
  const scroll = () => {
    const { top, bottom } = view.lineBlockAt(
      view.state.doc.line(Math.min(line, view.state.doc.lines)).from,
    );
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop || bottom + 8 > scrollTop + clientHeight)
      view.scrollDOM.scrollTop = top - Math.max(0, (clientHeight - (bottom - top)) / 3);
  };
  // Heights are guesses until the lines have been drawn, so it aims again.
  view.requestMeasure({ read: () => {}, write: scroll });
  requestAnimationFrame(() => requestAnimationFrame(scroll));
}

/**
 * Typing over several lines makes Chromium write inline styles, which the page's policy refuses.
 * @param {InputEvent} event @param {EditorView} view
 */
function typeOverLines({ inputType, data, isComposing }, view) {
  const selected = getSelection()?.rangeCount ? getSelection()?.getRangeAt(0) : null;
  if (inputType !== "insertText" || isComposing || !selected || !data) return false;
  const from = view.posAtDOM(selected.startContainer, selected.startOffset);
  const to = view.posAtDOM(selected.endContainer, selected.endOffset);
  if (to <= view.state.doc.lineAt(from).to && !data.includes("\n")) return false;
  const insert = view.state.toText(data);
  const selection = { anchor: from + insert.length };
  view.dispatch({ changes: { from, to, insert }, selection, userEvent: "input.type" });
  return true;
}

/** Replaces the box, with its text, selection and focus. @param {HTMLTextAreaElement} box @param {{edited: () => void, check: () => void, moved: (line: number) => void}} on @returns {Omit<Editor, "onLine">} */
export function takeOver(box, on) {
  const slot = new Compartment();
  const adapt = adapter(slot);
  function check() {
    on.check();
    return true;
  }
  const view = new EditorView({
    doc: box.value,
    selection: { anchor: box.selectionStart, head: box.selectionEnd },
    extensions: [
      keymap.of([
        { key: "Mod-Enter", run: check },
        { key: "Ctrl-Enter", run: check },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      [lineNumbers(), history(), indentOnInput(), bracketMatching(), placeholder(box.placeholder)],
      [slot.of([]), syntaxHighlighting(classHighlighter), lineMarks, EditorView.lineWrapping],
      EditorView.domEventHandlers({ beforeinput: typeOverLines }),
      EditorView.cspNonce.of(boot.nonce),
      EditorView.contentAttributes.of({
        "aria-label": box.ariaLabel ?? "",
        id: box.id,
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (selectionSet) on.moved(state.doc.lineAt(state.selection.main.head).number);
        if (!docChanged) return;
        adapt(view);
        queueMicrotask(on.edited); // which may change the marks, and an update is under way
      }),
    ],
  });
  const hadFocus = document.activeElement === box;
  box.replaceWith(view.dom);
  if (hadFocus) view.focus();
  adapt(view);
  /** @type {number | null | undefined} */
  let wanted;
  // On a phone the editor shrinks once it has lost the focus, which is after the line was shown.
  new ResizeObserver(() => {
    if (wanted && !view.hasFocus) bringToView(view, wanted);
  }).observe(view.scrollDOM);
  return {
    text: () => view.state.doc.toString(),
    replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    mark: (marks) => showBlame(view, marks),
    annotate: (comments) => showComments(view, comments),
    light(lit) {
      showLit(view, lit);
      wanted = lit?.wanted;
      if (wanted) bringToView(view, wanted);
    },
  };
}
