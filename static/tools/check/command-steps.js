// How to check a program with the command, for when the browser cannot run it.
import { ask } from "../../lib/api.js";
import { copyOnClick } from "../../lib/clipboard.js";
import { make } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { withCode } from "../../player/words.js";
import { languageOf } from "./language.js";
import { codeBlock } from "./report.js";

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

/**
 * The command. uv never fetches an address twice, so it gets one that names today's wheel.
 * @param {string} file
 */
function running(file) {
  /** @param {string} path */
  const from = (path) =>
    commands(`uvx --python ">=3.11" --from ${location.origin}${path} webviz watch ${file}`);
  const lasting = from("/check/snake_webviz-0-py3-none-any.whl");
  ask("GET", "/check/wheel.json").then(
    ({ path }) => lasting.replaceChildren(...from(path).childNodes),
    () => {}, // the lasting address works too
  );
  return lasting;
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
  const steps = [
    [_("Install what you lack, and then open a new terminal."), system, installing],
    [
      ...withCode(_("Save your code as `{file}`, and run this in its folder.", { file })),
      running(file),
    ],
  ];
  const meanwhile = _("Meanwhile, paste a case and give your program’s number or its debug log");
  return [
    make("p", {}, ...withCode(`${reason} ${_("You can check it on your computer:")}`)),
    make("ol", { className: "steps" }, ...steps.map((step) => make("li", {}, ...step))),
    make("a", { href: "/" }, meanwhile),
  ];
}
