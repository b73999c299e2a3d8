import { ask, attempt } from "../../lib/api.js";
import { make } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { keep } from "../share/shelf.js";

/** @param {string} id @param {string} title @param {() => void} onJoined */
export function joinForm(id, title, onJoined) {
  const label = _("Nickname");
  const field = make("input", { className: "grow", required: true, maxLength: 20, size: 1 });
  Object.assign(field, { ariaLabel: label, placeholder: label, autocomplete: "off" });
  const button = make("button", { className: "primary" }, _("Join"));
  const problem = make("p", { className: "problem", role: "status" });
  const form = make("form", {}, make("div", { className: "row" }, field, button), problem);
  form.onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    await attempt(problem, async () => {
      const name = field.value.trim();
      const person = await ask("POST", `/api/groups/${id}/people`, { name });
      keep("groups", { id, title, person: { ...person, name } });
      onJoined();
    });
    button.disabled = false;
  };
  return form;
}
