"""Tries edits, the likeliest first, until one passes everything or the budget is spent."""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from webviz.engine.case import Case
from webviz.languages.python.repair.edit import Edit, offset_before
from webviz.languages.python.repair.exams import Exam, exam, suite_exams
from webviz.languages.python.repair.meter import METER
from webviz.languages.python.repair.program import Program
from webviz.languages.python.repair.proposing import propose
from webviz.languages.python.repair.trials import Load, Run, Trials
from webviz.program.patch import Patch, apply

BUDGET = 8_000_000  # steps
_SURVEYED = 60  # of the suite's cases, the shortest
_PROBES = 6  # failed cases, and as many passed ones, by which half a fix is recognized
_PROPOSING = 300_000  # steps that listing a program's edits is worth
_MAX_NODES = 6_000  # ten times a usual solution; listing the edits of more takes too long
_BYTE_ORDER_MARK = "\ufeff"


@dataclass(frozen=True)
class Fix:
    source: str  # the whole repaired file
    lines: list[int]  # of the original, from 1; for an insertion, the line that it follows


def find_fix(
    source: str,
    failing: Case,
    blamed: Sequence[int],
    load: Load,
    progress: Callable[[int, int], None],
) -> Fix | None:
    """One or two small edits after which the program passes the suite and fresh cases.

    `load(code)` gives a function from an input to the answer printed. `progress(done, total)`
    is told of the budget spent, and may raise to stop the search.
    """
    text = source.removeprefix(_BYTE_ORDER_MARK)
    try:
        program = Program(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    if len(program.nodes) > _MAX_NODES:
        return None
    fix = _Search(program, exam(failing), blamed, load, progress).run()
    return fix and Fix(source.removesuffix(text) + fix.source, fix.lines)


@dataclass(frozen=True)
class _Survey:
    passed: list[Exam]
    failed: list[Exam]
    weights: dict[int, float]


class _Search:
    def __init__(
        self,
        program: Program,
        failing: Exam,
        blamed: Sequence[int],
        load: Load,
        progress: Callable[[int, int], None],
    ) -> None:
        self.program = program
        self.failing = failing
        self.blamed = blamed
        self.progress = progress
        # An edit that is passing when the budget ends may finish its cases.
        self.trials = Trials(program.source, load, failing, 2 * BUDGET)
        self.tried = {program.source}
        self.percent = -1

    def run(self) -> Fix | None:
        source = self.program.source
        if not (original := self.trials.compile(source)):
            return None
        self.trials.calibrate(source, original, suite_exams()[:12])
        survey = self._survey(self.program)
        if not survey.failed and self.trials.passes_all(original):
            return None  # too slow, perhaps, but no edit could be shown to help
        for rank, line in enumerate(self.blamed):
            for near in (line - 1, line, line + 1):
                share = 0.5 + 0.05 * min(rank, 4) if near == line else 0.85
                survey.weights[near] = min(survey.weights.get(near, 1), 1.5) * share
        singles = iter(propose(self.program, survey.weights))
        rejected: list[tuple[Edit, Run]] = []
        if fix := self._try(self.program, (), singles, 0.55, rejected):
            return fix
        for share, first in zip((0.2, 0.08, 0.05), self._halves(survey, rejected), strict=False):
            halfway = Program(apply(source, first.patches))
            self.trials.work += _PROPOSING
            seconds = iter(propose(halfway, self._survey(halfway).weights))
            until = self.trials.work / BUDGET + share
            if fix := self._try(halfway, first.patches, seconds, until, []):
                return fix
        return self._try(self.program, (), singles, 1, [])

    def _survey(self, program: Program) -> _Survey:
        """Suspects the lines that run in every failed case, and most those that run in no other."""
        run = self.trials.compile(program.source, coverage=True)
        passed: dict[Exam, set[int]] = {}
        failed: dict[Exam, set[int]] = {}
        for each in (self.failing, *suite_exams()[:_SURVEYED]) if run else ():
            METER.reached = set()
            (passed if run and self.trials.passes(run, each) else failed)[each] = METER.reached
        weights = {}
        for line in (node.lineno for node in program.all(ast.stmt)):
            if all(line in lines for lines in failed.values()):
                innocence = sum(line in lines for lines in passed.values()) / max(1, len(passed))
                weights[line] = 0.5 + 0.5 * innocence if passed else 1
            else:
                weights[line] = 2 if any(line in lines for lines in failed.values()) else 3
        return _Survey(list(passed), list(failed), weights)

    def _try(
        self,
        program: Program,
        earlier: tuple[Patch, ...],
        edits: Iterator[Edit],
        until: float,
        rejected: list[tuple[Edit, Run]],
    ) -> Fix | None:
        while self.trials.work < min(until, 1) * BUDGET and (edit := next(edits, None)):
            self._report()
            source = apply(program.source, edit.patches)
            if source in self.tried:
                continue
            self.tried.add(source)
            if run := self.trials.compile(source):
                if self.trials.passes_all(run):
                    return Fix(source, self._lines(program, earlier, edit.patches))
                rejected.append((edit, run))
        return None

    def _halves(self, survey: _Survey, rejected: list[tuple[Edit, Run]]) -> list[Edit]:
        """Edits that mend some cases and break none: the best first, one for each effect."""
        passes = self.trials.passes
        kept, mended = _spread(survey.passed), _spread(survey.failed)
        effects: dict[tuple[bool, ...], Edit] = {}
        until = self.trials.work + 0.12 * BUDGET
        for edit, run in rejected:
            if self.trials.work > until:
                break
            self._report()
            if all(passes(run, each) for each in kept) and any(
                passes(run, each) for each in mended
            ):
                effect = tuple(passes(run, each) for each in (*survey.failed, *survey.passed))
                if sum(effect) > len(survey.passed):
                    effects.setdefault(effect, edit)
        return [effects[effect] for effect in sorted(effects, key=sum, reverse=True)]

    def _lines(
        self, program: Program, earlier: tuple[Patch, ...], latest: tuple[Patch, ...]
    ) -> list[int]:
        offsets = [offset for patch in earlier for offset in _touched(self.program, patch)]
        for patch in latest:
            offsets += [offset_before(earlier, offset) for offset in _touched(program, patch)]
        return sorted({self.program.line_at(offset) for offset in offsets})

    def _report(self) -> None:
        done = min(self.trials.work, BUDGET)
        if (percent := 100 * done // BUDGET) != self.percent:
            self.percent = percent
            self.progress(done, BUDGET)


def _spread(exams: list[Exam]) -> list[Exam]:
    return exams[:: max(1, len(exams) // _PROBES)][:_PROBES]


def _touched(program: Program, patch: Patch) -> list[int]:
    """An offset in each line that the patch changes, or in the line that its new lines follow."""
    start, end, text = patch
    if start == end:
        return [max(0, start - (start in program.starts and text.endswith(("\n", "\r"))))]
    return [start, *(offset for offset in program.starts if start < offset < end)]
