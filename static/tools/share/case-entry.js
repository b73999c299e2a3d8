import { make } from "../../lib/dom.js";
import { titleOf } from "../../player/words.js";

/**
 * A saved case in a list.
 * @param {{id: string, title: string | null}} saved
 * @param {string} query Added to its link.
 * @param {string} remark
 */
export function caseEntry({ id, title }, query, remark) {
  const picture = make("img", { loading: "lazy", alt: "", width: 72, height: 72 });
  picture.src = `/c/${id}.png?size=thumbnail`;
  const link = make("a", { href: `/c/${id}${query}` }, titleOf({ title }));
  const text = make(
    "div",
    { className: "grow" },
    link,
    make("span", { className: "muted small" }, remark),
  );
  return make("li", { className: "card" }, picture, text);
}
