"""C++."""

from functools import partial
from pathlib import Path

from webviz.checker.languages.language import (
    Language,
    Program,
    find_tool,
    run_compiler,
)

_JUDGE_FLAGS = ("-O2", "-std=gnu++17", "-DONLINE_JUDGE", "-DBOJ", "-w", "-x", "c++")
_BOUNDS_FLAGS = ("-fsanitize=bounds", "-fno-sanitize-recover=bounds")


def _build(name: str, flags: tuple[str, ...], path: Path, _source: str, folder: Path) -> Program:
    compiler, binary = find_tool("g++", "GCC (Windows: MinGW-w64)"), str(folder / name)
    run_compiler(path, [compiler, *_JUDGE_FLAGS, *flags, str(path.absolute()), "-o", binary])
    return Program((binary,))


CPP = Language(
    (".cpp", ".cc"),
    partial(_build, "solution.exe", ()),
    partial(_build, "checked.exe", _BOUNDS_FLAGS),
)
