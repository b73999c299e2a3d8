"""A known mistake's game as a replay."""

from collections.abc import Callable
from dataclasses import replace

from webviz.engine.case import START, Cell
from webviz.engine.history import History
from webviz.engine.messages import Translate
from webviz.engine.rules import Game
from webviz.engine.serializing import game_json
from webviz.mistakes.mistake import STOPPED, Mistake, Variant
from webviz.replay.parting import compared
from webviz.replay.stays import StayRecorder
from webviz.replay.value import MOST_EXTRA_SECONDS, Replay, Stay, replay_of


def _stopping_after_the_move(collide: Callable[[Game], str | None]) -> Callable[[Game], str | None]:
    """The loop can only end a game before a move is complete, so a stop is put off by a second."""
    has_stopped = False

    def collide_or_stop(game: Game) -> str | None:
        nonlocal has_stopped
        if has_stopped:
            return STOPPED
        kind = collide(game)
        has_stopped = kind == STOPPED
        return None if has_stopped else kind

    return collide_or_stop


class _Onlooker:
    """Notes the grid and the apples, of which a second can only change the snake's two ends."""

    def __init__(self, variant: Variant) -> None:
        self._collide = _stopping_after_the_move(variant.stages.collide)
        self._ends: tuple[Cell, ...] = (START,)
        self._marks: list[tuple[int, int, int, int]] = []
        self._open: dict[Cell, int] = {}  # the marks that still hold, as indexes
        self._apples_left = 0
        self.apples = StayRecorder()

    def collide(self, game: Game) -> str | None:
        second = game.second - 1  # the head has advanced, but the rest still shows the last second
        if not second:
            self.apples.see(0, sorted(game.apples))
        if len(game.apples) != self._apples_left:
            self._apples_left = len(game.apples)
            for cell in self._ends:
                self.apples.note(second, cell, cell in game.apples)
        marks, still_open = self._marks, self._open
        for cell in self._ends:
            if cell not in game.occupied:
                if cell in still_open:
                    row, column, since, _ = marks[index := still_open.pop(cell)]
                    marks[index] = (row, column, since, second)
            elif cell not in still_open:
                still_open[cell] = len(marks)
                marks.append((cell[0], cell[1], second, second))
        self._ends = (game.body[-1], game.head)
        return self._collide(game)

    def marked(self, replay: Replay) -> list[Stay] | None:
        """None if the grid always holds just the queue."""
        for index in self._open.values():
            self._marks[index] = (*self._marks[index][:3], replay.seconds)
        return None if self._marks == replay.body else list(map(Stay._make, self._marks))


def mistake_replay(truth: History, mistake: Mistake, variant: int = 0) -> Replay:
    chosen = mistake.variants[variant]
    onlooker = _Onlooker(chosen)
    watched = replace(chosen, stages=chosen.stages._replace(collide=onlooker.collide))
    game = watched.play(truth.case, truth.answer + MOST_EXTRA_SECONDS)
    replay = replay_of(game)
    stops = game.ending.kind == STOPPED
    printed = chosen.prints(game)
    replay = replace(
        replay,
        printed=printed - 1 if printed and stops else printed,
        stops_after_move=stops,
        marked=onlooker.marked(replay),
        apples=onlooker.apples.stays(game.answer),
        mistake=mistake.id,
        variant=variant,
    )
    if chosen.body_is_its_grid:
        replay = replace(replay, body=replay.marked or replay.body, marked=None)
    return compared(truth, replay)


def diverges_at(truth: History, mistake: Mistake, variant: int, game: History) -> int | None:
    """`game` is that variant's, already played."""
    chosen = mistake.variants[variant]
    if chosen.body_is_its_grid:
        return mistake_replay(truth, mistake, variant).diverges_at
    return compared(truth, replace(replay_of(game), printed=chosen.prints(game))).diverges_at


def mistaken_game_json(truth: History, mistake: Mistake, translate: Translate) -> dict[str, object]:
    """The form in which `/api/simulate` gives a mistake's game."""
    usual = mistake.variants[0]
    game = usual.play(truth.case)
    return game_json(game, translate) | {
        "answer": usual.prints(game),
        "size": truth.case.size,
        "mistake": mistake.as_json(translate),
        "diverges_at": diverges_at(truth, mistake, 0, game),
    }
