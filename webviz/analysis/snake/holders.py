"""The variables of a program that could hold the snake, alone or together."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, pairwise, permutations, product
from typing import Any

from webviz.analysis.outline import LOOPS, NAMED, Outline, names_in
from webviz.analysis.scope import ORDERINGS
from webviz.analysis.snake.shapes import Path, blank_of, cell_in, cells_in, grid_in, paths
from webviz.program.syntax import Kind
from webviz.program.trace import SEQUENCES, Bag, Table, Values
from webviz.replay.grids import Grid, GridRule, grid_rules
from webviz.replay.reading import Cells, Shape

_SMALLEST_BOARD = 5  # of the probes
_FIXED_WIDTHS = (100, 101, 102, 128, 1000, 10_000)
_WRITTEN_CELL = re.compile(r"\D*?(-?[0-9]{1,4})\D+?(-?[0-9]{1,4})\D*")

ReadGrid = Callable[[Any], Grid | None]
ReadCells = Callable[..., Cells | None]


@dataclass(frozen=True)
class Holder:
    name: str
    shape: Shape
    paths: tuple[Path, ...]
    read: ReadCells = field(compare=False)  # from the paths' values
    is_board: bool = False
    is_end: bool = False  # of a queue

    def cells(self, values: Values) -> Cells | None:
        return self.read(*[path.value(values) for path in self.paths])


class Survey:
    """The values that each variable takes during play, and how the lines of play use it."""

    def __init__(
        self, games: Sequence[Sequence[Values]], outline: Outline, lines: Set[int]
    ) -> None:
        self._outline, self._lines = outline, sorted(lines)
        self.used = names_in(node for line in lines for node in outline.nodes(line))
        owners = map(outline.function, lines)
        passed = (
            p for name in owners for f in outline.functions.get(name, ()) for p in f.parts[:-1]
        )
        self.assigned = outline.assigned_in(lines) | names_in(passed)
        calls = (node for line in lines for node in outline.nodes(line) if node.kind is Kind.CALL)
        self.assigned |= names_in(
            c.parts[0] for c in calls if c.word not in outline.language.library
        )
        self.taken: dict[Path, list[Any]] = {}
        self.changing: set[Path] = set()
        for states in reversed(games):
            last: dict[Path, Any] = {}
            for path, value in (each for values in states for each in paths(values)):
                if path.name in self.used and (path not in last or last[path] is not value):
                    self.taken.setdefault(path, []).append(value)
                    if last.get(path, value) != value:
                        self.changing.add(path)
                    last[path] = value

    def _moving(self, is_kind: Callable[[Any], Any]) -> list[Path]:
        return [p for p, seen in self.taken.items() if p in self.changing and is_kind(seen[-1])]

    def numbers_with(self, coordinates: Set[Path], *containers: Path) -> list[Path]:
        """Those that change in play and index these, count a loop that does, or are set against them."""
        outline, own, names = self._outline, {path.name for path in containers}, set()
        for line in self._lines:
            for node in outline.nodes(line):
                if node.kind is Kind.INDEX and own & names_in(node.parts[0].walk()):
                    indexes = names_in(node.parts[1].walk())
                    loops = [
                        g.line
                        for g in outline.guards(line)
                        if g.kind in LOOPS and indexes & outline.assigned(g.line)
                    ]
                    names |= indexes | names_in(
                        each for loop in loops for each in outline.nodes(loop)
                    )
                elif node.operator in (*ORDERINGS, "==") and own & names_in(node.walk()):
                    names |= names_in(node.walk())
        numbers = self._moving(lambda value: type(value) is int)
        return [path for path in numbers if path.name in names and path not in coordinates][:7]

    def pairs(self) -> Iterator[tuple[Path, Path]]:
        """Numbers that the program uses side by side, as it would a row and a column."""
        outline, sides = self._outline, []
        for nodes in map(outline.nodes, self._lines):
            for node in nodes:
                if node.kind is Kind.INDEX and node.parts[0].kind is Kind.INDEX:
                    sides.append((node.parts[0].parts[1], node.parts[1]))
                elif node.kind is Kind.LIST or (
                    node.kind is Kind.CALL and node.word not in outline.functions
                ):
                    sides += pairwise(
                        part for part in node.parts[node.kind is Kind.CALL :] if part.kind in NAMED
                    )
        for nodes in map(outline.nodes, self._lines):
            tests = [node.parts for node in nodes if node.operator in (*ORDERINGS, "==")]
            for first, second in combinations(
                (each for test in tests for each in (test, test[::-1])), 2
            ):
                if [n.word for n in first[1].walk()] == [
                    n.word for n in second[1].walk()
                ]:  # one bound
                    sides.append((first[0], second[0]))
        numbers = [
            p for p, seen in self.taken.items() if type(seen[-1]) is int and p.name in self.assigned
        ]
        found: dict[frozenset[Path], tuple[Path, Path]] = {}
        for names in ([names_in(side.walk()) for side in pair] for pair in sides):
            for a, b in product(*([p for p in numbers if p.name in side] for side in names)):
                if a != b and (a.name in names[1]) + (b.name in names[0]) == 0:
                    found.setdefault(frozenset((a, b)), (a, b))
        yield from found.values()

    def sequences(self) -> list[tuple[Path, int]]:
        """Those of cells, each with the number of items before the cell in an entry."""
        return [
            (path, skip)
            for path, seen in self.taken.items()
            for skip in (0, 1)
            if any(cells_in(value, skip) for value in seen[:3] + seen[-2:])
        ]

    def number_lists(self) -> list[Path]:
        return [
            path
            for path, seen in self.taken.items()
            if (path in self.changing or path.name in self.assigned)
            and type(seen[-1]) in SEQUENCES
            and all(type(number) is int for number in seen[-1][:3])
        ]

    def flat_collections(self, kind: type) -> list[Path]:
        return self._moving(lambda value: {*map(type, _items(value))} == {kind})

    def sizes(self) -> list[Path]:
        """The numbers that could be the board's side."""
        return [
            path
            for path, seen in self.taken.items()
            if path not in self.changing and type(seen[-1]) is int and seen[-1] >= _SMALLEST_BOARD
        ]

    def grids(self) -> Iterator[tuple[Path, ReadGrid]]:
        for path, seen in self.taken.items():
            is_small = type(seen[-1]) in SEQUENCES and len(seen[-1]) < _SMALLEST_BOARD
            blank = blank_of(seen[-1])
            grid = None if is_small else grid_in(seen[-1], blank)
            if not grid or _is_list_of_cells(seen[-1]):
                continue
            yield path, partial(_grid, blank, None)
            if all((0, at) in grid.cells for at in range(_SMALLEST_BOARD)):
                yield path, partial(_within_walls, blank)
            [(filling, count)] = Counter(grid.cells.values()).most_common(1) or [(blank, 0)]
            if type(seen[-1]) is Grid and count > _SMALLEST_BOARD**2 / 2:
                yield path, partial(_filled_part, filling)
            if any(type(item) in (*SEQUENCES, Table) for item in grid.cells.values()):
                yield from ((path, partial(_grid, blank, part)) for part in range(3))


