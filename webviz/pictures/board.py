"""One second of a game, drawn in the page's light look.

Only digits and ASCII are drawn, in the font that Pillow carries, so no server needs fonts.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from webviz.engine.case import Cell
from webviz.engine.history import History
from webviz.engine.rules import STEP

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
}
_OVERSAMPLE = 2  # Pillow does not smooth edges, so draw large and reduce
_FORWARD = {str(heading): step for heading, step in STEP.items()}

Place = tuple[float, float]  # row and column, between cells too


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


class _Path:
    """The seconds at which a snake changes direction, so that a body costs only its corners."""

    def __init__(self, history: History) -> None:
        self.history = history
        rows, columns = history.rows, history.columns
        self.bends = [
            t
            for t in range(1, history.answer - 1)
            if rows[t - 1] != rows[t + 1] and columns[t - 1] != columns[t + 1]
        ]

    def corners(self, first: int, last: int) -> list[Cell]:
        between = self.bends[bisect_right(self.bends, first) : bisect_left(self.bends, last)]
        return [self.history.head(second) for second in (first, *between, last)]

    def span(self, second: int) -> tuple[int, int]:
        """The seconds at which the head was on the tail's cell and on its own."""
        shown = min(second, self.history.answer - 1)
        return shown + 1 - self.history.lengths[shown], shown


