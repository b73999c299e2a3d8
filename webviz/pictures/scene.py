"""What a picture is of, and how it looks."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from PIL import ImageFont

from webviz.engine.history import History
from webviz.engine.messages import Translate
from webviz.replay.value import Replay, replay_of

# As in static/css/base.css.
PALETTE = {
    "page": "#f6f7f5",
    "surface": "#ffffff",
    "ink": "#1c2421",
    "muted": "#5a6560",
    "line": "#dfe4e0",
    "edge": "#87928c",
    "accent": "#0b7a62",
    "accent-soft": "#e0f1eb",
    "danger": "#c0342b",
    "differs": "#b25e00",
}


@cache
def font(size: float) -> ImageFont.FreeTypeFont:
    """Our own, with ASCII and the Korean that pictures say, so that no server needs fonts."""
    return ImageFont.truetype(
        Path(__file__).with_name("font") / "captions.otf", max(1, round(size))
    )


def end_of(game: Replay) -> int:
    """The second in which it ends. Only if it stops after a move is that one among its own."""
    return max(0, game.seconds - game.stops_after_move)


def merely_stops(game: Replay) -> bool:
    return game.ending == "stopped" and not game.fatal_cell


@dataclass(frozen=True)
class Look:
    origin: int = 1  # the number of the first row and column
    numbers: bool = False  # 0, 1 and 2 in place of shapes
    translate: Translate = str


@dataclass(frozen=True)
class Scene:
    truth: History
    replay: Replay | None = None
    secret: bool = False  # a quiz: second 0 only, and no length in the caption
    look: Look = Look()

    @cached_property
    def games(self) -> list[Replay]:
        """One for each board: the true game, and then any wrong one."""
        drawn = [self.replay] if self.replay and self.replay.found else []
        return [replay_of(self.truth), *drawn]

    @cached_property
    def last(self) -> int:
        return 0 if self.secret else max(map(end_of, self.games))

    @property
    def parts_at(self) -> int | None:
        return None if self.secret else self.games[-1].diverges_at

    def clamp(self, second: int | None) -> int:
        """None is the ending."""
        return self.last if second is None else min(max(second, 0), self.last)
