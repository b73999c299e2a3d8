"""A set of cells as time goes on, kept as a mask too, so that a frame costs only what changed."""

from bisect import bisect_right
from collections.abc import Iterable
from operator import itemgetter

from PIL import Image

from webviz.engine.case import Cell
from webviz.pictures.view import View


class Layer:
    def __init__(self, stays: Iterable[tuple[int, int, int, int]], view: View) -> None:
        self._stays = sorted(stays, key=itemgetter(2))
        self._until = [stay[3] for stay in self._stays]
        self._leaving = sorted(range(len(self._stays)), key=self._until.__getitem__)
        self._present: set[int] = set()  # indexes of stays
        self._arrived = self._left = 0
        self._side, self._dots = view.dots, view.dots_of(self._stays)
        self._lit = bytearray(self._side**2 + 1)
        self._lit_until = [0] * len(self._lit)

    def __len__(self) -> int:
        return len(self._present)

    def move_to(self, second: int) -> None:
        """Seconds must come in rising order."""
        arriving = range(self._arrived, bisect_right(self._stays, second, key=itemgetter(2)))
        left = bisect_right(self._leaving, second, key=self._until.__getitem__)
        leaving = self._leaving[self._left : left]
        self._arrived, self._left = arriving.stop, left
        self._present.update(arriving)
        self._present.difference_update(leaving)
        dots, until, lit, lit_until = self._dots, self._until, self._lit, self._lit_until
        for index in arriving:
            if until[index] > lit_until[dot := dots[index]]:
                lit[dot], lit_until[dot] = 255, until[index]
        for index in leaving:
            if lit_until[dot := dots[index]] <= second:
                lit[dot] = 0

    def cells(self) -> list[Cell]:
        """Newest first, each once."""
        newest_first = sorted(self._present, reverse=True)
        return list(dict.fromkeys(self._stays[index][:2] for index in newest_first))

    def mask(self) -> Image.Image:
        return Image.frombytes("L", (self._side, self._side), self._lit)