def _grid(blank: Hashable, part: int | None, value: Any) -> Grid | None:
    return grid_in(value, blank, part)


def _within_walls(blank: Hashable, value: Any) -> Grid | None:
    """For a board whose border is marked as the body is, or whose row and column 0 are unused."""
    grid = grid_in(value, blank)
    if not grid or not grid.cells:
        return None
    wall = max(map(max, grid.cells))
    if any(grid.cells.get((wall, at)) != grid.cells.get((0, 1)) for at in range(1, wall)):
        wall += 1  # the last row is part of the board
    return Grid(blank, {at: v for at, v in grid.cells.items() if 0 < min(at) <= max(at) < wall})


def _filled_part(filling: Hashable, value: Any) -> Grid | None:
    """For the corner in use of a larger array, where 0 can mean a part of the snake."""
    if type(value) is not Grid or not value.cells:
        return None
    side = range(min(map(min, value.cells)), max(map(max, value.cells)) + 1)
    cells = ((at, value.cells.get(at, value.blank)) for at in product(side, side))
    return Grid(filling, {at: item for at, item in cells if item != filling})


def _is_list_of_cells(value: Any) -> bool:
    return type(value) in SEQUENCES and len(value[-1]) < _SMALLEST_BOARD


def heads(survey: Survey) -> Iterator[Holder]:
    for a, b in survey.pairs():
        yield Holder(f"{a}, {b}", "head", (a, b), lambda *pair: _one(pair))
    for path, seen in survey.taken.items():
        is_own = path in survey.changing or path.name in survey.assigned
        if is_own and any(map(cell_in, seen[:3])) and not any(map(cells_in, seen[:3])):
            yield Holder(str(path), "head", (path,), _one)
    for (path, skip), end in product(survey.sequences(), (-1, 0)):
        if path in survey.changing or path.name in survey.assigned:
            yield Holder(f"{path}[{end}]", "head", (path,), partial(_end, skip, end), is_end=True)


