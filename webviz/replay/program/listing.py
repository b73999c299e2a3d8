"""The lines that ran round the parting, each with what it changed, as text."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any

from webviz.replay.grids import Grid
from webviz.replay.program.shapes import blank_of, grid_in
from webviz.replay.program.trace import SEQUENCES, Bag, PythonTuple, Step, Table, Values, plain_name
from webviz.replay.value import LineStep

MOST_STEPS_A_SECOND = 120
_LONGEST_TEXT = 160
_ITEMS_AT_EACH_END = 6
_BOARD_WIDTH = 4  # narrower rows read well as they are
_C_WORDS = {"True": "true", "False": "false", "None": "null"}
_TEXT_OR_WORD = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\w+""")


def seconds_of(steps: Sequence[Step], tick_positions: Sequence[int], shift: int) -> list[int]:
    """The lines after the tick that shows a second are those that play the next."""
    return [
        max(0, n + shift) if (n := bisect_right(tick_positions, s.position)) else 0 for s in steps
    ]


def line_steps(
    steps: Sequence[Step], seconds: Sequence[int], is_python: bool = True
) -> list[LineStep]:
    """The first has no line, and holds what was there before."""
    kept: list[tuple[int, Step, Values]] = []
    paired = zip(seconds, pairwise(steps), strict=False)
    for _, of_second in groupby(paired, key=lambda each: each[0]):
        ran = [(second, step, after.values) for second, (step, after) in of_second]
        half = MOST_STEPS_A_SECOND // 2
        kept += ran if len(ran) <= 2 * half else ran[:half] + ran[-half:]
    if not kept:
        return []
    shown: dict[str, tuple[Any, str]] = {}
    listed = []
    for second, line, values in [
        (kept[0][0], 0, kept[0][1].values),
        *((second, step.line, values) for second, step, values in kept),
    ]:
        visible = {plain_name(name): value for name, value in values.items()}
        changes: dict[str, str | None] = dict.fromkeys(shown.keys() - visible.keys())
        for name in changes:
            del shown[name]
        for name, value in visible.items():
            if name not in shown or shown[name][0] is not value:
                text = value_text(value)
                text = _shortened(text if is_python else _in_c_words(text))
                if name not in shown or shown[name] != (value, text):
                    changes[name] = text
                shown[name] = value, text
        listed.append(LineStep(second, line, changes))
    return listed


def _in_c_words(text: str) -> str:
    return _TEXT_OR_WORD.sub(lambda found: _C_WORDS.get(found[0], found[0]), text)


def _shortened(text: str) -> str:
    text = text.encode(errors="replace").decode().replace("\0", "\\0")
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def value_text(value: Any) -> str:
    is_board = (
        type(value) in SEQUENCES and len(value) >= _BOARD_WIDTH and type(value[-1]) in SEQUENCES
    )
    if type(value) is Grid or (is_board and len(value[-1]) >= _BOARD_WIDTH):
        return _grid_text(grid) if (grid := grid_in(value, blank_of(value))) else "…"
    if type(value) is PythonTuple:
        return f"({_items(list(value))}{',' * (len(value) == 1)})"
    if type(value) is tuple:
        return f"[{_items(list(value))}]"
    if type(value) is Bag:
        return f"{{{_items(list(value.items))}}}"
    if type(value) is Table:
        pairs = (
            f"{key}={value_text(item)}"
            if value.is_object
            else f"{value_text(key)}: {value_text(item)}"
            for key, item in value.pairs[: 4 * _ITEMS_AT_EACH_END]
        )
        return f"{{{', '.join(pairs)}}}"
    return repr(value)


def _items(items: list[Any]) -> str:
    if len(items) <= 2 * _ITEMS_AT_EACH_END:
        return ", ".join(map(value_text, items))
    return f"{_items(items[:_ITEMS_AT_EACH_END])}, … {_items(items[-_ITEMS_AT_EACH_END:])}"


def _grid_text(grid: Grid) -> str:
    """By value, the rarest first: `2 → [0][1] [0][2]; 1 → [3][4]; … 0`."""
    places = defaultdict(list)
    for (row, column), value in grid.cells.items():
        places[value].append(f"[{row}][{column}]")
    rarest_first = sorted(places.items(), key=lambda each: len(each[1]))
    parts = [f"{value_text(value)} → {' '.join(cells[:30])}" for value, cells in rarest_first[:12]]
    return "; ".join([*parts, f"… {value_text(grid.blank)}"])
