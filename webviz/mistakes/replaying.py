"""A known mistake's game as a replay."""

from dataclasses import replace

from webviz.engine.case import START, Cell
from webviz.engine.history import History
from webviz.engine.messages import Translate
from webviz.engine.rules import Game
from webviz.engine.serializing import game_json
from webviz.mistakes.mistake import Mistake, Variant
from webviz.replay.parting import compared
from webviz.replay.stays import StayRecorder
from webviz.replay.value import MOST_EXTRA_SECONDS, Replay, replay_of


class _Onlooker:
    """Notes the grid and the apples, of which a second can only change the snake's two ends."""

    def __init__(self, variant: Variant) -> None:
        self._collide = variant.stages.collide
        self._ends: tuple[Cell, ...] = (START,)
        self.marked, self.apples = StayRecorder(), StayRecorder()

    def collide(self, game: Game) -> str | None:
        if game.second == 1:
            self.apples.see(0, sorted(game.apples))
        for cell in self._ends:  # the head has advanced, but these still show the last second
            self.marked.note(game.second - 1, cell, cell in game.occupied)
            self.apples.note(game.second - 1, cell, cell in game.apples)
        self._ends = (game.body[-1], game.head)
        return self._collide(game)


def mistake_replay(truth: History, mistake: Mistake, variant: int = 0) -> Replay:
    chosen = mistake.variants[variant]
    onlooker = _Onlooker(chosen)
    watched = replace(chosen, stages=chosen.stages._replace(collide=onlooker.collide))
    game = watched.play(truth.case, truth.answer + MOST_EXTRA_SECONDS)
    replay, marked = replay_of(game), onlooker.marked.stays(game.answer)
    replay = replace(
        replay,
        printed=chosen.prints(game),
        marked=None if marked == replay.body else marked,
        apples=onlooker.apples.stays(game.answer),
        mistake=mistake.id,
        variant=variant,
    )
    if chosen.body_is_its_grid:
        replay = replace(replay, body=marked, marked=None)
    return compared(truth, replay)


def diverges_at(truth: History, variant: Variant, game: History) -> int | None:
    return compared(truth, replace(replay_of(game), printed=variant.prints(game))).diverges_at


def mistaken_game_json(truth: History, mistake: Mistake, translate: Translate) -> dict[str, object]:
    """The form in which `/api/simulate` gives a mistake's game."""
    usual = mistake.variants[0]
    game = usual.play(truth.case)
    return game_json(game, translate) | {
        "answer": usual.prints(game),
        "size": truth.case.size,
        "mistake": mistake.as_json(translate),
        "diverges_at": diverges_at(truth, usual, game),
    }
