"""Keeping track of which known mistakes still explain everything a program has printed."""

from webviz.debugger.catalogue import MISTAKES, Mistake
from webviz.debugger.models import MODELS, Model
from webviz.debugger.outcome import Outcome
from webviz.engine.history import History


class _Suspect:
    def __init__(self, mistake: Mistake, model: Model) -> None:
        self.mistake = mistake
        self.model = model
        self.failed_when_undefined: list[bool] = []

    def agrees(self, truth: History, outcome: Outcome) -> bool:
        predicted = self.model.prints(self.model.play(truth.case))
        if predicted is None:
            self.failed_when_undefined.append(not outcome.printed(truth.answer))
            return True
        crashed_for_it = outcome.status == "crashed" and self.model.may_crash(truth)
        return outcome.printed(predicted) or crashed_for_it

    def is_convincing(self) -> bool:
        """With no output to predict, the program must fail in most of those games."""
        failures = self.failed_when_undefined
        return not failures or sum(failures) > len(failures) / 2


class Suspects:
    def __init__(self, is_python: bool) -> None:
        self._left = [
            _Suspect(mistake, model)
            for mistake in MISTAKES
            for model in MODELS[mistake.id]
            if not (is_python and mistake.id == "negative-modulo")  # Python's % is never negative
        ]

    def __bool__(self) -> bool:
        return bool(self._left)

    def observe(self, truth: History, outcome: Outcome) -> None:
        self._left = [suspect for suspect in self._left if suspect.agrees(truth, outcome)]

    def named(self) -> tuple[Mistake, ...]:
        return tuple(dict.fromkeys(each.mistake for each in self._left if each.is_convincing()))
