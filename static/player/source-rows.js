/** @import { Listing } from "../lib/types.js" */
import { make } from "../lib/dom.js";

/** One line of code, coloured. @param {string} text @param {[number, string][]} [colours] */
export function colouredLine(text, colours = []) {
  const letters = [...text];
  const stretches = colours.map(([length, kind]) => {
    const stretch = letters.splice(0, length).join("");
    return /^[a-z]+$/.test(kind) ? make("span", { className: `is-${kind}` }, stretch) : stretch;
  });
  return make("code", {}, ...stretches, letters.join(""));
}

/** Coloured code, one list item a line. @param {Pick<Listing, "source" | "colours">} listing @param {number[]} blamed */
export function sourceRows({ source, colours }, blamed) {
  return source
    .replace(/\n$/, "")
    .split("\n")
    .map((text, index) => {
      const row = make("li", {}, colouredLine(text, colours[index]));
      row.dataset.line = String(index + 1);
      if (blamed.includes(index + 1)) row.ariaCurrent = "true";
      return row;
    });
}
