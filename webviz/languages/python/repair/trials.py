"""Runs candidates on cases, and counts the work in steps so that every machine stops alike."""

import re
import sys
from collections.abc import Callable, Iterable
from types import CodeType

from webviz.languages.python.repair.bounding import compile_bounded
from webviz.languages.python.repair.exams import Exam, fresh_exams, suite_exams
from webviz.languages.python.repair.meter import METER

Run = Callable[[str], int | None]
Load = Callable[[CodeType], Run]

# What the rest costs, in steps of a program's loops.
_STEPS_PER_RUN = 80
_STEPS_PER_COMPILED_WORD = 12
_LONGEST_RUN = 4_000_000
_GENEROUS = 40_000  # lets the original fill a table of every second before it plays


class Trials:
    def __init__(self, source: str, load: Load, failing: Exam, ceiling: int) -> None:
        self.load = load
        self.ceiling = ceiling  # no run goes on past this much work
        self.work = 0
        self._compile_work = _STEPS_PER_COMPILED_WORD * len(re.findall(r"(?a)\w+", source))
        self._rejecting = [failing]  # the latest first
        self._setup = 0
        self._pace = 0.0

    def compile(self, source: str, *, coverage: bool = False) -> Run | None:
        self.work += self._compile_work
        code = compile_bounded(source, coverage=coverage)
        return code and self.load(code)

    def calibrate(self, source: str, original: Run, exams: Iterable[Exam]) -> None:
        """Learns how many steps this program takes before it plays, and then in a second."""
        runs = [(each, *self._run(original, each, _GENEROUS)) for each in exams]
        ended = [(each, steps) for each, printed, steps in runs if printed is not None]
        has_table = re.search(r"range\([^)]*\d{3}", source)
        self._setup = min((steps for _, steps in ended), default=_GENEROUS if has_table else 0)
        right = [(each, steps) for each, printed, steps in runs if printed == each.answer]
        paces = ((steps - self._setup) / each.answer / _crowd(each) for each, steps in right)
        self._pace = max(paces, default=1)

    def _run(self, run: Run, exam: Exam, limit: int) -> tuple[int | None, int]:
        METER.left = limit
        depth = sys.getrecursionlimit()
        try:
            printed = run(exam.text)
        finally:
            sys.setrecursionlimit(depth)  # or one candidate's setting would help the next
        steps = limit - max(0, METER.left)
        self.work += _STEPS_PER_RUN + steps + len(exam.text) // 3
        return (printed if METER.left >= 0 else None), steps

    def passes(self, run: Run, exam: Exam) -> bool:
        case = exam.case
        per_second = 20 + (1 + 2 * self._pace) * _crowd(exam)
        if self._pace > 1:  # it may well scan the board every second
            per_second += 2 * case.size**2
        setup = 200 + 2 * self._setup + 4 * (case.size + 2) ** 2 + 4 * len(exam.text)
        limit = min(int(setup + per_second * exam.answer), _LONGEST_RUN, self.ceiling - self.work)
        return self._run(run, exam, max(0, limit))[0] == exam.answer

    def passes_all(self, run: Run) -> bool:
        for exams in (self._rejecting.copy, suite_exams, fresh_exams):
            if failed := next((each for each in exams() if not self.passes(run, each)), None):
                self._remember(failed)
                return False
        return True

    def _remember(self, exam: Exam) -> None:
        if exam in self._rejecting:
            self._rejecting.remove(exam)
        # A long game goes last, or every hopeless edit would have to play it.
        is_short = exam.answer < 60 and exam.case.size < 20
        self._rejecting.insert(0 if is_short else len(self._rejecting), exam)


def _crowd(exam: Exam) -> int:
    """How many things a program may look through in a second."""
    return 5 + len(exam.case.turns) + 2 * len(exam.case.apples)
