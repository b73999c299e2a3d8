"""Keeping track of which known mistakes still explain everything a program has printed."""

from webviz.checker.languages.language import Language
from webviz.checker.outcome import Outcome
from webviz.engine.case import Case
from webviz.engine.history import History
from webviz.mistakes.catalogue import MISTAKES
from webviz.mistakes.mistake import STOPPED, Mistake


class Suspect:
    """One variant of a mistake."""

    def __init__(self, mistake: Mistake, variant: int) -> None:
        self.mistake = mistake
        self.variant = variant
        self._model = mistake.variants[variant]
        self._failed_when_undefined: list[bool] = []

    def prints(self, case: Case) -> int | None:
        return self._model.prints(self._model.play(case))

    def agrees(self, truth: History, outcome: Outcome) -> bool:
        game = self._model.play(truth.case)
        predicted = self._model.prints(game)
        if predicted is None:
            self._failed_when_undefined.append(not outcome.printed(truth.answer))
            return True
        crashed_for_it = outcome.status == "crashed" and self._model.may_crash(truth)
        silent = outcome.status == "finished" and outcome.number is None
        silent_for_it = silent and self._model.may_stop_silently and game.ending.kind == STOPPED
        return outcome.printed(predicted) or crashed_for_it or silent_for_it

    def is_convincing(self) -> bool:
        """With no output to predict, the program must fail in most of those games."""
        failures = self._failed_when_undefined
        return not failures or sum(failures) > len(failures) / 2


class Suspects:
    def __init__(self, language: Language) -> None:
        self._left = [
            Suspect(mistake, variant)
            for mistake in MISTAKES
            for variant in range(len(mistake.variants))
            if mistake.id not in language.impossible_mistakes
        ]

    def __bool__(self) -> bool:
        return bool(self._left)

    def observe(self, truth: History, outcome: Outcome) -> None:
        self._left = [suspect for suspect in self._left if suspect.agrees(truth, outcome)]

    def named(self) -> tuple[Suspect, ...]:
        """The first variant that fits, of each mistake that has one."""
        first: dict[str, Suspect] = {}
        for suspect in filter(Suspect.is_convincing, self._left):
            first.setdefault(suspect.mistake.id, suspect)
        return tuple(first.values())
