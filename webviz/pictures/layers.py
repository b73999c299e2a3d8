"""A set of cells as time goes on, kept as a mask too, so that a frame costs only what changed."""

from bisect import bisect_right
from operator import attrgetter

from PIL import Image

from webviz.engine.case import Cell
from webviz.replay.value import Stay


class Layer:
    def __init__(self, stays: list[Stay], first: int, span: int) -> None:
        """The mask is `span` cells wide, from row and column `first`."""
        self._arriving = sorted(stays, key=attrgetter("since"))
        self._leaving = sorted(stays, key=attrgetter("until"))
        self._arrived = self._left = 0
        self._first, self._span = first, span
        self._pixels = bytearray(span * span)
        self.counts: dict[Cell, int] = {}  # oldest first

    def move_to(self, second: int) -> None:
        """Seconds must come in rising order."""
        arrived = bisect_right(self._arriving, second, key=attrgetter("since"))
        left = bisect_right(self._leaving, second, key=attrgetter("until"))
        for stays, change in (
            (self._arriving[self._arrived : arrived], 1),
            (self._leaving[self._left : left], -1),
        ):
            for row, column, _, _ in stays:
                self._count(row, column, change)
        self._arrived, self._left = arrived, left

    def _count(self, row: int, column: int, change: int) -> None:
        counts, cell = self.counts, (row, column)
        count = (counts.pop(cell, 0) if change > 0 else counts[cell]) + change
        if count:
            counts[cell] = count
        else:
            del counts[cell]
        down, right = row - self._first, column - self._first
        if 0 <= down < self._span and 0 <= right < self._span:
            self._pixels[down * self._span + right] = 255 if count else 0

    def mask(self) -> Image.Image:
        return Image.frombytes("L", (self._span, self._span), self._pixels)
