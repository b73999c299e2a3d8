"""What the page of mistakes says about each one."""

from functools import cache
from typing import NamedTuple

from webviz.engine.history import simulate
from webviz.mistakes.catalogue import MISTAKES, catching_samples
from webviz.mistakes.mistake import Mistake


class Overview(NamedTuple):
    mistake: Mistake
    caught_by: list[int]  # the numbers of the samples that expose it
    answer: int  # of its example
    printed: int | None


@cache
def overviews() -> list[Overview]:
    return [
        Overview(
            mistake,
            catching_samples(mistake),
            simulate(mistake.example).answer,
            mistake.prints(mistake.example),
        )
        for mistake in MISTAKES
    ]
