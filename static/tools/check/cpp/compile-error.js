/** @import { Report } from "../runner.js" */
import { make } from "../../../lib/dom.js";
import { _ } from "../../../lib/i18n.js";
import { codeBlock, noticesView } from "../report.js";

/** The compiler's output, under the causes that are known. @param {string} output @param {Report["notices"]} causes */
export function compileErrorView(output, causes) {
  const whose = _("These are Clang’s words. If the judge’s GCC accepts the code, trust the judge.");
  return [
    make("h2", {}, _("Compile error.")),
    ...noticesView(causes),
    codeBlock(output),
    ...(causes.length ? [] : [make("p", { className: "hint" }, whose)]),
  ];
}
