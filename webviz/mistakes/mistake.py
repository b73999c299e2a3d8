"""What a known mistake is, and how its game is played: by the one loop, with a stage replaced."""

from collections.abc import Callable
from dataclasses import dataclass

from webviz.engine.case import MAX_SECONDS, Case
from webviz.engine.history import History, Stages, play
from webviz.engine.messages import Translate
from webviz.engine.rules import Game

# Endings that only a wrong program has.
STOPPED = "stopped"  # it quits, with nothing hit
UNDEFINED = "undefined"  # it has indexed outside an array
CUT = "cut"  # it outlives what is followed


@dataclass(frozen=True)
class Variant:
    """One way in which learners write a mistake."""

    stages: Stages = Stages()  # noqa: RUF009 (a tuple)
    misread: Callable[[Case], Case] = lambda case: case
    miscount: int = 0
    body_is_its_grid: bool = False  # it keeps no queue
    # Games, by their true history, in which a board of exactly N x N is indexed out of range.
    may_crash: Callable[[History], bool] = lambda truth: False

    def play(self, case: Case, most_seconds: int = MAX_SECONDS) -> History:
        collide, last = self.stages.collide, min(most_seconds, MAX_SECONDS)

        def collide_or_cut(game: Game) -> str | None:
            return collide(game) or (CUT if game.second >= last else None)

        return play(self.misread(case), self.stages._replace(collide=collide_or_cut))

    def prints(self, history: History) -> int | None:
        return None if history.ending.kind in (UNDEFINED, CUT) else history.answer + self.miscount


@dataclass(frozen=True)
class Mistake:
    id: str
    title: str
    cause: str
    fix: str
    wrong_code: str
    right_code: str
    example: Case  # small, officially valid, and exposing
    variants: tuple[Variant, ...]  # they differ in rare games; the first is the usual one

    def prints(self, case: Case) -> int | None:
        usual = self.variants[0]
        return usual.prints(usual.play(case))

    def as_json(self, translate: Translate) -> dict[str, str]:
        sentences = {"title": self.title, "cause": self.cause, "fix": self.fix}
        return {"id": self.id} | {name: translate(text) for name, text in sentences.items()}
