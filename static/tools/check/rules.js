// How far a program has got: the rules in their order, beside the three samples.
/** @import { Report, Status } from "./runner.js" */
import { make } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";

const SVG = "http://www.w3.org/2000/svg";
const RING = "M12 5a7 7 0 100 14 7 7 0 000-14";
const TICK = "M5 12.5l4.5 4.5L19 7.5";
// The rule that fails is the one to work on next, so it has an arrow and not a cross.
const RULE_ICONS = { passed: TICK, failed: "M5 12h14M13 6l6 6-6 6", waiting: RING };
const SAMPLE_ICONS = { passed: TICK, failed: "M7 7l10 10M17 7L7 17", waiting: RING };

/** @param {Status} status @param {Record<Status, string>} icons @param {string} name @param {Node[]} details */
function row(status, icons, name, ...details) {
  const icon = document.createElementNS(SVG, "svg");
  icon.setAttribute("class", "icon");
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.ariaHidden = "true";
  icon.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", icons[status]);
  const words = { passed: _("passed"), failed: _("failed"), waiting: _("waiting") };
  const spoken = make("span", { className: "visually-hidden" }, `: ${words[status]}`);
  return make("li", { className: status }, icon, make("span", {}, name, spoken, ...details));
}

/** @param {Report["samples"][number]} sample @param {number} index */
function sampleRow({ status, expected, printed }, index) {
  const name = _("Sample {number}", { number: index + 1 });
  if (status !== "failed" || printed === null || printed === expected)
    return row(status, SAMPLE_ICONS, name);
  const numbers = _("{printed}, not {expected}", { printed, expected });
  return row(status, SAMPLE_ICONS, name, make("small", {}, ` ${numbers}`));
}

/** @param {string} className @param {string} name @param {Node[]} rows */
function namedList(className, name, rows) {
  const list = make("ol", { ariaLabel: name }, ...rows);
  return make("div", { className }, make("h3", {}, name), list);
}

/** A result that this tab kept from an older version has no rules. @param {Report} report */
export function rulesView({ progress, rules, samples }) {
  if (!rules?.length) return [];
  const ruleRows = rules.map(({ status, title }) => row(status, RULE_ICONS, title));
  return [
    make(
      "div",
      { className: "standing" },
      ...(progress ? [make("p", {}, progress)] : []),
      namedList("rules", _("Rules"), ruleRows),
      namedList("samples", _("Samples"), samples.map(sampleRow)),
    ),
  ];
}
