// Sending a whole check's result to a group, with the code and a question only if that is ticked.
/** @import { Shown } from "./showing.js" */
import { attempt } from "../../lib/api.js";
import { byId, make, onSubmit } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { changeGroup, heldIn } from "../group/membership.js";
import { kept } from "../share/shelf.js";

/** Returns the function that offers it, for a result that is not old. */
export function mountSending() {
  const [choice, withCode] = [
    byId("send-to", HTMLSelectElement),
    byId("send-code", HTMLInputElement),
  ];
  const question = byId("question", HTMLTextAreaElement);
  /** @type {Shown | null} */
  let offered = null;
  let isBusy = false;

  async function send() {
    const [group, { source, checked }] = [choice.value, offered ?? {}];
    if (!checked) return;
    const rules = checked.rules.map(({ id, status }) => ({ id, status }));
    const own = withCode.checked && { source, question: question.value };
    const body = { language: checked.language, rules, ...own };
    await changeGroup(group, "PUT", "/submission", body, heldIn(group).person?.key);
    const table = make("a", { href: `/g/${group}` }, _("See the group’s table"));
    byId("sent").replaceChildren(
      own ? _("Sent, with your code.") : _("Sent, without your code."),
      " ",
      table,
    );
  }

  question.value ||= recall("question") ?? "";
  question.oninput = () => remember("question", question.value);
  withCode.checked = false; // a browser may tick it again after a reload
  withCode.oninput = () => {
    question.hidden = !withCode.checked;
  };
  onSubmit("send", async () => {
    if (isBusy) return;
    isBusy = true;
    byId("sent").replaceChildren();
    await attempt(byId("send-problem"), send);
    isBusy = false;
  });
  return (/** @type {Shown | null} */ shown) => {
    if (shown === offered) return;
    offered = shown;
    const [groups, chosen] = [kept("groups").filter(({ person }) => person), choice.value];
    choice.replaceChildren(
      ...groups.map(({ id, title }) => new Option(title, id, false, id === chosen)),
    );
    byId("sending").hidden = !shown?.checked || !groups.length;
    byId("sent").replaceChildren();
  };
}
