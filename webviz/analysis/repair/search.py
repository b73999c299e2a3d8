"""Tries edits, the likeliest first, until one passes everything or the budget is spent."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from difflib import SequenceMatcher

from webviz.analysis.repair.edit import Candidate, Edit, Editor, offset_before
from webviz.analysis.repair.exams import Exam, exam, suite_exams
from webviz.analysis.repair.trials import Trials
from webviz.engine.case import Case
from webviz.program.patch import Patch, apply
from webviz.program.toolchain import DiffRow, Fix

BUDGET = 8_000_000  # steps
_SURVEYED = 60  # of the suite's cases, the shortest
_PROBES = 6  # failed cases, and as many passed ones, by which half a fix is recognized
_PROPOSING = 300_000  # steps that listing a program's edits is worth
_BYTE_ORDER_MARK = "\ufeff"


_LINE_END = re.compile(r"\r\n?|\n")


def find_fix(
    source: str,
    failing: Case,
    blamed: Sequence[int],
    editor: Editor,
    progress: Callable[[int, int], None],
) -> Fix | None:
    """One or two small edits after which the program passes the suite and fresh cases.

    `progress(done, total)` is told of the budget spent, and may raise to stop the search.
    """
    text = source.removeprefix(_BYTE_ORDER_MARK)
    found = _Search(text, exam(failing), blamed, editor, progress).run()
    if not found:
        return None
    fixed = source.removesuffix(text) + found[0]
    return Fix(source=fixed, lines=found[1], diff=_diff(source, fixed), habits=[])


def _diff(before: str, after: str) -> list[DiffRow]:
    old, new = map(_LINE_END.split, (before, after))
    rows: list[DiffRow] = []
    for group in SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(1):
        for tag, start, end, new_start, new_end in group:
            rows += [(" " if tag == "equal" else "-", n + 1, old[n]) for n in range(start, end)]
            rows += [("+", None, text) for text in new[new_start:new_end] if tag != "equal"]
    return rows


# The fixed text, and the original's lines that it changes. For an insertion, the line before it.
_Found = tuple[str, list[int]]


@dataclass(frozen=True)
class _Survey:
    passed: list[Exam]
    failed: list[Exam]
    weights: dict[int, float]


class _Search:
    def __init__(
        self,
        source: str,
        failing: Exam,
        blamed: Sequence[int],
        editor: Editor,
        progress: Callable[[int, int], None],
    ) -> None:
        self.source, self.editor = source, editor
        self.failing = failing
        self.blamed = blamed
        self.progress = progress
        # An edit that is passing when the budget ends may finish its cases.
        self.trials = Trials(source, editor, failing, 2 * BUDGET)
        self.tried = {source}
        self.percent = -1

    def run(self) -> _Found | None:
        source = self.source
        if not (original := self.trials.compile(source)):
            return None
        self.trials.calibrate(original, suite_exams()[:12])
        survey = self._survey(source)
        if not survey.failed and self.trials.passes_all(original):
            return None  # too slow, perhaps, but no edit could be shown to help
        for rank, line in enumerate(self.blamed):
            for near in (line - 1, line, line + 1):
                share = 0.5 + 0.05 * min(rank, 4) if near == line else 0.85
                survey.weights[near] = min(survey.weights.get(near, 1), 1.5) * share
        singles = iter(self.editor.edits(source, survey.weights))
        rejected: list[tuple[Edit, Candidate]] = []
        if fix := self._try(source, (), singles, 0.55, rejected):
            return fix
        for share, first in zip((0.2, 0.08, 0.05), self._halves(survey, rejected), strict=False):
            halfway = apply(source, first.patches)
            self.trials.work += _PROPOSING
            seconds = iter(self.editor.edits(halfway, self._survey(halfway).weights))
            until = self.trials.work / BUDGET + share
            if fix := self._try(halfway, first.patches, seconds, until, []):
                return fix
        return self._try(source, (), singles, 1, [])

    def _survey(self, source: str) -> _Survey:
        """Suspects the lines that run in every failed case, and most those that run in no other."""
        run = self.trials.compile(source, with_lines=True)
        passed: dict[Exam, Set[int]] = {}
        failed: dict[Exam, Set[int]] = {}
        if not run:
            return _Survey([], [], {})
        for each in (self.failing, *suite_exams()[:_SURVEYED]):
            printed, _, reached = self.trials.trial(run, each)
            (passed if printed == each.answer else failed)[each] = reached
        weights = {}
        for line in range(1, len(_LINE_END.split(source)) + 1):
            if all(line in lines for lines in failed.values()):
                innocence = sum(line in lines for lines in passed.values()) / max(1, len(passed))
                weights[line] = 0.5 + 0.5 * innocence if passed else 1
            else:
                weights[line] = 2 if any(line in lines for lines in failed.values()) else 3
        return _Survey(list(passed), list(failed), weights)

    def _try(
        self,
        text: str,
        earlier: tuple[Patch, ...],
        edits: Iterator[Edit],
        until: float,
        rejected: list[tuple[Edit, Candidate]],
    ) -> _Found | None:
        while self.trials.work < min(until, 1) * BUDGET and (edit := next(edits, None)):
            self._report()
            source = apply(text, edit.patches)
            if source in self.tried:
                continue
            self.tried.add(source)
            if run := self.trials.compile(source):
                if self.trials.passes_all(run):
                    return source, self._lines(text, earlier, edit.patches)
                rejected.append((edit, run))
        return None

    def _halves(self, survey: _Survey, rejected: list[tuple[Edit, Candidate]]) -> list[Edit]:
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

    def _lines(self, text: str, earlier: tuple[Patch, ...], latest: tuple[Patch, ...]) -> list[int]:
        offsets = [offset for patch in earlier for offset in _touched(self.source, patch)]
        for patch in latest:
            offsets += [offset_before(earlier, offset) for offset in _touched(text, patch)]
        return sorted({bisect_right(_line_starts(self.source), offset) for offset in offsets})

    def _report(self) -> None:
        done = min(self.trials.work, BUDGET)
        if (percent := 100 * done // BUDGET) != self.percent:
            self.percent = percent
            self.progress(done, BUDGET)


def _spread(exams: list[Exam]) -> list[Exam]:
    return exams[:: max(1, len(exams) // _PROBES)][:_PROBES]


def _line_starts(source: str) -> list[int]:
    return [0, *(found.end() for found in _LINE_END.finditer(source))]


def _touched(source: str, patch: Patch) -> list[int]:
    """An offset in each line that the patch changes, or in the line that its new lines follow."""
    (start, end, text), starts = patch, _line_starts(source)
    if start == end:
        return [max(0, start - (start in starts and text.endswith(("\n", "\r"))))]
    return [start, *(offset for offset in starts if start < offset < end)]
