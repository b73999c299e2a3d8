"""Building C++ with the browser's Clang so that it means what it does to the judge's GCC."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from webviz.engine.messages import N_, UserError
from webviz.languages.cpp.judges_library import (
    EVERYTHING,
    headers_of,
    is_taken,
    missing_headers,
)
from webviz.languages.cpp.messages import (
    causes,
    clashing_names,
    errors_only,
    line_of_name,
    return_notices,
)
from webviz.languages.cpp.source import DEFINES, HEADERS, prepare_cpp
from webviz.program.notices import Notice, notice
from webviz.program.outcome import MEGABYTE, MEMORY_LIMIT
from webviz.program.patch import Patch
from webviz.program.rewriting import line_at, masked, rewritten

RENAMED = "_webviz_"  # ends a name that only libc++ takes; removed from all that is shown
_FLAGS = (
    *DEFINES,
    *("-O0", "-I.", "-Ibrowser", "-fno-color-diagnostics", "-Wno-everything", "-Wreturn-type"),
    # These report and go on, so one build gives both the verdict and the notices.
    *("-fsanitize=array-bounds", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"),
)
_AS_CPP = ("-std=gnu++17", "-fno-exceptions", "-Xclang", "-fno-validate-pch")
_FOR_REUSE = ("-fpch-instantiate-templates",)
_LINKING = (f"-Wl,-z,stack-size={64 * MEGABYTE},--max-memory={MEMORY_LIMIT},--strip-all",)
_ZEROED_ARRAY = re.compile(r"(\w+)(?:\s*\[[^\]\n]+\])+(\s*=?\s*\{[\s{]*(?:0|false)?[\s,}]*\})")
_VARIABLE_LENGTH = re.compile(r":([0-9]+):[0-9]+: error: variable-sized object")
_BARE_MAIN = re.compile(r"(?:^|(?<=[;}>]))\s*(main)\s*\([^)]*\)\s*\{")
_OUR_LIMITS = re.compile(
    r"exceptions disabled|variable-sized object|undefined symbol: (?!main|__main)\w+$"
    r"|'(?:ext|bits|tr1|sys)/[^']*' file not found|(?:initial|maximum) memory too small"
    r"|'(?:__\w+|regex|thread|mt19937|random_device|chrono|complex)'|wasm lacks|WASI lacks",
    re.MULTILINE,
)
_NOT_HERE = N_(
    "The browser’s compiler lacks something that this program uses. That is our limit, not a "
    "fault in your code."
)


class Order(TypedDict):
    """For the compiler's worker."""

    parts: dict[str, list[str]]  # files to make first, and keep, with the arguments for each
    compiling: list[str]  # the arguments that make solution.o
    linking: list[str]
    files: dict[str, str]


class Built(NamedTuple):
    module: int | None  # the page's handle for it
    output: str


Compiler = Callable[[Order], Built]


class NotBuiltError(Exception):
    def __init__(self, output: str, notices: Iterable[Notice]) -> None:
        self.output, self.notices = errors_only(output).replace(RENAMED, ""), tuple(notices)


@dataclass(frozen=True)
class Recipe:
    """How one program builds here."""

    renamed: frozenset[str] = frozenset()
    zeroing_lines: frozenset[int] = frozenset()
    is_c: bool = False

    def source(self, original: str) -> str:
        source = prepare_cpp(original)
        code = masked(source)
        # GCC lets `main` go without a type, and an array of variable length be zeroed with {0}.
        edits = [Patch(*found.span(1), "int main") for found in _BARE_MAIN.finditer(code)]
        for found in _ZEROED_ARRAY.finditer(code):
            if line_at(source, found.start()) in self.zeroing_lines:
                array = found[1] + RENAMED * (found[1] in self.renamed)
                spare, zeroing = f"zeroed_{array}", f"__builtin_memset({array}, 0, sizeof {array})"
                edits.append(Patch(*found.span(2), f", *{spare} = (decltype({spare})){zeroing}"))
        for name in self.renamed:
            own = rf"(?<!std::)(?<![\w<])(?!(?<=[.>]){name}\s*\(){name}\b|(?<=<){name}\b(?![.>])"
            edits += [Patch(*found.span(), name + RENAMED) for found in re.finditer(own, code)]
        return rewritten(source, edits)

    def order(self, source: str, traced: str | None = None) -> Order:
        files = {
            path.relative_to(HEADERS).as_posix(): path.read_text(encoding="utf-8")
            for path in sorted(HEADERS.rglob("*"))
            if path.is_file()
        }
        parts = {"runtime.o": ["-c", "-x", "c", "browser/runtime.c"]}
        if self.is_c:
            name, options = "solution.c", [*_FLAGS, "-std=gnu11", "-x", "c"]
        else:
            # Reading headers is most of a compile, and each build of a program has the same ones.
            files["headers.h"] = "".join(f"#include <{name}>\n" for name in _slow_headers(source))
            parts["headers.pch"] = [*_FLAGS, *_AS_CPP, *_FOR_REUSE, "-x", "c++-header", "headers.h"]
            name, options = "solution.cpp", [*_FLAGS, *_AS_CPP, "-include-pch", "headers.pch"]
        return Order(
            parts=parts,
            compiling=[*options, "-c", name],
            linking=["solution.o", "runtime.o", *_LINKING],
            files=files | {name: traced or source},
        )


def _slow_headers(source: str) -> list[str]:
    known = headers_of((HEADERS / EVERYTHING).read_text(encoding="utf-8"))
    headers = headers_of(source)
    if EVERYTHING in headers:
        return [EVERYTHING]
    # The judge's stream headers bring <time.h> with them.
    return sorted(headers & known | ({"ctime"} if is_taken("time", headers) else set()))


def build(original: str, compiler: Compiler) -> tuple[int, Recipe, tuple[Notice, ...]]:
    """The module, how it was built, and what building it showed."""
    headers = headers_of(original)
    # So many solutions have a `visit` that it is worth saving them a second compile.
    recipe = Recipe(frozenset(() if is_taken("visit", headers) else ("visit",)))
    module, output = compiler(recipe.order(recipe.source(original)))
    if module is None and all(header.endswith(".h") and "/" not in header for header in headers):
        as_c = Recipe(is_c=True)
        if (second := compiler(as_c.order(as_c.source(original)))).module is not None:
            return second.module, as_c, tuple(return_notices(second.output))
    while module is None and (amended := _amended(recipe, output, headers)) != recipe:
        recipe = amended
        module, output = compiler(recipe.order(recipe.source(original)))
    if module is None:
        if _OUR_LIMITS.search(errors_only(output)):
            raise UserError("unsupported", _NOT_HERE)
        raise NotBuiltError(output, causes(original, output))
    template = N_(
        "The global `{name}` is also a name in the standard library, so the judge may not "
        "compile this. It is safer to rename it."
    )
    doubts = [
        notice("name_clash", template, line_of_name(original, name), name=name)
        for name in sorted(recipe.renamed)
        if is_taken(name, headers) is None
    ]
    return module, recipe, (*return_notices(output), *doubts, *missing_headers(original))


def _amended(recipe: Recipe, output: str, headers: set[str]) -> Recipe:
    """Round those errors that the judge would not have given."""
    only_ours = {name for name in clashing_names(output) if not is_taken(name, headers)}
    lines = set(map(int, _VARIABLE_LENGTH.findall(output)))
    return Recipe(recipe.renamed | only_ours, recipe.zeroing_lines | lines)