class BoardPainter:
    """Draws seconds in rising order, keeping what does not change between them."""

    def __init__(self, history: History, pixels: int, ghost: History | None = None) -> None:
        self._snake = _Path(history)
        self._ghost = _Path(ghost) if ghost else None
        self._size = history.case.size
        self._pixels = pixels * _OVERSAMPLE
        self._margin = self._pixels * 0.065
        span = max(self._size, *ghost.rows, *ghost.columns) if ghost else self._size
        self._cell = (self._pixels * 0.965 - self._margin) / span
        self._ground = self._draw_grid()
        self._trail_end = 0

    def paint(self, second: int) -> Image.Image:
        history = self._snake.history
        tail, now = self._snake.span(second)
        trail = self._snake.corners(self._trail_end, now)
        self._line(ImageDraw.Draw(self._ground), trail, "accent-soft", 0.3 if now else 0)
        self._trail_end = now
        image = self._ground.copy()
        pen = ImageDraw.Draw(image)
        self._draw_turns(pen, second)
        self._draw_apples(pen, now)
        self._draw_snake(pen, tail, now)
        if self._ghost:
            self._draw_ghost(pen, self._ghost, second)
        if second >= history.answer:
            self._draw_crash(pen, history, "danger")
        return image.reduce(_OVERSAMPLE)

    def _at(self, place: Place) -> tuple[float, float]:
        return self._margin + (place[1] - 0.5) * self._cell, self._margin + (
            place[0] - 0.5
        ) * self._cell

    def _dot(self, pen: ImageDraw.ImageDraw, place: Place, colour: str, radius: float) -> None:
        pen.circle(self._at(place), max(2.0, radius * self._cell), PALETTE[colour])

    def _line(
        self, pen: ImageDraw.ImageDraw, places: Iterable[Place], colour: str, width: float
    ) -> None:
        if not width:
            return
        places = list(places)
        pen.line([self._at(p) for p in places], PALETTE[colour], max(3, round(width * self._cell)))
        for place in set(places) if width * self._cell > 4 else ():
            self._dot(pen, place, colour, width / 2 - 0.5 / self._cell)

    def _draw_grid(self) -> Image.Image:
        image = Image.new("RGB", (self._pixels, self._pixels), PALETTE["page"])
        pen = ImageDraw.Draw(image)
        (near, _), (far, _) = self._at((0.5, 0.5)), self._at((0.5, self._size + 0.5))
        pen.rectangle((near, near, far, far), PALETTE["surface"])
        every = next(step for step in (1, 10, 100, 1000) if step * self._cell >= 10)
        for line in range(every, self._size, every):
            offset = near + line * self._cell
            pen.line((near, offset, far, offset), PALETTE["line"], _OVERSAMPLE)
            pen.line((offset, near, offset, far), PALETTE["line"], _OVERSAMPLE)
        pen.rectangle((near, near, far, far), outline=PALETTE["edge"], width=2 * _OVERSAMPLE)
        digits = font(round(self._pixels * 0.026))
        room = self._pixels * (0.02 + 0.015 * len(str(self._size)))
        every = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200) if step * self._cell >= room)
        for index in range(every, self._size + 1, every):
            middle = self._at((index, index))[0]
            for spot in ((middle, near / 2), (near / 2, middle)):
                pen.text(spot, str(index), PALETTE["muted"], digits, anchor="mm")
        return image

    def _draw_turns(self, pen: ImageDraw.ImageDraw, second: int) -> None:
        """Only those made so far: later ones would give a quiz's path away."""
        if self._cell < 36:
            return
        history = self._snake.history
        made = (
            turn for turn in history.case.turns if turn.second <= min(second, history.answer - 1)
        )
        letters = font(round(min(self._cell * 0.24, self._pixels * 0.024)))
        for (row, column), side in {history.head(t): side for t, side in made}.items():
            pen.text(self._at((row - 0.47, column - 0.45)), side, PALETTE["muted"], letters)

    def _draw_apples(self, pen: ImageDraw.ImageDraw, now: int) -> None:
        history = self._snake.history
        for row, column in history.case.apples:
            if history.eaten_at.get((row, column), math.inf) > now:
                self._dot(pen, (row + 0.02, column), "danger", 0.24)
                if self._cell >= 32:
                    self._line(
                        pen, [(row - 0.17, column), (row - 0.31, column + 0.07)], "muted", 0.05
                    )

    def _draw_snake(self, pen: ImageDraw.ImageDraw, tail: int, now: int) -> None:
        history = self._snake.history
        if tail < now:
            self._line(pen, self._snake.corners(tail + 1, now), "accent", 0.56)
            base, tip = history.head(tail + 1), history.head(tail)
            outline = (
                (0, -0.28),
                (0.7, -0.23),
                (1.1, -0.14),
                (1.42, 0),
                (1.1, 0.14),
                (0.7, 0.23),
                (0, 0.28),
            )
            toward = (tip[0] - base[0], tip[1] - base[1])
            pen.polygon([self._at(_offset(base, toward, *p)) for p in outline], PALETTE["accent"])
        for second in range(tail, now) if self._cell >= 24 and now - tail < 400 else ():
            self._dot(pen, history.head(second), "surface", 0.05)
        head, scale = history.head(now), max(1.0, self._pixels * 0.02 / self._cell)
        forward = _FORWARD[history.headings[now]]
        toward_nose = (forward[0] * scale, forward[1] * scale)
        self._dot(pen, _offset(head, toward_nose, -0.04, 0), "accent", 0.38 * scale)
        nose = ((0.12, -0.34), (0.33, -0.2), (0.5, 0), (0.33, 0.2), (0.12, 0.34))
        pen.polygon([self._at(_offset(head, toward_nose, *p)) for p in nose], PALETTE["accent"])
        for side in (-0.16, 0.16):
            self._dot(pen, _offset(head, toward_nose, 0.1, side), "surface", 0.08 * scale)

    def _draw_ghost(self, pen: ImageDraw.ImageDraw, ghost: _Path, second: int) -> None:
        places = [(row + 0.24, column + 0.24) for row, column in ghost.corners(*ghost.span(second))]
        self._line(pen, places, "surface", 0.13)
        self._line(pen, places, "ink", 0.05)
        self._dot(pen, places[-1], "ink", 0.2)
        self._dot(pen, places[-1], "surface", 0.15)
        if second >= ghost.history.answer:
            self._draw_crash(pen, ghost.history, "ink")

    def _draw_crash(self, pen: ImageDraw.ImageDraw, history: History, colour: str) -> None:
        head, (row, column) = history.head(history.answer - 1), history.ending.cell
        if history.ending.kind == "body":
            box = (self._at((row - 0.5, column - 0.5)), self._at((row + 0.5, column + 0.5)))
            pen.rectangle(box, outline=PALETTE[colour], width=2 * _OVERSAMPLE)
        x, y = self._at(((head[0] + row) / 2, (head[1] + column) / 2))
        radius = self._pixels * 0.02
        pen.circle((x, y), radius, PALETTE[colour])
        for arm in (radius * 0.42, -radius * 0.42):
            ends = (x - arm, y - abs(arm), x + arm, y + abs(arm))
            pen.line(ends, PALETTE["surface"], round(radius / 4))


def _offset(origin: Place, toward: Place, along: float, across: float) -> Place:
    down, right = toward
    return origin[0] + down * along + right * across, origin[1] + right * along - down * across
