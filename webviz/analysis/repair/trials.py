"""Runs candidates on cases, and counts the work in steps so that every machine stops alike."""

import re
from collections.abc import Iterable

from webviz.analysis.repair.edit import Candidate, Editor, Trial
from webviz.analysis.repair.exams import Exam, fresh_exams, suite_exams

# What the rest costs, in steps of a program's loops.
_STEPS_PER_RUN = 80
_STEPS_PER_COMPILED_WORD = 12
_LONGEST_RUN = 4_000_000
_GENEROUS = 40_000  # lets the original fill a table of every second before it plays


class Trials:
    def __init__(self, source: str, editor: Editor, failing: Exam, ceiling: int) -> None:
        self.editor = editor
        self.ceiling = ceiling  # no run goes on past this much work
        self.work = 0
        self._compile_work = _STEPS_PER_COMPILED_WORD * len(re.findall(r"(?a)\w+", source))
        self._rejecting = [failing]  # the latest first
        self._setup = 0
        self._pace = 0.0

    def compile(self, source: str, with_lines: bool = False) -> Candidate | None:
        self.work += self._compile_work
        return self.editor.load(source, with_lines)

    def calibrate(self, original: Candidate, exams: Iterable[Exam]) -> None:
        """Learns how many steps this program takes before it plays, and then in a second."""
        runs = [(each, *self._run(original, each, _GENEROUS)[:2]) for each in exams]
        ended = [(each, steps) for each, printed, steps in runs if printed is not None]
        self._setup = min((steps for _, steps in ended), default=_GENEROUS)
        right = [(each, steps) for each, printed, steps in runs if printed == each.answer]
        paces = ((steps - self._setup) / each.answer / _crowd(each) for each, steps in right)
        self._pace = max(paces, default=1)

    def _run(self, run: Candidate, exam: Exam, limit: int) -> Trial:
        trial = run(exam.text, limit)
        self.work += _STEPS_PER_RUN + trial.steps + len(exam.text) // 3
        return trial

    def passes(self, run: Candidate, exam: Exam) -> bool:
        return self.trial(run, exam).printed == exam.answer

    def trial(self, run: Candidate, exam: Exam) -> Trial:
        case = exam.case
        per_second = 20 + (1 + 2 * self._pace) * _crowd(exam)
        if self._pace > 1:  # it may well scan the board every second
            per_second += 2 * case.size**2
        setup = 200 + 2 * self._setup + 4 * (case.size + 2) ** 2 + 4 * len(exam.text)
        limit = min(int(setup + per_second * exam.answer), _LONGEST_RUN, self.ceiling - self.work)
        return self._run(run, exam, max(0, limit))

    def passes_all(self, run: Candidate) -> bool:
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
