"""From a wrong number to the mistakes that print it, and the second at which each bites."""

from collections.abc import Iterator

from webviz.engine.case import Case
from webviz.engine.history import History, simulate
from webviz.mistakes.catalogue import MISTAKES
from webviz.mistakes.mistake import UNDEFINED, Mistake
from webviz.mistakes.replaying import diverges_at


def _candidates(truth: History, printed: int) -> Iterator[tuple[Mistake, int, History]]:
    """Each mistake's first variant that prints that number, or whose result is undefined."""
    for mistake in MISTAKES if printed != truth.answer else ():
        for index, variant in enumerate(mistake.variants):
            game = variant.play(truth.case, max(truth.answer, printed - variant.miscount) + 1)
            if game.ending.kind == UNDEFINED or variant.prints(game) == printed:
                yield mistake, index, game
                break


def printing(case: Case, printed: int) -> list[str]:
    found = _candidates(simulate(case), printed)
    return [mistake.id for mistake, _, game in found if game.ending.kind != UNDEFINED]


def diagnose(case: Case, printed: int) -> dict[str, object]:
    """`mistakes` print that number here; `undefined` ones could print anything here."""
    truth = simulate(case)
    found: dict[str, list[dict[str, object]]] = {"mistakes": [], "undefined": []}
    for mistake, index, game in _candidates(truth, printed):
        entry = {"id": mistake.id, "diverges_at": diverges_at(truth, mistake, index, game)}
        found["undefined" if game.ending.kind == UNDEFINED else "mistakes"].append(
            {**entry, "variant": index} if index else {**entry}
        )
    return {"answer": truth.answer, **found}