def bodies(survey: Survey) -> Iterator[Holder]:
    """The usual ways: one collection of cells, or one board."""
    for path, skip in survey.sequences():
        is_set = type(survey.taken[path][-1]) in (Bag, Table)
        yield Holder(str(path), "set" if is_set else "sequence", (path,), partial(_cells, skip))
    for path, board in survey.grids():
        for sign in (1, -1):  # first, as a rule knows only the values of these short games
            yield Holder(str(path), "set", (path,), partial(_signed, board, sign), True)
        for rule in grid_rules(filter(None, map(board, survey.taken[path]))):
            yield Holder(str(path), "set", (path,), partial(_on_grid, board, rule), True)


def rarer_bodies(survey: Survey, known_heads: Sequence[Holder]) -> Iterator[Holder]:
    """Several variables at once, or a part of one."""
    numbers_with = partial(
        survey.numbers_with, {path for head in known_heads for path in head.paths}
    )
    yield from _packed_bodies(survey)
    for a, b in combinations(survey.number_lists()[:4], 2):
        yield Holder(f"{a}, {b}", "sequence", (a, b), _zipped)
        for indexes, cut in _stretches(numbers_with(a, b)):
            yield Holder(f"{a}, {b}", "sequence", (a, b, *indexes), partial(_zipped_part, cut))
    for path, skip in survey.sequences():
        for indexes, cut in _stretches(numbers_with(path)):
            name = ", ".join(map(str, (path, *indexes)))
            yield Holder(name, "sequence", (path, *indexes), cut)
    for body, head in product(bodies(survey), known_heads[:1]):
        is_short = any(
            body.read(value) == () for value in survey.taken[body.paths[0]]
        )  # at the start
        if is_short and body.paths[0] not in head.paths:
            read = partial(_with_head, body, head)
            yield Holder(
                f"{head.name}, {body.name}", "set", (*body.paths, *head.paths), read, body.is_board
            )
    for path, board in survey.grids():
        for number, extra, read in product(numbers_with(path), (0, 1), (_latest, _since)):
            yield Holder(
                f"{path}, {number}", "sequence", (path, number), partial(read, board, extra), True
            )


def _stretches(numbers: Sequence[Path]) -> Iterator[tuple[tuple[Path, ...], ReadCells]]:
    """The ways in which one or two numbers mark the part of an array that is in use."""
    for number in numbers:
        yield (number,), _from
        yield from (((number,), partial(cut, extra)) for cut in (_first, _last) for extra in (0, 1))
    for cut, pair, extra in product(
        (_between, _after, _ending_at), permutations(numbers, 2), (0, 1)
    ):
        yield pair, partial(cut, extra)


def _packed_bodies(survey: Survey) -> Iterator[Holder]:
    """Each cell is one number, such as `row * n + column`, or one string."""
    for kind in (int, str):
        for path in survey.flat_collections(kind):
            shape: Shape = "set" if type(survey.taken[path][-1]) is Bag else "sequence"
            if kind is str:
                yield Holder(str(path), shape, (path,), _written)
                continue
            for size, extra in product(survey.sizes(), (0, 1, 2)):
                yield Holder(str(path), shape, (path, size), partial(_numbered, extra))
            for width in _FIXED_WIDTHS:
                yield Holder(str(path), shape, (path,), partial(_numbered, width, size=0))


