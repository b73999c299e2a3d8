"""How each known mistake plays: one step replaced, or the case misread."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate

from webviz.engine import rules
from webviz.engine.case import START, Case, Turn
from webviz.engine.history import History, Stages, play
from webviz.engine.rules import Game

STOPPED = "stopped"  # the program quits, with nothing hit
UNDEFINED = "undefined"  # the program has indexed outside an array


@dataclass(frozen=True)
class Model:
    stages: Stages = Stages()  # noqa: RUF009 (a tuple)
    misread: Callable[[Case], Case] = lambda case: case
    miscount: int = 0
    # Games, by their true history, in which a board of exactly N x N is indexed out of range.
    may_crash: Callable[[History], bool] = lambda truth: False

    def play(self, case: Case) -> History:
        return play(self.misread(case), self.stages)

    def prints(self, history: History) -> int | None:
        return None if history.ending.kind == UNDEFINED else history.answer + self.miscount


def _collide_except_on_the_start(game: Game) -> str | None:
    never_left_the_start = len(game.body) == game.second
    return None if game.head == START and never_left_the_start else rules.collide(game)


def _feed_marking_the_head_first(game: Game) -> None:
    tail = game.body[-1]
    rules.feed(game)
    if tail == game.head:  # clearing the tail's cell wipes the mark just made
        game.occupied.discard(tail)


def _feed_leaving_the_apple(game: Game) -> None:
    on_apple = game.head in game.apples
    rules.feed(game)
    if on_apple:
        game.apples.add(game.head)


def _feed_leaving_the_apple_under_the_body(game: Game) -> None:
    """One grid for both: an eaten apple's cell stays an apple until the tail clears it."""
    if game.head in game.apples:
        game.body.appendleft(game.head)
    else:
        game.apples.discard(game.body[-1])
        rules.feed(game)


def _collide_after_a_negative_index(game: Game) -> str | None:
    # East is index 0, clockwise, so only a left turn from east to north goes below it.
    if game.heading == "N" and game.turns.get(game.second - 1) == "L":
        return UNDEFINED
    return rules.collide(game)


def _collide_with_the_tail_gone(game: Game) -> str | None:
    return None if game.head == game.body[-1] else rules.collide(game)


def _collide_with_walls_only(game: Game) -> str | None:
    return rules.WALL if rules.collide(game) == rules.WALL else None


def _feed_never_freeing_the_tail(game: Game) -> None:
    game.body.appendleft(game.head)
    game.occupied.add(game.head)


def _collide_or_run_out_of_turns(game: Game) -> str | None:
    last_turn = next(reversed(game.turns), 0)
    return rules.collide(game) or (STOPPED if game.second >= last_turn else None)


def _turn_then_advance(game: Game) -> None:
    rules.turn(game)
    rules.advance(game)


def _swap_rows_and_columns(case: Case) -> Case:
    return replace(case, apples=tuple((column, row) for row, column in case.apples))


def _shift_apples(case: Case) -> Case:
    return replace(case, apples=tuple((row + 1, column + 1) for row, column in case.apples))


def _add_up_times(case: Case) -> Case:
    seconds = accumulate(turn.second for turn in case.turns)
    return replace(case, turns=tuple(map(Turn, seconds, (turn.side for turn in case.turns))))


def _delay_turns(case: Case) -> Case:
    return replace(case, turns=tuple(Turn(second + 1, side) for second, side in case.turns))


def _swap_sides(case: Case) -> Case:
    swapped = (Turn(second, "L" if side == "D" else "D") for second, side in case.turns)
    return replace(case, turns=tuple(swapped))


def _has_apple_on_far_edge(truth: History) -> bool:
    return any(truth.case.size in apple for apple in truth.case.apples)


def _ends_on_far_wall(truth: History) -> bool:
    return max(truth.ending.cell) > truth.case.size


# The first model of each is the one drawn as a ghost. Any others are the same mistake as
# learners also write it; they differ in rare games, and only the checker needs them.
MODELS: dict[str, tuple[Model, ...]] = {
    "start-not-marked": (
        Model(Stages(collide=_collide_except_on_the_start)),
        Model(Stages(collide=_collide_except_on_the_start, feed=_feed_marking_the_head_first)),
    ),
    "apple-not-removed": (
        Model(Stages(feed=_feed_leaving_the_apple)),
        Model(Stages(feed=_feed_leaving_the_apple_under_the_body)),
    ),
    "negative-modulo": (Model(Stages(collide=_collide_after_a_negative_index)),),
    "tail-moves-first": (
        Model(Stages(collide=_collide_with_the_tail_gone)),
        Model(Stages(collide=_collide_with_the_tail_gone, feed=_feed_marking_the_head_first)),
    ),
    "no-body-check": (Model(Stages(collide=_collide_with_walls_only)),),
    "row-column-swapped": (Model(misread=_swap_rows_and_columns),),
    "apples-off-by-one": (Model(misread=_shift_apples, may_crash=_has_apple_on_far_edge),),
    "tail-never-freed": (Model(Stages(feed=_feed_never_freeing_the_tail)),),
    "stops-after-last-turn": (Model(Stages(collide=_collide_or_run_out_of_turns)),),
    "times-as-durations": (Model(misread=_add_up_times),),
    "turn-before-move": (Model(Stages(advance=_turn_then_advance, turn=lambda game: None)),),
    "turn-one-late": (Model(misread=_delay_turns),),
    "left-right-swapped": (Model(misread=_swap_sides),),
    "wall-too-far": (
        Model(misread=lambda case: replace(case, size=case.size + 1), may_crash=_ends_on_far_wall),
    ),
    "wall-too-near": (Model(misread=lambda case: replace(case, size=case.size - 1)),),
    "last-second-not-counted": (Model(miscount=-1),),
}
