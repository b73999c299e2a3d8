"""Running the search for a fix in this interpreter. As a module, it does that for a parent."""

import builtins
import difflib
import io
import json
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from types import CodeType
from typing import Any

from webviz.cases.suite import suite
from webviz.engine.case import Case
from webviz.engine.history import simulate
from webviz.engine.reading import parse
from webviz.languages.python.interpreter import Solution
from webviz.languages.python.module_keeper import ModuleKeeper
from webviz.languages.python.repair.search import find_fix
from webviz.program.answers import likeliest_number
from webviz.program.toolchain import DiffRow, Fix


class _Kept(io.BytesIO):
    def close(self) -> None:
        """What was printed is read afterwards."""


def _load(code: CodeType) -> Callable[[str], int | None]:
    """Thousands of runs need a lighter stand-in for a process than `Solution`."""

    def run(text: str) -> int | None:
        printed = _Kept()
        stdin, stdout = io.TextIOWrapper(io.BytesIO(text.encode())), io.TextIOWrapper(printed)

        def own_file(_name: object, mode: str = "r", *_: object, **__: object) -> Any:
            stream = io.TextIOWrapper(io.BytesIO(text.encode())) if "r" in mode else stdout
            return stream.buffer if "b" in mode else stream

        streams = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = stdin, stdout, io.StringIO()
        vars(builtins).update(open=own_file, exit=sys.exit, quit=sys.exit)
        try:
            with suppress(SystemExit):
                exec(code, {"__name__": "__main__", "__file__": "solution.py"})
            stdout.flush()
        except BaseException:
            return None
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams
            builtins.open = _real_open
        return likeliest_number(printed.getvalue().decode(errors="replace"))

    return run


_real_open = builtins.open


def fix_here(
    source: str, failing: Case, blamed: Sequence[int], progress: Callable[[int, int], None]
) -> Fix | None:
    with ModuleKeeper().restored_afterwards():
        fix = find_fix(source, failing, blamed, _load, progress)
    if not fix:
        return None
    solution = Solution(fix.source)  # once more, as the checker itself runs it
    if not all(solution.run(case.text()).printed(simulate(case).answer) for case in suite()):
        return None
    return Fix(source=fix.source, lines=fix.lines, diff=_diff(source, fix.source))


def _diff(before: str, after: str) -> list[DiffRow]:
    old, new = (text.replace("\r\n", "\n").split("\n") for text in (before, after))
    rows: list[DiffRow] = []
    for group in difflib.SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(1):
        for tag, start, end, new_start, new_end in group:
            rows += [(" " if tag == "equal" else "-", n + 1, old[n]) for n in range(start, end)]
            rows += [("+", None, text) for text in new[new_start:new_end] if tag != "equal"]
    return rows


def _fix_for_a_parent(job_file: str) -> None:
    job = json.loads(Path(job_file).read_bytes())
    fix = fix_here(job["source"], parse(sys.stdin.read()), job["lines"], lambda done, most: None)
    Path(job_file).write_text(json.dumps({"fix": fix}), encoding="ascii")


if __name__ == "__main__":
    _fix_for_a_parent(sys.argv[1])
