"""Which cells a board's picture shows, and where each one falls."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from operator import itemgetter

from webviz.engine.case import Cell
from webviz.pictures.scene import Scene

Place = tuple[float, float]  # row and column, between cells too

_FEWEST_CELLS = 5  # a smaller board is not blown up to fill the picture
_MOST_BEYOND = 2  # cells shown past a wall
_DETAILED_CELL = 12  # pixels; smaller cells are plain squares
_LETTERED_CELL = 36  # oversampled pixels; a smaller cell has no room for a turn's letter
_BOARD, _MIDDLE = 0.9, 0.515  # of the picture's side; the rest is for the axes


class View:
    def __init__(self, scene: Scene, pixels: int) -> None:
        self.size = scene.truth.case.size
        reached = [1, self.size, *_reach(scene)]
        self.first = max(1 - _MOST_BEYOND, min(reached))
        self.span = min(self.size + _MOST_BEYOND, max(reached)) - self.first + 1
        self.is_detailed = _BOARD * pixels / self.span >= _DETAILED_CELL
        # Pillow does not smooth edges, so shapes are drawn large and reduced.
        self.oversample = 2 if self.is_detailed else 1
        self.pixels = pixels * self.oversample
        self.cell = _BOARD * self.pixels / max(self.span, _FEWEST_CELLS)
        self.is_lettered = self.cell >= _LETTERED_CELL
        self.corner = self.pixels * _MIDDLE - self.cell * self.span / 2
        # A mask has a dot for each cell, or for several, so that none falls between the pixels.
        self.dots = min(self.span, round(self.span * self.cell))
        self._down, self._across = self._steps(self.dots), self._steps(1)
        self.at = cache(self._at)  # every frame asks for the same places

    def _at(self, place: Place) -> tuple[float, float]:
        row, column = (min(max(at - self.first, -3), self.span + 2) + 0.5 for at in place)
        return self.corner + column * self.cell, self.corner + row * self.cell

    def box(self, place: Place, half: float) -> tuple[float, float, float, float]:
        (x, y), reach = self.at(place), half * self.cell
        return x - reach, y - reach, x + reach, y + reach

    def shown(self, cells: Iterable[Cell]) -> list[Cell]:
        return [c for c in cells if self.first <= min(c) and max(c) < self.first + self.span]

    def dots_of(self, cells: Iterable[Sequence[int]]) -> list[int]:
        """The place of each in a mask. Those out of view come after its end."""
        down, across = self._down, self._across
        return [down[cell[0]] + across[cell[1]] for cell in cells]

    def _steps(self, width: int) -> defaultdict[int, int]:
        """How far into a mask each row or column lies, if one dot is `width` further on."""
        steps = {
            self.first + step: step * self.dots // self.span * width for step in range(self.span)
        }
        return defaultdict(lambda: self.dots**2, steps)


def _reach(scene: Scene) -> Iterable[int]:
    """Rows and columns that a wrong snake strays to, or on which the two games part."""
    for wrong in scene.games[1:]:
        for axis in (0, 1):
            yield from set(map(itemgetter(axis), wrong.body))
        endings = {game.fatal_cell for game in scene.games if game.seconds == wrong.diverges_at}
        if len(endings) > 1 or wrong.seconds != scene.truth.answer:
            yield from (at for cell in endings if cell for at in cell)
