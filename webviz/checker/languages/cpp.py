"""C++ and C, built with the compiler on this machine."""

import os
import shlex
import sys
from functools import partial
from pathlib import Path

from pygments.lexers.c_cpp import CppLexer

from webviz.checker.languages.cpp_messages import causes, errors_only, return_notices
from webviz.checker.languages.cpp_source import mark_prints, prepare_cpp
from webviz.checker.languages.language import (
    CompileError,
    Language,
    Program,
    find_tool,
    run_compiler,
)
from webviz.checker.outcome import MEMORY_LIMIT
from webviz.checker.tracing.cpp_inserting import traced_source
from webviz.checker.tracing.cpp_tree import parse_cpp
from webviz.checker.tracing.records import FOCUS_FILE, RECORDS_FILE

HEADERS = Path(__file__).with_name("include")
DEFINES = ("-DONLINE_JUDGE", "-DBOJ")
_AS_CPP, _AS_C = ("-std=gnu++17", "-x", "c++"), ("-std=gnu11", "-x", "c")
_STACK_FLAGS = {  # on Linux the runner sets it
    "win32": (f"-Wl,--stack,{MEMORY_LIMIT}",),
    "darwin": (f"-Wl,-stack_size,{MEMORY_LIMIT:#x}",),
}.get(sys.platform, ())


def _compiler() -> list[str]:
    """As in a Makefile, CXX may carry options. A path with spaces needs no quotes."""
    chosen = os.environ.get("CXX", "").strip() or "g++"
    is_one_word = Path(chosen).is_file() or sys.platform == "win32"
    name, *options = [chosen] if is_one_word else shlex.split(chosen)
    return [find_tool(name, "GCC (Windows: MinGW-w64)"), *options]


def _compiled(path: Path, source: str, folder: Path, *flags: str) -> Program:
    copy, binary = folder / "solution.cpp", str(folder / "solution.exe")
    copy.write_text(source, encoding="utf-8")

    def tidy(message: str) -> str:
        return message.replace(str(copy), path.name)

    # Ours come last, so they count only where the compiler has no <bits/stdc++.h>.
    headers = ("-iquote", str(path.absolute().parent), "-idirafter", str(HEADERS))
    options = (*DEFINES, *_STACK_FLAGS, *headers, *flags)
    try:
        said = run_compiler(path, [*_compiler(), *options, str(copy), "-o", binary], tidy)
    except CompileError as error:
        notices = tuple(causes(source, error.output))
        raise CompileError(path.name, errors_only(error.output), notices) from None
    return Program((binary,), tidy_error=tidy, notices=tuple(return_notices(said)))


def _build(path: Path, source: str, folder: Path, extra: tuple[str, ...] = ()) -> Program:
    language = _AS_C if path.suffix == ".c" else _AS_CPP
    return _compiled(path, prepare_cpp(source), folder, "-O2", "-Wreturn-type", *extra, *language)


def _build_checked(path: Path, source: str, folder: Path) -> Program:
    checked = partial(_build, path, source, folder)
    try:
        return checked(("-fsanitize=bounds",))
    except CompileError:  # MinGW has no sanitizer library
        return checked(("-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"))


def _build_traced(path: Path, source: str, folder: Path) -> Program:
    prepared = prepare_cpp(source)
    files = (str(folder / FOCUS_FILE), str(folder / RECORDS_FILE))
    traced = traced_source(prepared, parse_cpp(prepared), *files)
    return _compiled(path, traced, folder, "-O0", "-w", "-fpermissive", *_AS_CPP)


CPP = Language(
    (".cpp", ".cc", ".cxx", ".c"),
    _build,
    prepare_cpp,
    mark_prints,
    CppLexer,
    build_traced=_build_traced,
    build_checked=_build_checked,
)
