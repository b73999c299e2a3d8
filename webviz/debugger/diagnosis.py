"""From a wrong number to the mistakes that print it, and the second at which each bites."""

from collections.abc import Iterable, Sequence
from functools import cache
from random import Random

from webviz.debugger.catalogue import MISTAKES, Mistake
from webviz.debugger.generating import ENDINGS, steered_case
from webviz.debugger.shrinking import shrink, weight
from webviz.engine.case import Case
from webviz.engine.history import History, simulate
from webviz.engine.messages import InputError, Translate
from webviz.engine.serializing import game_json


def diverges_at(truth: History, ghost: History, printed: int | None) -> int | None:
    """The first second at which the snakes are on different cells, or only one has ended."""
    steps = (zip(game.rows, game.columns, game.lengths, strict=True) for game in (truth, ghost))
    for second, (true_step, ghost_step) in enumerate(zip(*steps, strict=False)):
        if true_step != ghost_step:
            return second
    if (truth.answer, truth.answer, truth.ending.cell) == (
        ghost.answer,
        printed,
        ghost.ending.cell,
    ):
        return None
    return min(truth.answer, ghost.answer)


def mistaken_game_json(truth: History, mistake: Mistake, translate: Translate) -> dict[str, object]:
    ghost = mistake.model.play(truth.case)
    printed = mistake.model.prints(ghost)
    return game_json(ghost, translate) | {
        "answer": printed,
        "size": truth.case.size,
        "mistake": mistake.as_json(translate),
        "diverges_at": diverges_at(truth, ghost, printed),
    }


def diagnose(case: Case, printed: int) -> dict[str, object]:
    """`mistakes` print that number here; `undefined` ones could print anything here."""
    truth = simulate(case)
    found: dict[str, list[dict[str, object]]] = {"mistakes": [], "undefined": []}
    for mistake in MISTAKES if printed != truth.answer else ():
        try:
            ghost = mistake.model.play(case)
        except InputError:  # that program's game outlasts our limit
            continue
        output = mistake.model.prints(ghost)
        if output in (printed, None):
            entry: dict[str, object] = {
                "id": mistake.id,
                "diverges_at": diverges_at(truth, ghost, output),
            }
            found["undefined" if output is None else "mistakes"].append(entry)
    return {"answer": truth.answer, **found}


@cache
def _small_cases() -> list[Case]:
    random = Random(3190)
    steered = [steered_case(random, "small", ending) for ending in ENDINGS * 150]
    return sorted([*(mistake.example for mistake in MISTAKES), *steered], key=weight)


def separating_case(mistakes: Sequence[Mistake]) -> Case:
    """A small case on which the mistakes print as many different numbers as can be found."""

    def spread(case: Case) -> tuple[int, int]:
        outputs = [mistake.prints(case) for mistake in mistakes]
        if None in outputs:
            return 0, 0
        # Second, prefer a case on which none is right by luck: it can also rule them all out.
        return len(set(outputs)), len({*outputs, simulate(case).answer})

    best = max(_small_cases(), key=spread)
    wanted = spread(best)

    def first_as_good(candidates: Iterable[Case]) -> Case | None:
        return next((case for case in candidates if spread(case) >= wanted), None)

    return shrink(best, first_as_good)
