"""Java."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from pygments.lexers.jvm import JavaLexer

from webviz.checker.languages.java_source import mark_java_prints, prepare_java, restore_names
from webviz.checker.languages.language import Language, Program, find_tool, run_compiler
from webviz.checker.languages.rewriting import line_at, masked
from webviz.checker.notices import Notice, notice
from webviz.checker.outcome import MEGABYTE, MEMORY_LIMIT, PROBLEM_MEMORY
from webviz.engine.messages import N_, UserError

_QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")
# The stack is half the memory limit, so that endless recursion still ends in its own error.
_LIMITS = (f"-Xmx{MEMORY_LIMIT}", f"-Xss{MEMORY_LIMIT // 2}")


def _build_java(path: Path, source: str, folder: Path) -> Program:
    javac, java = find_tool("javac", "JDK 11+"), find_tool("java", "JDK 11+")
    prepared = prepare_java(source)
    copy = folder / prepared.file_name
    copy.write_text(prepared.text, encoding="utf-8", errors="replace")

    def tidy(message: str) -> str:
        message = message.replace(f"{folder}{os.sep}", "").replace(prepared.file_name, path.name)
        return restore_names(message)

    options = [f"-J{option}" for option in _QUICK_START]
    compiler = [javac, *options, "-encoding", "UTF-8", "-d", str(folder), str(copy)]
    notices = _compile(path, compiler, tidy)
    if not prepared.main_class:
        raise UserError("no_main", N_("{name} has no main method to start."), name=path.name)
    if prepared.main_class != "Main":
        notices.append(_not_in_main(source, prepared.main_class))
    command = (java, *_QUICK_START, *_LIMITS, "-DONLINE_JUDGE=1", "-DBOJ=1")
    return Program(
        (*command, "-cp", str(folder), prepared.main_class),
        limits_own_memory=True,
        tidy_error=tidy,
        notices=tuple(notices),
    )


def _compile(path: Path, compiler: list[str], tidy: Callable[[str], str]) -> list[Notice]:
    """As Java 11, or else as whatever is installed."""
    try:
        run_compiler(path, [*compiler, "--release", "11"], tidy)
    except UserError as refusal:
        run_compiler(path, compiler, tidy)
        if blamed := re.search(rf"{re.escape(path.name)}:([0-9]+):", str(refusal)):
            template = N_(
                "This does not compile as Java 11. Rewrite it, or submit as a newer Java."
            )
            return [notice("newer_java", template, int(blamed[1]))]
    return []


def _not_in_main(source: str, main_class: str) -> Notice:
    name = restore_names(main_class)
    innermost = re.escape(re.split(r"[.$]", name)[-1])
    found = re.search(rf"\bpackage\b|\bclass\s+{innermost}\b", masked(source))
    template = N_(
        "The judge starts the class Main, with no package, but this program starts in {name}. "
        "Change that before you submit."
    )
    line = line_at(source, found.start()) if found else None
    return notice("not_main_class", template, line, name=name)


JAVA = Language(
    (".java",),
    _build_java,
    lambda source: prepare_java(source).text,
    mark_java_prints,
    JavaLexer,
    # The judge's allowance for Java: below it may be only garbage that is not yet collected.
    notable_memory=2 * PROBLEM_MEMORY + 16 * MEGABYTE,
)
