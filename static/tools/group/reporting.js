// Telling a group how one's code did on its cases. The code stays here, so the server takes it on trust.
import { attempt } from "../../lib/api.js";
import { make } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { joinForm } from "./joining.js";
import { changeGroup, heldIn } from "./membership.js";

/** @param {string} group @param {Record<string, boolean>} passed By case id. */
export function reportingView(group, passed) {
  const name = document.querySelector(`main a[href="/g/${group}"]`)?.textContent ?? "";
  const button = make("button", { className: "primary" }, _("Post my result to the group"));
  const hint = _("Only right or wrong for each case is sent, and it is marked as self-reported.");
  const done = make("p", { className: "notice", role: "status" });
  const problem = make("p", { className: "problem", role: "status" });
  const posting = make(
    "div",
    { className: "stack" },
    make("div", { className: "row" }, button),
    make("p", { className: "hint" }, hint),
  );
  const summary = make("summary", {}, _("Join the group to post your result"));
  const joining = make("details", { className: "fold" }, summary, joinForm(group, name, show));

  function show() {
    const { person } = heldIn(group);
    [posting.hidden, joining.hidden] = [!person, Boolean(person)];
  }

  button.onclick = async () => {
    button.disabled = true;
    await attempt(problem, async () => {
      await changeGroup(group, "PUT", "/checks", { passed }, heldIn(group).person?.key);
      const table = make("a", { href: `/g/${group}` }, _("See the group’s table"));
      done.replaceChildren(_("Posted as self-reported."), " ", table);
    });
    button.disabled = done.hasChildNodes();
    show();
  };
  show();
  const hidden = !Object.keys(passed).length;
  return make("div", { className: "stack", hidden }, posting, joining, done, problem);
}
