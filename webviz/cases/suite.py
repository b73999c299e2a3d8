"""The cases that every solution is checked on. Seeded, so a verdict can be repeated."""

from dataclasses import replace
from functools import cache
from random import Random

from webviz.cases.generating import ring_case, varied_case
from webviz.cases.shrinking import weight
from webviz.engine.case import Case, Turn
from webviz.engine.reading import parse
from webviz.engine.samples import SAMPLES, border_laps
from webviz.mistakes.catalogue import MISTAKES

_GENERATED = 110


def _extremes() -> list[Case]:
    far_corner = tuple((row, column) for row in range(91, 101) for column in range(91, 101))
    return [
        parse("2/0/1/1 L"),
        parse("2/3/1 2/2 1/2 2/3/1 D/2 D/3 D"),
        parse("2/0/1/10000 D"),
        parse("100/0/1/10000 L"),
        parse("100/0/1/99 D"),
        parse("100/3/1 100/100 100/100 1/3/99 D/198 D/297 D"),
        Case(100, far_corner, (Turn(95, "D"), Turn(194, "L"), Turn(10_000, "D"))),
        ring_case(2, 2, 2, range(1, 3), turns=100),
        ring_case(30, 26, 26, range(2, 101), turns=4, lead=1),  # 100 cells bite their own tail
        ring_case(30, 26, 26, range(2, 100), turns=9, lead=1),  # 99 just miss it
        replace(border_laps(), apples=()),
        border_laps(),
    ]


@cache
def suite() -> tuple[Case, ...]:
    """The samples, and then the rest from the shortest game to the longest."""
    random = Random(3190)
    generated = [varied_case(random) for _ in range(_GENERATED)]
    rest = [*(mistake.example for mistake in MISTAKES), *_extremes(), *generated]
    return tuple(dict.fromkeys([*SAMPLES, *sorted(rest, key=weight)]))
