import { make } from "./dom.js";
import { _ } from "./i18n.js";

const CONFIRM_MS = 1500;

/** On plain HTTP there is no clipboard API, but a selection can be copied. @param {HTMLElement} button @param {string} text */
function copySelection(button, text) {
  // Beside the button, since all that is outside an open dialog is inert.
  const field = make("textarea", { value: text, readOnly: true, className: "visually-hidden" });
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

/** @param {HTMLElement} button @param {() => string} text */
export function copyOnClick(button, text) {
  const label = button.textContent;
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    const copied = navigator.clipboard
      ? await navigator.clipboard.writeText(text()).then(
          () => true,
          () => copySelection(button, text()),
        )
      : copySelection(button, text());
    button.textContent = copied ? _("Copied") : _("Copy it by hand");
    setTimeout(() => {
      button.textContent = label;
    }, CONFIRM_MS);
  });
}
