"""C++ and C, built with the compiler on this machine."""

import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import tree_sitter_cpp

from webviz.engine.case import Case
from webviz.engine.messages import UserError
from webviz.languages.cpp import CPP, C
from webviz.languages.cpp.bounds import bounds_notices
from webviz.languages.cpp.instrumenting import traced_source
from webviz.languages.cpp.messages import causes, errors_only, return_notices
from webviz.languages.cpp.source import DEFINES, HEADERS, prepare_cpp
from webviz.languages.cpp.syntax import CppSyntax, text_to_parse
from webviz.program.building import CompileError, Executable, find_tool, run_compiler
from webviz.program.native import NativeToolchain
from webviz.program.notices import Notice
from webviz.program.outcome import MEMORY_LIMIT, Outcome
from webviz.program.parsing import ParseNode, parse_natively
from webviz.program.process import run_cases
from webviz.program.records import FOCUS_FILE, RECORDS_FILE
from webviz.program.syntax import Node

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


def _compiled(path: Path, source: str, folder: Path, *flags: str) -> Executable:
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
    return Executable((binary,), tidy_error=tidy, notices=tuple(return_notices(said)))


class NativeCpp(NativeToolchain):
    language = CPP
    _standard = _AS_CPP

    def build(self, source: str, folder: Path, *extra: str) -> Executable:
        flags = ("-O2", "-Wreturn-type", *extra, *self._standard)
        return _compiled(self.path, prepare_cpp(source), folder, *flags)

    def build_traced(self, folder: Path) -> Executable:
        prepared = prepare_cpp(self.source)
        files = (str(folder / FOCUS_FILE), str(folder / RECORDS_FILE))
        traced = traced_source(parse_tree(prepared), *files)
        return _compiled(self.path, traced, folder, "-O0", "-w", "-fpermissive", *_AS_CPP)

    def parse(self) -> Node:
        return CppSyntax().program(parse_tree(self.source))

    def doubts(
        self, cases: Sequence[Case], feed_file: bool, failed: Outcome | None
    ) -> list[Notice]:
        # MinGW has no sanitizer library, but can trap. Some toolchains can do neither.
        for extra in ((), ("-fsanitize-undefined-trap-on-error",)):
            with suppress(UserError):
                checked = self.build(self.source, self.new_folder(), "-fsanitize=bounds", *extra)
                return bounds_notices(partial(run_cases, checked, feed_file=feed_file), cases)
        return []


class NativeC(NativeCpp):
    language = C
    _standard = _AS_C


def parse_tree(source: str) -> ParseNode:
    return ParseNode(source, parse_natively(tree_sitter_cpp.language(), text_to_parse(source)))
