"""The variables of a program that could hold the snake, alone or together."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, pairwise, permutations, product
from typing import Any

from webviz.replay.grids import Grid, GridRule, grid_rules
from webviz.replay.program.shapes import Path, blank_of, cell_in, cells_in, grid_in, paths
from webviz.replay.program.trace import Bag, Table, Values
from webviz.replay.search import Cells, Shape

_MOST_NUMBERS = 10
_SMALLEST_BOARD = 5  # of the games on which a reading is settled

ReadGrid = Callable[[Any], Grid | None]


@dataclass(frozen=True)
class Holder:
    name: str
    shape: Shape
    paths: tuple[Path, ...]
    read: Callable[..., Cells | None] = field(compare=False)  # from the paths' values

    def cells(self, values: Values) -> Cells | None:
        return self.read(*[path.value(values) for path in self.paths])


class Survey:
    """Every value that each variable took, over some moments of a program."""

    def __init__(self, moments: Sequence[Values]) -> None:
        self.taken: dict[Path, list[Any]] = {}
        for values in moments:
            for path, value in paths(values):
                seen = self.taken.setdefault(path, [])
                if not seen or seen[-1] is not value:
                    seen.append(value)

    def _moving(self, is_kind: Callable[[Any], Any]) -> list[Path]:
        return [
            path
            for path, seen in self.taken.items()
            if any(a != b for a, b in pairwise(seen)) and is_kind(seen[-1])
        ]

    def numbers(self) -> list[Path]:
        return self._moving(lambda value: type(value) is int)

    def coordinates(self) -> list[Path]:
        within = [
            path
            for path in self.numbers()
            if all(type(n) is int and -2 <= n <= 9 for n in self.taken[path][-12:])
        ]
        return sorted(within, key=lambda path: -len(self.taken[path]))[:_MOST_NUMBERS]

    def sequences(self) -> list[tuple[Path, int]]:
        """Those of cells, each with the number of items before the cell in an entry."""
        return [
            (path, skip)
            for path, seen in self.taken.items()
            for skip in (0, 1)
            if any(cells_in(value, skip) for value in seen[:3] + seen[-2:])
        ]

    def number_lists(self) -> list[Path]:
        return self._moving(lambda v: type(v) is tuple and all(type(n) is int for n in v[:3]))

    def grids(self) -> Iterator[tuple[Path, ReadGrid]]:
        for path, seen in self.taken.items():
            is_small = type(seen[-1]) is tuple and len(seen[-1]) < _SMALLEST_BOARD
            blank = blank_of(seen[-1])
            grid = None if is_small else grid_in(seen[-1], blank)
            if not grid or _is_list_of_cells(seen[-1]):
                continue
            yield path, partial(_grid, blank, None)
            if all((0, at) in grid.cells for at in range(_SMALLEST_BOARD)):
                yield path, partial(_within_walls, blank)
            if any(type(item) in (tuple, Table) for item in grid.cells.values()):
                yield from ((path, partial(_grid, blank, part)) for part in range(3))


def _grid(blank: Hashable, part: int | None, value: Any) -> Grid | None:
    return grid_in(value, blank, part)


def _within_walls(blank: Hashable, value: Any) -> Grid | None:
    """For a board whose border is marked as the body is."""
    grid = grid_in(value, blank)
    if not grid or not grid.cells:
        return None
    wall = max(map(max, grid.cells))
    return Grid(blank, {at: v for at, v in grid.cells.items() if 0 < min(at) <= max(at) < wall})


def _is_list_of_cells(value: Any) -> bool:
    return type(value) is tuple and len(value[-1]) < _SMALLEST_BOARD


def heads(survey: Survey) -> Iterator[Holder]:
    order = list(survey.taken)
    for a, b in combinations(sorted(survey.coordinates(), key=order.index), 2):
        yield Holder(f"{a}, {b}", "head", (a, b), lambda *pair: _one(pair))
    for path, seen in survey.taken.items():
        if len(seen) > 1 and any(map(cell_in, seen[:3])):
            yield Holder(str(path), "head", (path,), _one)
    for (path, skip), end in product(survey.sequences(), (-1, 0)):
        yield Holder(f"{path}[{end}]", "head", (path,), partial(_end, skip, end))


def bodies(survey: Survey) -> Iterator[Holder]:
    """The usual ways: one collection of cells, or one board."""
    for path, skip in survey.sequences():
        is_set = type(survey.taken[path][-1]) in (Bag, Table)
        yield Holder(str(path), "set" if is_set else "sequence", (path,), partial(_cells, skip))
    for path, board in survey.grids():
        for rule in grid_rules(filter(None, map(board, survey.taken[path]))):
            yield Holder(str(path), "set", (path,), partial(_on_grid, board, rule))
        for sign in (1, -1):
            yield Holder(str(path), "set", (path,), partial(_signed, board, sign))


def rarer_bodies(survey: Survey) -> Iterator[Holder]:
    """Several variables at once. They could fit by chance, so they are tried last."""
    numbers, sequences = survey.numbers()[:_MOST_NUMBERS], survey.sequences()
    for a, b in combinations(survey.number_lists()[:4], 2):
        yield Holder(f"{a}, {b}", "sequence", (a, b), _zipped)
        for first, last in permutations(numbers[:6], 2):
            for extra in (0, 1):
                read = partial(_zipped_between, extra)
                yield Holder(f"{a}, {b}", "sequence", (a, b, first, last), read)
    for path, skip in sequences:
        for number, extra in product(numbers, (0, 1)):
            yield Holder(f"{path}, {number}", "sequence", (path, number), partial(_last, extra))
            yield Holder(f"{path}, {number}", "sequence", (path, number), partial(_first, extra))
        for number in numbers:
            yield Holder(f"{path}, {number}", "sequence", (path, number), _from)
        for (first, last), extra in product(permutations(numbers[:6], 2), (0, 1)):
            yield Holder(str(path), "sequence", (path, first, last), partial(_between, extra))
        for head in heads(survey) if not skip else ():
            if path not in head.paths:
                read = partial(_with_head, head)
                yield Holder(f"{head.name}, {path}", "set", (path, *head.paths), read)
    for (path, board), number, extra in product(survey.grids(), numbers, (0, 1)):
        name = f"{path}, {number}"
        yield Holder(name, "sequence", (path, number), partial(_latest, board, extra))
        yield Holder(name, "sequence", (path, number), partial(_since, board, extra))


def _one(value: Any) -> Cells | None:
    cell = cell_in(value)
    return (cell,) if cell else None


def _cells(skip: int, value: Any) -> Cells | None:
    return cells_in(value, skip)


def _end(skip: int, end: int, value: Any) -> Cells | None:
    cell = cell_in(value[end], skip) if type(value) is tuple and value else None
    return (cell,) if cell else None


def _on_grid(board: ReadGrid, rule: GridRule, value: Any) -> Cells | None:
    grid = board(value)
    return rule.cells(grid) if grid else None


def _numbers_on(board: ReadGrid, value: Any) -> list[tuple[int, tuple[int, int]]] | None:
    grid = board(value)
    return sorted((n, cell) for cell, n in grid.cells.items() if type(n) is int) if grid else None


def _signed(board: ReadGrid, sign: int, value: Any) -> Cells | None:
    """A board on which each segment counts, or counts down."""
    numbered = _numbers_on(board, value)
    return None if numbered is None else tuple(cell for n, cell in numbered if n * sign > 0)


def _latest(board: ReadGrid, extra: int, value: Any, length: Any) -> Cells | None:
    """A board of visiting times, and a length."""
    numbered = _numbers_on(board, value)
    return _last(extra, tuple(cell for _, cell in numbered), length) if numbered else None


def _since(board: ReadGrid, extra: int, value: Any, oldest: Any) -> Cells | None:
    numbered = _numbers_on(board, value)
    if not numbered or type(oldest) is not int:
        return None
    return tuple(cell for time, cell in numbered if time >= oldest + extra)


def _between(extra: int, value: Any, first: Any, last: Any) -> Cells | None:
    """An array of cells with an index for each end."""
    if type(value) is not tuple or type(first) is not int or type(last) is not int:
        return None
    return cells_in(value[first : last + extra])


def _last(extra: int, value: Any, length: Any) -> Cells | None:
    return _from(value, -(length + extra)) if type(length) is int and length + extra > 0 else None


def _first(extra: int, value: Any, length: Any) -> Cells | None:
    return _between(extra, value, 0, length)


def _from(value: Any, first: Any) -> Cells | None:
    return _between(0, value, first, len(value)) if type(value) is tuple else None


def _zipped(rows: Any, columns: Any) -> Cells | None:
    if type(rows) is not tuple or type(columns) is not tuple:
        return None
    return cells_in(tuple(zip(rows, columns, strict=False)))


def _zipped_between(extra: int, rows: Any, columns: Any, first: Any, last: Any) -> Cells | None:
    return _between(extra, _zipped(rows, columns), first, last)


def _with_head(head: Holder, value: Any, *parts: Any) -> Cells | None:
    """A queue of all but the head."""
    rest, cell = cells_in(value), head.read(*parts)
    return None if rest is None or not cell else (*cell, *rest)
