/** @import { Report } from "./runner.js" */
import { make } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { languageOf } from "./language.js";
import { codeBlock, noticesView, notJavac } from "./report.js";

/** The compiler's output, under the causes that are known. @param {string} output @param {Report["notices"]} causes @param {string} source */
export function compileErrorView(output, causes, source) {
  const whose = _("These are Clang’s words. If the judge’s GCC accepts the code, trust the judge.");
  return [
    make("h2", {}, _("Compile error.")),
    ...noticesView(causes),
    ...(output ? [codeBlock(output)] : []),
    ...(causes.length ? [] : [make("p", { className: "hint" }, whose)]),
    ...(languageOf(source) === "java" ? [notJavac()] : []),
  ];
}
