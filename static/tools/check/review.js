// A member's code in the workspace: their question, and the group's comments on its lines.
/** @import { Editor } from "./editor.js" */
import { ApiError, attempt, isGone, problemOf } from "../../lib/api.js";
import { boot, byId, make, onClick, onSubmit, setText, singleClick } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { createLane, Superseded } from "../../lib/lane.js";
import { newRetryKey } from "../../lib/retry-key.js";
import { recall, remember } from "../../lib/storage.js";
import { withCode } from "../../player/words.js";
import { changeGroup, heldIn, readAsHeld } from "../group/membership.js";
import { keepFresh } from "../group/polling.js";
import { takeToWorkspace } from "./handover.js";

const POLL_MS = 5000;

/**
 * @typedef {{id: string, name: string, person: string, line: number, text: string, outdated: boolean}} Remark
 * @typedef {object} Submission
 * @property {string} name
 * @property {{id: string, status: string}[]} rules
 * @property {string | null} source
 * @property {string | null} version
 * @property {string | null} question
 * @property {Remark[]} comments
 * @property {string} role The reader's.
 */

/** @param {Submission} submission */
function standingOf({ rules, source }) {
  /** @type {import("./lesson.js").Lesson[]} */
  const lessons = boot.lessons;
  const next = lessons.find(({ id }) => !rules.some((r) => r.id === id && r.status === "passed"));
  return [
    next
      ? _("By their own report it fails “{title}”.", { title: next.title })
      : _("By their own report it passes every rule."),
    source
      ? _("It runs only if you press Check. Your own draft is kept.")
      : _("They did not send their code."),
  ].join(" ");
}

/** @param {Remark} remark @param {() => void} jump @param {(() => unknown) | null} remove */
function remarkRow({ name, line, text, outdated }, jump, remove) {
  const label = _("Line {line}", { line });
  const head = make(
    "div",
    { className: "row" },
    outdated
      ? make("span", { className: "muted" }, label)
      : make("button", { className: "quiet", onclick: jump }, label),
    make("b", { className: "grow" }, make("bdi", {}, name)),
    ...(outdated ? [make("span", { className: "tag" }, _("On earlier code"))] : []),
    ...(remove
      ? [make("button", { className: "quiet", onclick: singleClick(remove) }, _("Delete"))]
      : []),
  );
  return make("li", {}, head, make("p", {}, ...withCode(text)));
}

