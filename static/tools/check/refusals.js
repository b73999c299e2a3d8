// What is said in place of a run: how to use the command, or what a download will cost.
import { copyOnClick } from "../../lib/clipboard.js";
import { make } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { withCode } from "../../player/words.js";
import { languageOf } from "./handover.js";
import { codeBlock } from "./report.js";

const MAX_SOURCE_LENGTH = 1024 * 1024;
const FILES = { python: "solution.py", cpp: "solution.cpp", java: "Main.java" };
/** For each system: how it installs, and its packages for uv, a JDK and a C++ compiler. */
const SYSTEMS = {
  Windows: {
    uv: "winget install astral-sh.uv",
    java: "winget install Microsoft.OpenJDK.21",
    cpp: "winget install BrechtSanders.WinLibs.POSIX.UCRT",
  },
  macOS: {
    uv: "curl -LsSf https://astral.sh/uv/install.sh | sh",
    java: "brew install --cask temurin",
    cpp: "xcode-select --install",
  },
  Ubuntu: {
    uv: "curl -LsSf https://astral.sh/uv/install.sh | sh",
    java: "sudo apt install default-jdk",
    cpp: "sudo apt install g++",
  },
};

/** @param {string[]} lines */
function commands(...lines) {
  const copy = make("button", { type: "button" }, _("Copy"));
  copyOnClick(copy, () => lines.join("\n"));
  return make("div", { className: "commands" }, codeBlock(lines.join("\n")), copy);
}

/** Steps that work from nothing: this site serves its own package. @param {string} reason @param {string} source */
export function useTheCommand(reason, source) {
  const language = languageOf(source) ?? "python";
  const file = FILES[language];
  const system = make("select", { ariaLabel: _("Your computer") });
  system.append(...Object.keys(SYSTEMS).map((name) => new Option(name)));
  if (/Mac OS/.test(navigator.userAgent)) system.value = "macOS";
  else if (/X11/.test(navigator.userAgent)) system.value = "Ubuntu";
  const installing = make("div", {});
  const choose = () => {
    const tools = SYSTEMS[/** @type {keyof typeof SYSTEMS} */ (system.value)];
    installing.replaceChildren(
      commands(tools.uv, ...(language === "python" ? [] : [tools[language]])),
    );
  };
  system.onchange = choose;
  choose();
  const wheel = `${location.origin}/check/snake_webviz-0-py3-none-any.whl`;
  const steps = [
    [_("Install what you lack, and then open a new terminal."), system, installing],
    [
      ...withCode(_("Save your code as `{file}`, and run this in its folder.", { file })),
      commands(`uvx --python ">=3.11" --from ${wheel} webviz watch ${file}`),
    ],
  ];
  const meanwhile = _("Meanwhile, paste a case and give your program’s number or its debug log");
  return [
    make("p", {}, ...withCode(`${reason} ${_("You can check it on your computer:")}`)),
    make("ol", { className: "steps" }, ...steps.map((step) => make("li", {}, ...step))),
    make("a", { href: "/" }, meanwhile),
  ];
}

/** Why this text is not worth loading anything for, if it is not. @param {string} source */
export function refusalOf(source) {
  if (!source.trim()) return [make("p", {}, _("Paste your code first."))];
  if (source.length > MAX_SOURCE_LENGTH) return [make("p", {}, _("The code is larger than 1 MB."))];
  if (languageOf(source) !== "java") return null;
  return useTheCommand(_("Java does not run in the browser."), source);
}

/** Asked once, and again if the tab was closed while it compiled. @param {string} source @param {() => void} run */
export function downloadOffer(source, run) {
  const wasCutOff = recall("compiling");
  if (languageOf(source) !== "cpp" || (recall("compiler-wanted") && !wasCutOff)) return null;
  const onclick = () => {
    remember("compiler-wanted", true);
    remember("compiling", null);
    run();
  };
  const accept = make("button", { type: "button", className: "primary", onclick });
  accept.append(wasCutOff ? _("Try again") : _("Download and check"));
  const reason = _("The last compile was cut off, perhaps because this device ran out of memory.");
  if (wasCutOff) return [...useTheCommand(reason, source), accept];
  const cost = _(
    "C++ needs a compiler: a download of about 27 MB, kept for next time, and about 500 MB of memory.",
  );
  return [make("p", {}, cost), accept];
}
