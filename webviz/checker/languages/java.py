"""Java."""

import os
from pathlib import Path

from webviz.checker.languages.java_source import prepare_java, restore_names
from webviz.checker.languages.language import (
    Language,
    Program,
    find_tool,
    run_compiler,
)
from webviz.checker.outcome import MEMORY_LIMIT
from webviz.engine.messages import N_, UserError

_QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")


def _build_java(path: Path, source: str, folder: Path) -> Program:
    javac, java = find_tool("javac", "JDK 11+"), find_tool("java", "JDK 11+")
    prepared = prepare_java(source)
    copy = folder / prepared.file_name
    copy.write_text(prepared.text, encoding="utf-8", errors="replace")

    def tidy(message: str) -> str:
        message = message.replace(f"{folder}{os.sep}", "").replace(prepared.file_name, path.name)
        return restore_names(message)

    options = [f"-J{option}" for option in _QUICK_START]
    run_compiler(path, [javac, *options, "-encoding", "UTF-8", "-d", str(folder), str(copy)], tidy)
    if not prepared.main_class:
        raise UserError("no_main", N_("{name} has no main method to start."), name=path.name)
    command = (java, *_QUICK_START, f"-Xmx{MEMORY_LIMIT}", "-Xss64m", "-DONLINE_JUDGE=1", "-DBOJ=1")
    return Program(
        (*command, "-cp", str(folder), prepared.main_class),
        limits_own_memory=True,
        tidy_error=tidy,
    )


JAVA = Language((".java",), _build_java)