/** Returns the function to call when the editor's text has changed. @param {string} group @param {string} author @param {Editor} editor */
export function mountReview(group, author, editor) {
  const [path, lane, problem] = [`/submissions/${author}`, createLane(), byId("review-problem")];
  const [field, lineField] = [
    byId("line-comment", HTMLTextAreaElement),
    byId("comment-line", HTMLInputElement),
  ];
  const draftKey = /** @type {const} */ (`comment.${group}.${author}`);
  const editsKey = /** @type {const} */ (`edited.${group}.${author}`);
  /** @type {Submission | null} */
  let shown = null;
  let [drawn, retryKey, isBusy] = ["", newRetryKey(), false];
  const isAsSent = () => editor.text() === (shown?.source ?? "").replace(/\r\n?/g, "\n");

  /** The key with which this browser may delete what that person wrote. @param {string} writer */
  function keyOver(writer) {
    const { key, person } = heldIn(group);
    return person?.id === writer ? person.key : shown?.role === "owner" ? key : undefined;
  }
  /** @param {string} question @param {string} address @param {string} writer */
  const remover = (question, address, writer) => () =>
    confirm(question) &&
    attempt(problem, async () => {
      await changeGroup(group, "DELETE", address, undefined, keyOver(writer));
      await refresh();
    });

  function draw() {
    if (shown) remember(editsKey, isAsSent() ? null : editor.text());
    const drawing = JSON.stringify([
      shown?.comments,
      shown?.version,
      shown?.question,
      shown?.rules,
      isAsSent(),
    ]);
    if (drawing === drawn) return; // or the focus would be lost
    drawn = drawing;
    const comments = shown?.comments ?? [];
    setText("review-title", shown ? _("{name}’s code", { name: shown.name }) : _("Code to review"));
    setText("review-standing", shown ? standingOf(shown) : "");
    byId("review-question").replaceChildren(...(shown?.question ? withCode(shown.question) : []));
    const rows = comments.map((remark) => {
      const remove = remover(
        _("Delete this comment for everyone?"),
        `/comments/${remark.id}`,
        remark.person,
      );
      const jump = () => {
        editor.light({ ran: new Set([remark.line]), here: remark.line, wanted: remark.line });
        byId("editor").scrollIntoView({ block: "nearest" });
      };
      return remarkRow(remark, jump, keyOver(remark.person) ? remove : null);
    });
    byId("line-comments").replaceChildren(...rows);
    byId("add-line-comment").hidden = !shown?.source || !heldIn(group).person;
    byId("player").classList.toggle("no-code", !shown?.source && isAsSent());
    byId("make-mine").hidden =
      !shown?.source || (isAsSent() && heldIn(group).person?.id !== author);
    byId("as-sent").hidden = !shown?.source || isAsSent();
    setText("whose-title", shown ? _("{name}’s code", { name: shown.name }) : "");
    byId("withdraw").hidden = !shown || !keyOver(author);
    if (isAsSent()) editor.annotate(comments.filter(({ outdated }) => !outdated));
  }

  async function refresh() {
    /** @type {Submission | null} */
    let fresh = null;
    let news = _("Only the group’s members can read this. Join on its page first.");
    try {
      fresh = await lane.take(readAsHeld(group, path));
    } catch (error) {
      if (error instanceof Superseded) return true;
      news = problemOf(error).message;
      if (!isGone(error)) {
        setText("review-news", news);
        return false;
      }
    }
    const isReplaced = fresh && shown && fresh.version !== shown.version;
    // The code stays while the reader is writing about it, or has edited it.
    if (isReplaced && (field.value.trim() || !isAsSent())) {
      setText(
        "review-news",
        _("They have sent a new result. It shows once your comment and your edits are cleared."),
      );
      return true;
    }
    const [wasAsSent, edits] = [isAsSent(), fresh && !shown ? recall(editsKey) : null];
    shown = fresh;
    if (wasAsSent && !isAsSent()) editor.replace(edits ?? fresh?.source ?? "");
    setText("review-news", fresh ? "" : news);
    draw();
    return true;
  }

  async function post() {
    if (!isAsSent()) {
      const message = _(
        "You have edited the code here, so its lines differ. Undo that, and then comment.",
      );
      throw new ApiError({ code: "edited", line: null, message });
    }
    const typed = field.value;
    const remark = {
      line: lineField.valueAsNumber,
      text: typed.trim(),
      version: shown?.version,
      retry_key: retryKey,
    };
    await changeGroup(group, "POST", `${path}/comments`, remark, heldIn(group).person?.key);
    retryKey = newRetryKey();
    // What was typed while it was on its way stays.
    if (field.value.startsWith(typed)) field.value = field.value.slice(typed.length);
    remember(draftKey, field.value);
    await refresh();
  }

  byId("review").hidden = false;
  byId("player").classList.add("reviewing");
  Object.assign(byId("review-group"), {
    href: `/g/${group}`,
    textContent: heldIn(group).title || _("The group"),
  });
  field.value ||= recall(draftKey) ?? "";
  field.oninput = () => remember(draftKey, field.value);
  onSubmit("add-line-comment", async () => {
    if (isBusy) return;
    isBusy = true;
    await attempt(problem, post);
    isBusy = false;
  });
  onClick(
    "withdraw",
    remover(_("Withdraw this result and code, with the comments on it?"), path, author),
  );
  onClick("make-mine", () => takeToWorkspace({ source: editor.text() }));
  onClick("as-sent", () => editor.replace(shown?.source ?? ""));
  editor.onLine((line) => {
    lineField.value = String(line);
  });
  draw();
  refresh();
  keepFresh(refresh, POLL_MS);
  return draw;
}
