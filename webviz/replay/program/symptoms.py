"""What went wrong where the games part, in terms of the rules."""

from typing import cast

from webviz.engine.case import START, Cell, Heading
from webviz.engine.history import History
from webviz.engine.rules import STEP, TURNED
from webviz.replay.search import touch
from webviz.replay.value import Finding, Replay, cells_at

_MOST_SECONDS_SEARCHED = 600


def turns_made(truth: History, last_right_second: int) -> set[str]:
    """Each as the headings before and after it, such as "ES"."""
    return {_turn_at(truth, at) for at, _ in truth.case.turns if at < last_right_second}


def _turn_at(truth: History, second: int) -> str:
    return truth.headings[second - 1 : second + 1]


def symptom_of(truth: History, replay: Replay, made: set[str]) -> str | None:
    """`made` has the turns that the program was seen to get right in other games."""
    second, parting = replay.diverges_at, replay.parting
    if second is None or parting is None:
        return None
    if parting.code in ("ends_crashed", "ends_endless", "printed"):
        return {"ends_crashed": "crash", "ends_endless": "endless", "printed": "count"}[
            parting.code
        ]
    if second == 0:
        return "start"
    if parting.code == "head":
        return _of_the_head(truth, replay, second)
    if parting.code in ("length", "cells"):
        return _of_the_body(truth, replay, second)
    if parting.code == "goes_on_past_wall":
        return _of_going_on(truth, replay, second) or "through_wall"
    if parting.code == "goes_on_past_body":
        return _of_going_on(truth, replay, second) or _of_passing_through(truth, replay, second)
    return _of_stopping(truth, replay, second, made | turns_made(truth, second - 1))


def _step(a: Cell, b: Cell) -> Cell:
    return b[0] - a[0], b[1] - a[1]


def _of_the_head(truth: History, replay: Replay, second: int) -> str:
    before, head = truth.head(second - 1), replay.heads[second : second + 1]
    is_left_behind = head and head[0] in truth[second - 1].body and replay.found == "body"
    if is_left_behind and truth.lengths[second - 1] > 1:
        return "bad_tail"
    if not head or not head[0] or not touch(before, head[0]) or second == 1:
        if head and head[0] and touch(before, head[0]):
            return "turns_early" if _is_early(truth, second, head[0]) else "starts_astray"
        return "jumps" if head and head[0] not in (None, before) else "bad_move"
    turns = dict(truth.case.turns)
    if second - 1 not in turns:
        return "turns_early" if _is_early(truth, second, head[0]) else "turns_unasked"
    if _step(before, head[0]) != _step(truth.head(second - 2), before):
        return "turns_wrong_way"
    return "misses_first_turn" if second - 1 == min(turns) else "misses_turn"


def _is_early(truth: History, second: int, head: Cell) -> bool:
    """The head went the way that the snake faces only after this second."""
    side, facing = dict(truth.case.turns).get(second), cast(Heading, truth.headings[second - 1])
    return side is not None and _step(truth.head(second - 1), head) == STEP[TURNED[side][facing]]


def _of_the_body(truth: History, replay: Replay, second: int) -> str:
    extra = len(cells_at(replay.body, second)) - truth.lengths[second]
    head, ate = truth.head(second), truth.lengths[second] > truth.lengths[second - 1]
    if extra > 0:
        return "eats_twice" if truth.eaten_at.get(head, second) < second else "keeps_tail"
    return "misses_apple" if extra < 0 and ate else "bad_tail"


def _of_going_on(truth: History, replay: Replay, second: int) -> str | None:
    """It may live on only because its head went elsewhere."""
    head = replay.heads[second]
    return _of_the_head(truth, replay, second) if head and head != truth.ending.cell else None


def _of_passing_through(truth: History, replay: Replay, second: int) -> str:
    fatal = truth.ending.cell
    if replay.marked is not None and fatal not in cells_at(replay.marked, second - 1):
        is_start = fatal == START and START not in cells_at(replay.marked, 0)
        return "start_unmarked" if is_start else "body_unmarked"
    return "through_tail" if fatal == truth[second - 1].body[-1] else "through_body"


def _of_stopping(truth: History, replay: Replay, second: int, made: set[str]) -> str:
    head, turns = truth.head(second), dict(truth.case.turns)
    last_seen = second - 2 if second - 1 in replay.unseen else second - 1
    if replay.marked is not None and head in cells_at(replay.marked, last_seen):
        return "stale_mark"
    if second - 1 in turns and _turn_at(truth, second - 1) not in made:
        return "stops_after_turn"
    if second == 1:
        return "stops_at_once"
    before = truth.head(second - 1)
    moved_along = 0 if head[0] != before[0] else 1
    return "stops_at_edge" if head[moved_along] in (1, truth.case.size) else "stops_early"


def grid_disagreement(replay: Replay, names: dict[str, str]) -> Finding | None:
    """The first cell on which a program's queue and its own board disagree."""
    for second in range(
        min(replay.seconds, _MOST_SECONDS_SEARCHED) if replay.marked is not None else 0
    ):
        queued, marked = (
            set(cells_at(replay.body, second)),
            set(cells_at(replay.marked or [], second)),
        )
        if queued != marked and second not in replay.unseen:
            code = "grid_lacks" if queued - marked else "grid_keeps"
            cell = min(queued - marked or marked - queued)
            return Finding(code, {**names, "second": second, "cell": cell})
    return None
