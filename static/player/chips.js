import { make } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

const PAGE = 100; // every official case fits on one

/** @typedef {{label: string, status: string, style: string, jump: () => void}} Chip */

/**
 * A row of buttons that shows one page of a long list. Buttons are reused, so focus stays.
 * The row is one stop for Tab, and the arrows move within it.
 * @param {HTMLElement} holder
 */
export function createChips(holder) {
  const none = make("span", { className: "muted" }, _("None"));
  const earlier = make("button", { type: "button" }, _("Earlier"));
  const later = make("button", { type: "button" }, _("Later"));
  /** @type {HTMLButtonElement[]} */
  const buttons = [];
  holder.append(none, earlier, later);
  holder.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const place = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (!step || place < 0) return;
    event.preventDefault();
    buttons[place + step]?.focus();
  });

  /** @param {number} count @param {(index: number) => Chip} chipAt @param {number} current */
  return function show(count, chipAt, current) {
    const start = Math.floor(Math.max(0, Math.min(current, count - 1)) / PAGE) * PAGE;
    const shown = Math.min(PAGE, count - start);
    for (const spare of buttons.splice(shown)) spare.remove();
    while (buttons.length < shown) {
      const button = make("button", { type: "button" }, make("span", {}), " ", make("small", {}));
      buttons.push(holder.insertBefore(button, later));
    }
    for (const [offset, button] of buttons.entries()) {
      const { label, status, style, jump } = chipAt(start + offset);
      const [name, note] = button.children;
      button.onclick = jump;
      button.tabIndex = offset === Math.min(current - start, shown - 1) ? 0 : -1;
      if (name.textContent !== label) name.textContent = label;
      if (note.textContent !== status) note.textContent = status;
      if (button.className !== style) button.className = style;
    }
    none.hidden = count > 0;
    earlier.hidden = start === 0;
    later.hidden = start + PAGE >= count;
    earlier.onclick = () => show(count, chipAt, start - PAGE);
    later.onclick = () => show(count, chipAt, start + PAGE);
    requestAnimationFrame(() => keepInSight(holder, buttons[current - start]));
  };
}

/** Scrolls the row only; scrollIntoView would move the page too. @param {HTMLElement} holder @param {HTMLElement} [chip] */
function keepInSight(holder, chip) {
  if (!chip) return;
  const below = chip.offsetTop - holder.scrollTop;
  if (below < 0 || below + chip.offsetHeight > holder.clientHeight)
    holder.scrollTop = chip.offsetTop - 36;
}
