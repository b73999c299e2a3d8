"""A set of cells as time goes on, kept as a mask too, so that a frame costs only what changed."""

from bisect import bisect_right
from collections.abc import Iterable
from operator import itemgetter

from PIL import Image

from webviz.engine.case import Cell
from webviz.pictures.view import View
from webviz.replay.stays import SINCE, UNTIL


def _unlit(view: View) -> bytearray:
    return bytearray(2 * view.dots**2 + 1)  # with room for the dots that are out of view


class Trail:
    """The cells that the head has been on."""

    def __init__(self, heads: list[Cell | None], view: View) -> None:
        self._heads, self._view, self._lit = heads, view, _unlit(view)
        self._seconds = 0

    def move_to(self, second: int) -> None:
        """Seconds must come in rising order."""
        lit = self._lit
        for dot in self._view.dots_of(filter(None, self._heads[self._seconds : second + 1])):
            lit[dot] = 255
        self._seconds = second + 1

    def mask(self) -> Image.Image:
        return Image.frombytes("L", (self._view.dots, self._view.dots), self._lit)


class Layer:
    def __init__(self, stays: Iterable[tuple[int, int, int, int]], view: View) -> None:
        self._stays, self._view = sorted(stays, key=itemgetter(SINCE)), view
        self._until = list(map(itemgetter(UNTIL), self._stays))
        self._leaving = sorted(range(len(self._stays)), key=self._until.__getitem__)
        self._present: dict[int, int] = {}  # the index of each stay that holds, and its dot
        self._arrived = self._left = 0
        self._lit = _unlit(view)
        self._lit_until = [0] * len(self._lit)

    def __len__(self) -> int:
        return len(self._present)

    def move_to(self, second: int) -> None:
        """Seconds must come in rising order. Stays that came and went in between are skipped."""
        present, until, lit, lit_until = self._present, self._until, self._lit, self._lit_until
        left = bisect_right(self._leaving, second, key=until.__getitem__)
        for index in self._leaving[self._left : left]:
            if index in present and lit_until[dot := present.pop(index)] <= second:
                lit[dot] = 0
        arrived = bisect_right(self._stays, second, key=itemgetter(SINCE))
        staying = [index for index in range(self._arrived, arrived) if until[index] > second]
        dots = self._view.dots_of(map(self._stays.__getitem__, staying))
        for index, dot in zip(staying, dots, strict=True):
            present[index] = dot
            if until[index] > lit_until[dot]:
                lit[dot], lit_until[dot] = 255, until[index]
        self._arrived, self._left = arrived, left

    def cells(self) -> list[Cell]:
        """Newest first, each once."""
        newest_first = reversed(self._present)
        return list(dict.fromkeys(self._stays[index][:2] for index in newest_first))

    def mask(self) -> Image.Image:
        return Image.frombytes("L", (self._view.dots, self._view.dots), self._lit)
