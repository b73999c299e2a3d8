import { boot } from "./dom.js";

/** As in webviz/web/assets.py. @param {string} sentence */
function keyOf(sentence) {
  return [...sentence].reduce(
    (key, char) => (key * 31 + Number(char.codePointAt(0))) % 9_999_991,
    0,
  );
}

/**
 * Translate a sentence and fill in its {names}.
 * @param {string} sentence
 * @param {Record<string, unknown>} [values]
 * @returns {string}
 */
export function _(sentence, values = {}) {
  /** @type {string} */
  const template = boot.sentences[keyOf(sentence)] ?? sentence;
  return template.replace(/\{(\w+)\}/g, (_whole, name) => String(values[name]));
}
