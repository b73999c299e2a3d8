"""The cases that a fix must pass, each with its true answer."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

from webviz.cases.generating import ENDINGS, ring_case, steered_case, varied_case
from webviz.cases.suite import suite
from webviz.engine.case import OFFICIAL_COUNT, OFFICIAL_TURN_SECOND, START, Case, Turn
from webviz.engine.history import simulate

_SEED = 31_900  # not the suite's: an edit chosen to pass the suite has not seen these


@dataclass(frozen=True, eq=False)
class Exam:
    case: Case
    text: str
    answer: int


def exam(case: Case) -> Exam:
    return Exam(case, case.text(), simulate(case).answer)


@cache
def suite_exams() -> tuple[Exam, ...]:
    """The shortest first."""
    return tuple(sorted(map(exam, suite()), key=lambda each: each.answer))


@cache
def fresh_exams() -> tuple[Exam, ...]:
    random = Random(_SEED)
    cases = [
        *(_careless_case(random) for _ in range(400)),
        *(steered_case(random, "small", random.choice(ENDINGS)) for _ in range(400)),
        *(varied_case(random) for _ in range(200)),
        *(_with_late_turn(random, varied_case(random)) for _ in range(40)),
        *(ring_case(size, size, size, range(1, 4), turns) for size in (9, 100) for turns in (3, 4)),
    ]
    return tuple(sorted(map(exam, dict.fromkeys(cases)), key=lambda each: each.answer))


def _careless_case(random: Random) -> Case:
    """Steered cases live long and turn often; these die early, or run straight for long."""
    size = random.randint(2, random.choice((4, 8, 16)))
    cells = [(row, column) for row in range(1, size + 1) for column in range(1, size + 1)]
    cells.remove(START)
    apples = random.sample(cells, random.randint(0, min(len(cells), 30)))
    seconds = sorted(random.sample(range(1, 3 * size), random.randint(1, 5)))
    turns = (Turn(second, random.choice(("L", "D", "D"))) for second in seconds)
    return Case(size, tuple(apples), tuple(turns))


def _with_late_turn(random: Random, case: Case) -> Case:
    turns = case.turns[: OFFICIAL_COUNT - 1]
    second = random.choice((OFFICIAL_TURN_SECOND, random.randint(5000, OFFICIAL_TURN_SECOND)))
    return replace(case, turns=(*turns, Turn(second, random.choice(("L", "D")))))
