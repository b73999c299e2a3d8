"""Building a solution as the judge does, in a folder of its own."""

import os
import re
import shutil
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from webviz.debugger.java_source import prepare_java, restore_names
from webviz.debugger.outcome import MEMORY_LIMIT
from webviz.engine.messages import N_, UserError

_MAX_SOURCE_BYTES = 1024 * 1024
_BUILD_SECONDS = 120
_CODING_LINE = re.compile(r"\A((?:.*\n)?[ \t]*#.*?)coding(?=[:=])")
_JUDGE_FLAGS = ("-O2", "-std=gnu++17", "-DONLINE_JUDGE", "-DBOJ", "-w", "-x", "c++")
_BOUNDS_FLAGS = ("-fsanitize=bounds", "-fno-sanitize-recover=bounds")
_QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")


@dataclass(frozen=True)
class Program:
    command: tuple[str, ...]
    source: str
    is_python: bool = False
    limits_own_memory: bool = False
    tidy_error: Callable[[str], str] = str
    bounds_checked: "Program | None" = None  # a build that stops at an index out of range


def build(path: Path, folder: Path) -> Program:
    builder = _BUILDERS.get(path.suffix.lower())
    if not builder:
        template = N_("{name} cannot be checked: the file must end in .py, .cpp or .java.")
        raise UserError("unknown_language", template, name=path.name)
    if path.stat().st_size > _MAX_SOURCE_BYTES:
        raise UserError("too_large", N_("{name} is larger than 1 MB."), name=path.name)
    # Bytes that are not UTF-8 (CP949 Korean) can only be in comments, names and debug text.
    source = path.read_text(encoding="utf-8-sig", errors="surrogateescape")
    if "\0" in source:
        raise UserError(
            "not_text", N_("{name} is not plain text. Save it as UTF-8."), name=path.name
        )
    return builder(path, source, folder)


def _compile_error(name: str, output: str) -> UserError:
    lines = output.encode(errors="replace").decode().strip().splitlines()
    template = N_("Compile error in {name}:\n{output}")
    return UserError("compile_error", template, name=name, output="\n".join(lines[:30]))


def _tool(name: str, example: str) -> str:
    if found := shutil.which(name):
        return found
    template = N_("The compiler is missing: {name} was not found on PATH. Install {example}.")
    raise UserError("no_compiler", template, name=name, example=example)


def _compile(path: Path, command: list[str], tidy: Callable[[str], str] = str) -> None:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_BUILD_SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise _compile_error(path.name, str(error)) from None
    if done.returncode:
        raise _compile_error(path.name, tidy((done.stderr + done.stdout).decode(errors="replace")))


def _build_python(path: Path, source: str, folder: Path) -> Program:
    # Each stray byte becomes a letter of its own, so that CP949 names stay legal and distinct.
    text = source.translate({0xDC00 + byte: 0x100 + byte for byte in range(0x80, 0x100)})
    text = _CODING_LINE.sub(r"\1", text)  # the copy is UTF-8, whatever the original declared
    try:
        compile(text, path.name, "exec")
    except SyntaxError as error:
        raise _compile_error(path.name, "".join(traceback.format_exception_only(error))) from None
    copy = folder / "solution.py"
    copy.write_text(text, encoding="utf-8")
    return Program(
        (sys.executable, "-I", "-X", "utf8", str(copy)),
        source,
        is_python=True,
        tidy_error=lambda message: message.replace(str(copy), path.name),
    )


def _build_cpp(path: Path, source: str, folder: Path) -> Program:
    compiler = _tool("g++", "GCC (Windows: MinGW-w64)")

    def build_as(name: str, *extra: str) -> Program:
        binary = str(folder / name)
        _compile(path, [compiler, *_JUDGE_FLAGS, *extra, str(path.absolute()), "-o", binary])
        return Program((binary,), source)

    with ThreadPoolExecutor(1) as pool:
        checked = pool.submit(build_as, "checked.exe", *_BOUNDS_FLAGS)
        program = build_as("solution.exe")
    # Some toolchains lack the sanitizer; the judge's build is then all there is.
    return program if checked.exception() else replace(program, bounds_checked=checked.result())


def _build_java(path: Path, source: str, folder: Path) -> Program:
    javac, java = _tool("javac", "JDK 11+"), _tool("java", "JDK 11+")
    prepared = prepare_java(source)
    copy = folder / prepared.file_name
    copy.write_text(prepared.text, encoding="utf-8", errors="replace")

    def tidy(message: str) -> str:
        message = message.replace(f"{folder}{os.sep}", "").replace(prepared.file_name, path.name)
        return restore_names(message)

    options = [f"-J{option}" for option in _QUICK_START]
    _compile(path, [javac, *options, "-encoding", "UTF-8", "-d", str(folder), str(copy)], tidy)
    if not prepared.main_class:
        raise UserError("no_main", N_("{name} has no main method to start."), name=path.name)
    command = (java, *_QUICK_START, f"-Xmx{MEMORY_LIMIT}", "-Xss64m", "-DONLINE_JUDGE=1", "-DBOJ=1")
    return Program(
        (*command, "-cp", str(folder), prepared.main_class),
        source,
        limits_own_memory=True,
        tidy_error=tidy,
    )


_BUILDERS = {".py": _build_python, ".cpp": _build_cpp, ".cc": _build_cpp, ".java": _build_java}
