// Telling which language a pasted text is in.

const MARKS = {
  java: /^[ \t]*(?:import java\.|(?:public +)?static +void +main\b|public +class\b)/m,
  cpp: /^[ \t]*(?:# ?include *[<"]|using namespace\b|int +main *\()/m,
  python:
    /^[ \t]*(?:import \w|from [\w.]+ import |def \w+\(|(?:while|for) [^\n]{1,200}:[ \t]*$)|[=(,] *input\(\)|\binput\(\)\.\w/m,
};

/** @typedef {keyof typeof MARKS} Language */

/** The language that this text is code in, if it is code. @param {string} text */
export function languageOf(text) {
  const names = /** @type {Language[]} */ (Object.keys(MARKS));
  const marked = names.filter((name) => MARKS[name].test(text));
  // `# include <` is a comment in Python, and no C program is without a `main` in braces.
  const isComment = marked.includes("python") && !/\bmain\s*\([^()]{0,99}\)\s*\{/.test(text);
  return marked.find((name) => name !== "cpp" || !isComment) ?? null;
}
