"""Running the search for a fix in this interpreter. As a module, it does that for a parent."""

import builtins
import io
import json
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import CodeType
from typing import Any

from webviz.analysis.repair.edit import Candidate, Edit, Trial
from webviz.analysis.repair.search import find_fix
from webviz.cases.suite import suite
from webviz.engine.case import Case
from webviz.engine.history import simulate
from webviz.engine.reading import parse
from webviz.languages.python.edits.bounding import compile_bounded
from webviz.languages.python.edits.meter import METER
from webviz.languages.python.edits.program import Program
from webviz.languages.python.edits.proposing import propose
from webviz.languages.python.interpreter import Solution
from webviz.languages.python.module_keeper import ModuleKeeper
from webviz.program.answers import likeliest_number
from webviz.program.toolchain import Fix

_MOST_NODES = 6_000  # ten times a usual solution; listing the edits of more takes too long


class _Kept(io.BytesIO):
    def close(self) -> None:
        """What was printed is read afterwards."""


class PythonEditor:
    def edits(self, source: str, weights: Mapping[int, float]) -> list[Edit]:
        program = Program(source)
        return propose(program, weights) if len(program.nodes) <= _MOST_NODES else []

    def load(self, source: str, with_lines: bool = False) -> Candidate | None:
        code = compile_bounded(source, coverage=with_lines)
        return partial(_trial, code) if code else None


def _trial(code: CodeType, text: str, most_steps: int) -> Trial:
    METER.left, METER.reached = most_steps, set()
    depth = sys.getrecursionlimit()
    try:
        printed = _run(code, text)
    finally:
        sys.setrecursionlimit(depth)  # or one candidate's setting would help the next
    steps = most_steps - max(0, METER.left)
    return Trial(printed if METER.left >= 0 else None, steps, METER.reached)


def _run(code: CodeType, text: str) -> int | None:
    """Thousands of runs need a lighter stand-in for a process than `Solution`."""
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


_real_open = builtins.open


def fix_here(
    source: str, failing: Case, blamed: Sequence[int], progress: Callable[[int, int], None]
) -> Fix | None:
    with ModuleKeeper().restored_afterwards():
        fix = find_fix(source, failing, blamed, PythonEditor(), progress)
    if not fix:
        return None
    solution = Solution(fix["source"])  # once more, as the checker itself runs it
    passes = all(solution.run(case.text()).printed(simulate(case).answer) for case in suite())
    return fix if passes else None


def _fix_for_a_parent(job_file: str) -> None:
    job = json.loads(Path(job_file).read_bytes())
    fix = fix_here(job["source"], parse(sys.stdin.read()), job["lines"], lambda done, most: None)
    Path(job_file).write_text(json.dumps({"fix": fix}), encoding="ascii")


if __name__ == "__main__":
    _fix_for_a_parent(sys.argv[1])
