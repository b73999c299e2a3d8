"""Boards printed whole: a row on each line, or all the rows on one."""

import re
from collections import Counter
from functools import cache
from itertools import chain, groupby

from webviz.replay.grids import Grid, grid_of

Row = tuple[str, ...]
Board = tuple[Row, ...]

_INNER_LIST = re.compile(r"\[([^\[\]]*)\]")
_SEPARATORS = str.maketrans(dict.fromkeys("[],'\"|", " "))
_MOST_PADDING = 2  # a wall on each side
_FIXED_WIDTHS = range(100, 112)  # an array declared for the largest board
_LONGEST_VALUE = 5  # as in False


def board_dumps(lines: list[str], size: int) -> list[tuple[int, Grid]]:
    """Each board with the number of its first line."""
    boards: list[tuple[int, Board]] = []
    numbers, rows = _rows(lines, size)
    first = 0
    for width, of_width in groupby(map(len, rows)):
        count = len(list(of_width))
        height = width if width and count % width == 0 else size
        for start in range(first, first + count - height + 1, height) if width else ():
            boards.append((numbers[start], tuple(rows[start : start + height])))
        first += count
    # Lines such as "1 0 1", "2 1 1", "3 2 1" are a second and a cell, though as wide as the board.
    if not boards or [row[0] for row in boards[0][1][:3]] in (list("012"), list("123")):
        return []
    # On a small board the snake may cover most cells, but it never does so in 0, False or ".".
    counts = Counter(chain.from_iterable(boards[0][1]))
    blank = max(counts, key=lambda value: (value in ("0", "False", "false", "."), counts[value]))
    grid = cache(lambda board: _numeric(grid_of(board, blank)))  # small boards repeat
    return [(number, grid(board)) for number, board in boards]


def _numeric(grid: Grid) -> Grid:
    values = ((cell, str(value)) for cell, value in grid.cells.items())
    return Grid(grid.blank, {cell: int(v) if v.isdecimal() else v for cell, v in values})


def _rows(lines: list[str], size: int) -> tuple[list[int], list[Row]]:
    """Line numbers, and every line as a board's row, or as an empty one if it cannot be that."""
    widths = {*range(max(size, 2), size + _MOST_PADDING + 1), *_FIXED_WIDTHS}

    @cache  # most rows repeat
    def read(text: str) -> Row:
        if "(" in text or len(text) < min(size, _FIXED_WIDTHS[0]):
            return ()
        row = text.translate(_SEPARATORS).split()
        if len(row) == 1 and len(set(row[0])) <= 4 and not row[0].startswith(("--", "==")):
            row = list(row[0])  # printed with nothing between the cells
        return tuple(row) if len(row) in widths and max(map(len, row)) <= _LONGEST_VALUE else ()

    numbers, rows = [], []
    for number, line in enumerate(lines, start=1):
        for text in _INNER_LIST.findall(line) if line.count("[") > size else (line,):
            numbers.append(number)
            rows.append(read(text))
    return numbers, rows
