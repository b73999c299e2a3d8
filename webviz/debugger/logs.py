"""Comparing a debug log with the true game, under the reading that matches longest."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, pairwise, product
from typing import NamedTuple

from webviz.debugger.log_lines import LogLine, line_groups
from webviz.engine.case import Cell
from webviz.engine.history import History
from webviz.engine.messages import N_, UserError

MAX_LOG_BYTES = 1024 * 1024
_LINES_SAMPLED = 40

# Each choice in a reading, the likeliest first; that order settles ties.
CHOICES = {
    "second": ("first", "none", "last"),  # which loose number on the line is the second
    "timing": ("after", "before", "uncounted"),
    "origin": ("0", "1"),
    "order": ("row", "column"),
    "head": ("last", "first", "only"),
}
# Printed after the move, before it, or after it but before the clock went on.
_SHIFT = {"after": 0, "before": -1, "uncounted": 1}


class Reading(NamedTuple):
    second: str
    timing: str
    origin: str
    order: str
    head: str


class Entry(NamedTuple):
    line: LogLine
    second: int
    body: list[Cell]  # head first, in the game's coordinates


def compare_log(truth: History, log: str, chosen: Mapping[str, str]) -> dict[str, object]:
    """`chosen` fixes any parts of the reading; the rest are found."""
    if len(log.encode(errors="replace")) > MAX_LOG_BYTES:
        raise UserError("too_large", N_("The log is larger than 1 MB. Paste its first part."))
    lines, reading = _best(truth, line_groups(log))
    if chosen:
        readings = _readings(lines, chosen)
        reading = max(readings, key=lambda each: _matched(truth, _entries(lines, each), each))
    entries = list(_entries(lines, reading))
    if not entries:
        raise _unreadable()
    return {"reading": reading._asdict(), **_findings(truth, entries, reading)}


def _unreadable() -> UserError:
    return UserError(
        "unreadable_log",
        N_("No snake could be read from this log. Print one line a second, like this:"),
    )


def _best(truth: History, groups: list[list[LogLine]]) -> tuple[list[LogLine], Reading]:
    scored = []
    for lines in groups:
        for reading in _readings(lines, {}):
            sample = list(islice(_entries(lines, reading), _LINES_SAMPLED))
            if _moves_like_a_snake(sample):
                matched = _matched(truth, _entries(lines, reading), reading)
                # Whole bodies show a fault sooner than heads do, so they win even if shorter.
                if matched or len(sample) >= 3:
                    scored.append(
                        ((matched > 0 and reading.head != "only", matched), lines, reading)
                    )
    if not scored:
        raise _unreadable()
    return max(scored, key=lambda each: each[0])[1:]


def _readings(lines: list[LogLine], chosen: Mapping[str, str]) -> Iterator[Reading]:
    # The form of the lines says whether they hold bodies. Were "head only" always on offer,
    # it would match longest and hide every fault in the length.
    grows = len({len(line.pairs) or len(line.loose) for line in lines}) > 1
    holds_bodies = lines[0].is_list or grows or len(lines[0].pairs) > 1
    options = CHOICES | {"head": ("last", "first") if holds_bodies else ("only",)}
    options |= {name: (value,) for name, value in chosen.items()}
    for values in product(*options.values()):
        yield Reading(*values)


def _entries(lines: list[LogLine], reading: Reading) -> Iterator[Entry]:
    offset = 1 - int(reading.origin)
    for count, line in enumerate(lines, start=1):
        label, loose = count, line.loose
        if reading.second != "none":
            if not loose:
                return
            label, loose = (
                (loose[0], loose[1:]) if reading.second == "first" else (loose[-1], loose[:-1])
            )
        pairs = line.pairs or list(zip(loose[::2], loose[1::2], strict=False))
        if reading.head != "first":
            pairs = pairs[:1] if reading.head == "only" else pairs[::-1]
        step = 1 if reading.order == "row" else -1
        body = [(pair[::step][0] + offset, pair[::step][1] + offset) for pair in pairs]
        second = label + _SHIFT[reading.timing]
        if not body or second < 0:
            return
        yield Entry(line, second, body)


def _touch(a: Cell, b: Cell) -> bool:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def _moves_like_a_snake(entries: list[Entry]) -> bool:
    """Mostly one cell a second. Board dumps and apple lists do not."""
    if len(entries) == 1:
        return bool(entries[0].line.pairs)
    steps = [
        after.second == before.second + 1 and _touch(before.body[0], after.body[0])
        for before, after in pairwise(entries)
        if (before.second, before.body) != (after.second, after.body) or not before.line.pairs
    ]
    return bool(steps) and sum(steps) >= 0.6 * len(steps)


def _agrees(truth: History, entry: Entry, reading: Reading) -> bool:
    if entry.second > truth.answer:
        return False
    if entry.second == truth.answer:  # printed on the way out: the fatal cell, or no move
        return entry.body[0] in (truth.ending.cell, truth.head(truth.answer - 1))
    if reading.head == "only":
        return entry.body[0] == truth.head(entry.second)
    same_length = len(entry.body) == truth.lengths[entry.second]
    return same_length and tuple(entry.body) == truth[entry.second].body


def _matched(truth: History, entries: Iterable[Entry], reading: Reading) -> int:
    count = 0
    for entry in entries:
        if not _agrees(truth, entry, reading):
            break
        count += 1
    return count


def _findings(truth: History, entries: list[Entry], reading: Reading) -> dict[str, object]:
    matched = _matched(truth, entries, reading)
    last = max(entry.second for entry in entries)
    shown = entries[min(matched, len(entries) - 1)]
    second: int | None
    if matched < len(entries) and shown.second <= truth.answer:
        kind, second = "differs", shown.second
    elif last > truth.answer:
        kind, second = "outlives", truth.answer
        shown = next(entry for entry in entries if entry.second >= truth.answer)
    elif last < truth.answer - 1:
        kind, second = "stops", last + 1
    else:
        kind, second = "agrees", None
    return {
        "kind": kind,
        "diverges_at": second,
        "line": shown.line.number,
        "text": shown.line.text[:200],
        "snakes": {entry.second: entry.body for entry in reversed(entries)},
    }
