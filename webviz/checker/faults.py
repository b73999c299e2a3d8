"""The checker: run the suite, name the mistake if one fits it all, and shrink a failing case."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

from webviz.cases.shrinking import shrink, weight
from webviz.cases.suite import suite
from webviz.checker.languages.language import Language
from webviz.checker.outcome import Outcome, Runner, Verdict
from webviz.checker.suspects import Suspect, Suspects
from webviz.engine.case import Case
from webviz.engine.history import simulate

# Counted in runs, not seconds, so that every machine ends on the same case.
_SHRINK_RUNS = 160
_RUNS_PER_TIMEOUT = 80
_SHORT_GAME = 15

Progress = Callable[[str, int, int], None]  # the phase, runs done, runs at most


@dataclass(frozen=True)
class Fault:
    case: Case
    outcome: Outcome
    named: tuple[Suspect, ...] = ()

    @property
    def verdict(self) -> Verdict:
        return self.outcome.verdict(simulate(self.case).answer)

    def shows_its_mistakes(self, case: Case) -> bool:
        """Whether each named mistake goes wrong on that case."""
        return all(each.prints(case) != simulate(case).answer for each in self.named)


def find_fault(run: Runner, language: Language, progress: Progress) -> Fault | None:
    suspects = Suspects(language)
    failures: dict[Case, Outcome] = {}
    with closing(run(suite())) as results:
        for done, (case, outcome) in enumerate(results, start=1):
            progress("suite", done, len(suite()))
            truth = simulate(case)
            suspects.observe(truth, outcome)
            if not outcome.printed(truth.answer):
                failures[case] = outcome
            if failures and not suspects:
                break  # a fault with no name: the longer games have nothing to add
    if not failures:
        return None
    named = suspects.named()
    faults = [Fault(case, outcome, named) for case, outcome in failures.items()]
    smallest = min(faults, key=lambda f: (not f.shows_its_mistakes(f.case), weight(f.case)))
    if smallest.verdict == "timeout" and simulate(smallest.case).answer <= _SHORT_GAME:
        return smallest  # each further try would cost the whole time limit
    return _Shrinker(run, smallest, progress).result()


def passes_the_suite(run: Runner) -> bool:
    with closing(run(suite())) as results:
        return all(outcome.printed(simulate(case).answer) for case, outcome in results)


class _Shrinker:
    def __init__(self, run: Runner, fault: Fault, progress: Progress) -> None:
        self._run = run
        self._fault = fault
        self._progress = progress
        self._spent = 0
        self._tried: set[Case] = set()

    def result(self) -> Fault:
        shrink(self._fault.case, self._first_failing)
        return self._fault

    def _worth_running(self, candidates: Iterable[Case]) -> Iterator[Case]:
        fresh = (case for case in candidates if case not in self._tried)
        showing = filter(self._fault.shows_its_mistakes, fresh)
        return islice(showing, max(0, _SHRINK_RUNS - self._spent))

    def _first_failing(self, candidates: Iterable[Case]) -> Case | None:
        with closing(self._run(self._worth_running(candidates))) as results:
            for case, outcome in results:
                self._tried.add(case)
                self._spent += _RUNS_PER_TIMEOUT if outcome.status == "timeout" else 1
                self._progress("shrink", min(self._spent, _SHRINK_RUNS), _SHRINK_RUNS)
                fault = Fault(case, outcome, self._fault.named)
                if fault.verdict == self._fault.verdict:
                    self._fault = fault
                    return case
                if self._spent >= _SHRINK_RUNS:
                    break
        return None