def _items(value: Any) -> tuple[Any, ...]:
    return value.items if type(value) is Bag else value if type(value) in SEQUENCES else ()


def _numbered(extra: int, value: Any, size: Any) -> Cells | None:
    items = _items(value)
    if value is None or any(type(n) is not int for n in (size, *items)) or size + extra <= 0:
        return None
    return tuple(divmod(number, size + extra) for number in items)


def _written(value: Any) -> Cells | None:
    found = [_WRITTEN_CELL.fullmatch(str(item)) for item in _items(value)]
    if value is None or None in found:
        return None
    return tuple((int(each[1]), int(each[2])) for each in found if each)


def _one(value: Any) -> Cells | None:
    cell = cell_in(value)
    return (cell,) if cell else None


def _cells(skip: int, value: Any) -> Cells | None:
    return cells_in(value, skip)


def _end(skip: int, end: int, value: Any) -> Cells | None:
    cell = cell_in(value[end], skip) if type(value) in SEQUENCES and value else None
    return (cell,) if cell else None


def _on_grid(board: ReadGrid, rule: GridRule, value: Any) -> Cells | None:
    grid = board(value)
    return rule.cells(grid) if grid else None


def _numbers_on(grid: Grid | None) -> list[tuple[int, tuple[int, int]]]:
    return sorted((n, cell) for cell, n in grid.cells.items() if type(n) is int) if grid else []


def _signed(board: ReadGrid, sign: int, value: Any) -> Cells | None:
    """A board on which each segment counts, or counts down."""
    grid = board(value)
    if not grid:
        return None
    zero = grid.blank if type(grid.blank) is int and grid.blank * sign < 0 else 0
    return tuple(cell for n, cell in _numbers_on(grid) if (n - zero) * sign > 0)


def _latest(board: ReadGrid, extra: int, value: Any, length: Any) -> Cells | None:
    """A board of visiting times, and a length."""
    numbered = _numbers_on(board(value))
    return _last(extra, tuple(cell for _, cell in numbered), length)


def _since(board: ReadGrid, extra: int, value: Any, oldest: Any) -> Cells | None:
    numbered = _numbers_on(board(value))
    if type(oldest) is not int:
        return None
    return tuple(cell for time, cell in numbered if time >= oldest + extra)


def _between(extra: int, value: Any, first: Any, last: Any) -> Cells | None:
    """An array of cells with an index for each end."""
    if type(value) not in SEQUENCES or type(first) is not int or type(last) is not int:
        return None
    return cells_in(value[first : last + extra])


def _after(extra: int, value: Any, before: Any, last: Any) -> Cells | None:
    return _between(extra, value, before + 1, last) if type(before) is int else None


def _ending_at(extra: int, value: Any, last: Any, length: Any) -> Cells | None:
    """An array of every cell visited, with the time and the length."""
    if type(last) is not int or type(length) is not int or length > last + extra:
        return None
    return _between(extra, value, last + extra - length, last)


def _last(extra: int, value: Any, length: Any) -> Cells | None:
    return _from(value, -(length + extra)) if type(length) is int and length + extra > 0 else None


def _first(extra: int, value: Any, length: Any) -> Cells | None:
    return _between(extra, value, 0, length)


def _from(value: Any, first: Any) -> Cells | None:
    return _between(0, value, first, len(value)) if type(value) in SEQUENCES else None


def _zipped(rows: Any, columns: Any) -> Cells | None:
    if type(rows) not in SEQUENCES or type(columns) not in SEQUENCES:
        return None
    return cells_in(tuple(zip(rows, columns, strict=False)))


def _zipped_part(cut: ReadCells, rows: Any, columns: Any, *indexes: Any) -> Cells | None:
    if type(rows) not in SEQUENCES or type(columns) not in SEQUENCES:
        return None
    return cut(tuple(zip(rows, columns, strict=False)), *indexes)


def _with_head(body: Holder, head: Holder, value: Any, *parts: Any) -> Cells | None:
    """A queue or a board of all but the head."""
    rest, cell = body.read(value), head.read(*parts)
    return (
        None if rest is None or not cell else (*cell, *(each for each in rest if each != cell[0]))
    )
