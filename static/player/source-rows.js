/** @import { Listing } from "../lib/types.js" */
import { make } from "../lib/dom.js";

/** Coloured code, one list item a line. @param {Pick<Listing, "source" | "colours">} listing @param {number[]} blamed */
export function sourceRows({ source, colours }, blamed) {
  return source
    .replace(/\n$/, "")
    .split("\n")
    .map((text, index) => {
      const letters = [...text];
      const stretches = (colours[index] ?? []).map(([length, kind]) => {
        const stretch = letters.splice(0, length).join("");
        return /^[a-z]+$/.test(kind) ? make("span", { className: `is-${kind}` }, stretch) : stretch;
      });
      const row = make("li", {}, make("code", {}, ...stretches, letters.join("")));
      row.dataset.line = String(index + 1);
      if (blamed.includes(index + 1)) row.ariaCurrent = "true";
      return row;
    });
}
