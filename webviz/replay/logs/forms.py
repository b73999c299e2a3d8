"""Sorting the lines of a log by the print statement that seems to have written them."""

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

from webviz.engine.case import MAX_COUNT, Cell

_MOST_FORMS = 8
_MOST_SKELETONS = 3000  # more kinds of line than this are prose, not prints
_MOST_NUMBERS = 3 * MAX_COUNT + 100  # on a line: the longest body, with a direction in each cell

_NUMBER = re.compile(r"(?<![0-9])-?[0-9]{1,9}(?![0-9])")
# The patterns below see a line's skeleton, in which each number is this character.
_SLOT = "\0"
_NAMED = rf"(?:'?([A-Za-z_]{{1,8}})'? ?[=:] ?)?{_SLOT}"
# (1, 2), [1 2], {r=1, c=2}, and (1, 2, 0) with a direction added.
# The inside of [] too, so that a line keeps its form when a list on it runs empty.
_PAIR = re.compile(
    rf"[(\[{{<] ?{_NAMED}[ ,;]{{1,3}}{_NAMED}(?:, ?{_NAMED})? ?[)\]}}>]|(?<=\[)(?=\])"
)
_BETWEEN_PAIRS = re.compile(r"[ ,;<>=-]{0,6}[A-Za-z_.]{0,30}")  # a class name may come first
_OPENS_LIST = re.compile(r"[(\[{] ?[A-Za-z_.]{0,30}$")
_LABEL = re.compile(r"([^\W\d]{1,16}) ?[=:]? ?$")
_SLOT_RUN = re.compile(rf"(?:{_SLOT}[ ,]*)+")
_ANSWER = re.compile(
    r"(?:(?:answer|ans|result|output|정답|답|결과|출력) ?[=:]? ?)?(-?[0-9]{1,9})", re.IGNORECASE
)


@dataclass(frozen=True)
class Run:
    """Pairs in a row, each as the place of its first number among the line's numbers."""

    places: tuple[int, ...]
    brackets: str  # "[" round a list, "{" round a set, "" round neither
    label: str


@dataclass(frozen=True, eq=False)
class Layout:
    runs: tuple[Run, ...]
    loose: tuple[int, ...]  # the places of the numbers that are in no pair
    labels: tuple[str, ...]  # the word before each of those
    outline: str


@dataclass(slots=True)
class Line:
    number: int
    text: str
    layout: Layout
    _numbers: tuple[int, ...] = ()

    @property
    def numbers(self) -> tuple[int, ...]:
        if not self._numbers:
            self._numbers = tuple(map(int, _NUMBER.findall(self.text)))
        return self._numbers

    def pairs(self, places: tuple[int, ...]) -> tuple[Cell, ...]:
        numbers = self.numbers
        return tuple([(numbers[place], numbers[place + 1]) for place in places])


def final_number(lines: list[str]) -> int | None:
    """The answer, if the log ends with one."""
    last = next((line for line in reversed(lines) if line.strip()), "")
    found = _ANSWER.fullmatch(last.strip())
    return int(found[1]) if found else None


def forms(lines: list[str]) -> list[list[Line]]:
    """The commonest kinds of line that could hold a cell."""
    groups: defaultdict[Hashable, list[Line]] = defaultdict(list)
    known: dict[str, tuple[Layout, list[Line], list[Line]]] = {}
    skeletons = _NUMBER.sub(_SLOT, "\n".join(lines).replace(_SLOT, " ")).split("\n")
    for number, (text, skeleton) in enumerate(zip(lines, skeletons, strict=False), start=1):
        if skeleton not in known:
            if len(known) == _MOST_SKELETONS or not 2 <= skeleton.count(_SLOT) <= _MOST_NUMBERS:
                continue
            layout = _layout(" ".join(skeleton.split()))
            # Again without the wording, for lines that name a direction or an event.
            unworded = (len(layout.loose), *(run.brackets for run in layout.runs))
            known[skeleton] = layout, groups[layout.outline], groups[unworded]
        layout, same_words, same_shape = known[skeleton]
        same_words.append(line := Line(number, text, layout))
        same_shape.append(line)
    distinct = [
        group
        for key, group in groups.items()
        if isinstance(key, str) or len({line.layout.outline for line in group}) > 1
    ]
    return sorted(distinct, key=len, reverse=True)[:_MOST_FORMS]


def _layout(skeleton: str) -> Layout:
    runs: list[tuple[list[int], str, str]] = []
    loose: list[int] = []
    labels: list[str] = []
    outline: list[str] = []
    place = position = 0
    for pair in [*_PAIR.finditer(skeleton), None]:
        gap = skeleton[position : pair.start() if pair else None]
        for before in gap.split(_SLOT)[:-1]:
            loose.append(place)
            labels.append(_label_ending(before[-20:]))
            place += 1
        if not pair or not runs or not _BETWEEN_PAIRS.fullmatch(gap):  # the line's end is a run too
            outline.append(_SLOT_RUN.sub("#", gap))
            opening = _OPENS_LIST.search(gap[-32:])
            brackets = "" if not opening else "{" if opening[0][0] == "{" else "["
            lead = gap.rstrip("([{ ").removesuffix("deque")
            runs.append(([], brackets, _label_ending(lead[-20:])))
        if pair:
            runs[-1][0].extend([place] if pair[0] else [])
            place += pair[0].count(_SLOT)
            position = pair.end()
    found = tuple(Run(tuple(places), kind, label) for places, kind, label in runs[:-1])
    return Layout(found, tuple(loose), tuple(labels), "@".join(outline))


@lru_cache(maxsize=256)
def _label_ending(text: str) -> str:
    found = _LABEL.search(text)
    return found[1].lower() if found else ""
