"""From a wrong number to the mistakes that print it, and the second at which each bites."""

from webviz.engine.case import Case
from webviz.engine.history import simulate
from webviz.mistakes.catalogue import MISTAKES
from webviz.mistakes.mistake import UNDEFINED
from webviz.mistakes.replaying import diverges_at


def diagnose(case: Case, printed: int) -> dict[str, object]:
    """`mistakes` print that number here; `undefined` ones could print anything here."""
    truth = simulate(case)
    found: dict[str, list[dict[str, object]]] = {"mistakes": [], "undefined": []}
    for mistake in MISTAKES if printed != truth.answer else ():
        for index, variant in enumerate(mistake.variants):
            game = variant.play(case, max(truth.answer, printed - variant.miscount) + 1)
            is_undefined = game.ending.kind == UNDEFINED
            if is_undefined or variant.prints(game) == printed:
                entry = {"id": mistake.id, "diverges_at": diverges_at(truth, mistake, index, game)}
                found["undefined" if is_undefined else "mistakes"].append(
                    {**entry, "variant": index} if index else {**entry}
                )
                break
    return {"answer": truth.answer, **found}
