"""C++."""

import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pygments.lexers.c_cpp import CppLexer

from webviz.checker.files import LOG_FILE
from webviz.checker.languages.language import Language, Program, find_tool, run_compiler
from webviz.checker.languages.rewriting import (
    Edit,
    applied,
    argument_end,
    masked,
    names_a_file,
    own_file,
    with_print_marks,
)
from webviz.checker.outcome import MEMORY_LIMIT

_JUDGE_FLAGS = ("-O2", "-std=gnu++17", "-DONLINE_JUDGE", "-DBOJ", "-w", "-x", "c++")
_BOUNDS_FLAGS = ("-fsanitize=bounds",)
_STACK_FLAGS = {  # on Linux the runner sets it
    "win32": (f"-Wl,--stack,{MEMORY_LIMIT}",),
    "darwin": (f"-Wl,-stack_size,{MEMORY_LIMIT:#x}",),
}.get(sys.platform, ())

_OPENING = re.compile(
    r"\b(?:(?P<stream>[io]?fstream)(?:\s+\w+)?\s*[({]|(?P<object>\w+)\s*\.\s*open\s*\("
    r"|(?:freopen|fopen|access|exists)\s*\(|f(?:re)?open_s\s*\([^,]*,)"
)
_WRITING_MODE = re.compile(r',\s*"[wa]|::(?:out|app)\b')
_STREAM_PRINT = re.compile(r"\bcout(?=\s*<<)")
_CALLED_PRINT = re.compile(r"(?<![\w.:])(?:std::)?(?:printf|puts|putchar)(?=\s*\()")


def prepare_cpp(source: str) -> str:
    """The files that it opens become the run's own."""
    return applied(source, _own_files(source))


def _own_files(source: str) -> Iterator[Edit]:
    code = masked(source)
    for found in _OPENING.finditer(code):
        start, end = found.end(), argument_end(code, found.end())
        if not names_a_file(source, code, start, end):
            continue
        rest = source[end : argument_end(code, start, stops="")]
        declared = found["object"] and re.search(rf"\bofstream\b[^;]*\b{found['object']}\b", code)
        writes = found["stream"] == "ofstream" or declared or _WRITING_MODE.search(rest)
        if "stderr" in rest:
            yield Edit(start, end, f'"{LOG_FILE}"')
        else:
            yield own_file(source, start, end, bool(writes))


def _mark_prints(source: str) -> str:
    source = with_print_marks(source, _STREAM_PRINT.finditer(masked(source)), "{call} << {mark}")
    calls = _CALLED_PRINT.finditer(masked(source))
    return with_print_marks(source, calls, "(printf({mark}), {call})")


def _build(name: str, flags: tuple[str, ...], path: Path, source: str, folder: Path) -> Program:
    compiler, binary = find_tool("g++", "GCC (Windows: MinGW-w64)"), str(folder / name)
    copy = folder / "solution.cpp"
    copy.write_text(prepare_cpp(source), encoding="utf-8")

    def tidy(message: str) -> str:
        return message.replace(str(copy), path.name)

    own_headers = ("-iquote", str(path.absolute().parent))
    options = (*_JUDGE_FLAGS, *_STACK_FLAGS, *own_headers, *flags)
    run_compiler(path, [compiler, *options, str(copy), "-o", binary], tidy)
    return Program((binary,), tidy_error=tidy)


CPP = Language(
    (".cpp", ".cc"),
    partial(_build, "solution.exe", ()),
    prepare_cpp,
    _mark_prints,
    CppLexer,
    build_checked=partial(_build, "checked.exe", _BOUNDS_FLAGS),
)
