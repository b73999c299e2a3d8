"""Finding the lines of a debug log that could hold a snake, whatever was printed round them."""

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

from webviz.engine.case import Cell

_MOST_FORMS = 8

_INTEGER = r"(?<![0-9])-?[0-9]{1,6}(?![0-9])"
_NAMED = rf"(?:[A-Za-z_]{{1,8}} ?[=:] ?)?({_INTEGER})"
# (1, 2), [1 2], {r=1, c=2}, and (1, 2, 0) with a direction added.
_PAIR = re.compile(rf"[(\[{{<] ?{_NAMED}[ ,;]{{1,3}}{_NAMED}(?:, ?{_NAMED})? ?[)\]}}>]")
_BETWEEN_PAIRS = re.compile(r"[ ,;<>=-]{0,6}[A-Za-z_.]{0,30}")  # a class name may come first
_OPENS_LIST = re.compile(r"[(\[{] ?[A-Za-z_.]{0,30}$")
_NUMBER = re.compile(_INTEGER)
_NUMBER_RUN = re.compile(r"(?:-?[0-9]+[ ,]*)+")


@dataclass(frozen=True)
class LogLine:
    number: int
    text: str
    pairs: list[Cell]  # those in brackets
    loose: list[int]  # every other number
    is_list: bool  # the pairs stand in brackets of their own, so they are the whole body


def line_groups(log: str) -> list[list[LogLine]]:
    """The lines, grouped by the print statement that seems to have written them."""
    groups: defaultdict[Hashable, list[LogLine]] = defaultdict(list)
    for number, printed in enumerate(log.splitlines(), start=1):
        if not _NUMBER.search(printed):
            continue
        line, outline = _read_line(number, " ".join(printed.split()))
        if line.pairs or len(line.loose) >= 2:
            groups[outline].append(line)
            # Again without the wording, for lines that name a direction or an event.
            groups[bool(line.pairs), line.is_list, len(line.loose)].append(line)
    distinct = {(group[0].number, len(group)): group for group in groups.values()}
    return sorted(distinct.values(), key=len, reverse=True)[:_MOST_FORMS]


def _read_line(number: int, text: str) -> tuple[LogLine, str]:
    runs: list[list[re.Match[str]]] = []
    for pair in _PAIR.finditer(text):
        if runs and _BETWEEN_PAIRS.fullmatch(text, runs[-1][-1].end(), pair.start()):
            runs[-1].append(pair)
        else:
            runs.append([pair])

    def is_list(run: list[re.Match[str]]) -> bool:
        start = run[0].start()
        return bool(_OPENS_LIST.search(text, max(0, start - 32), start))

    chosen = max(runs, key=lambda run: (is_list(run), len(run)), default=[])
    rest = f"{text[: chosen[0].start()]}@{text[chosen[-1].end() :]}" if chosen else text
    rest = _PAIR.sub("@", rest)
    pairs = [(int(pair[1]), int(pair[2])) for pair in chosen]
    loose = [int(found) for found in _NUMBER.findall(rest)]
    line = LogLine(number, text, pairs, loose, bool(chosen) and is_list(chosen))
    return line, _NUMBER_RUN.sub("#", rest)
