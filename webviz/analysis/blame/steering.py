"""Blame for a head that goes the wrong way: back from the move, to the turn, the table or the start."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from webviz.analysis.blame.clues import Clue, Clues, effect, effects, ran, tested
from webviz.analysis.blame.counting import adjusts, counter_start
from webviz.analysis.blame.evidence import Evidence
from webviz.analysis.events import Event, Key, name_of
from webviz.analysis.outline import JUMPS, LOOPS, lines_in, names_in, operands, statements_in
from webviz.analysis.scope import UNKNOWN, items_of
from webviz.analysis.snake.shapes import cell_in, value_at
from webviz.program.syntax import Kind
from webviz.program.trace import SEQUENCES, Table
from webviz.replay.value import Finding


class Move:
    """The wrong move, and what it was worked out from."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.events = evidence, evidence.events
        self.tables: list[Key] = []
        self.headings: list[Key] = []  # what holds the direction from one second to the next
        self.lines = self._lines()
        self._sort_what_they_read()

    def _lines(self) -> list[Event]:
        """Those that worked out the wrong cell, the one for the wrong coordinate first."""
        evidence, snake = self.evidence, self.evidence.snake
        for event in evidence.during(evidence.second - 1, evidence.second):
            for fit in (*snake.positions, snake.shown):
                if fit.cells(event.after)[:1] == (evidence.head,) != fit.cells(event.before)[:1]:
                    later = self.events[min(event.index + 1, len(self.events) - 1)]
                    writers = (self.events.writer(path.key, later) for path in fit.holder.paths)
                    return list(
                        dict.fromkeys([event, *(w for w in writers if w and not w.is_set_up)])
                    )
        during = evidence.during(evidence.second)
        return [event for event in during if event.writes & evidence.position_keys][:2]

    def _sort_what_they_read(self) -> None:
        evidence, working = self.evidence, list(self.lines)
        for event in working:
            returned = self.events.returned(event)
            choices = [g for g in self.events.guards(event) if not g.has(*LOOPS)][:1]
            choices = [g for g in choices if evidence.position_keys.isdisjoint(g.reads)]
            working += [each for each in (returned, *choices) if each and each not in working]
            for key in event.reads:
                value, writer = value_at(event.before, key), self.events.writer(key, event)
                if (
                    key in evidence.counters
                    or not writer
                    or (type(value) is Table and value.is_object)
                ):
                    continue
                is_fresh = writer.second >= self.lines[0].second and not writer.is_set_up
                is_fresh &= writer.line in evidence.lines_of_plain_seconds or evidence.second == 1
                if key not in evidence.position_keys and _is_table(value, writer, key):
                    self.tables += [key] * (key not in self.tables)
                elif is_fresh and _is_a_field(key, writer):
                    self.headings += [f".{name_of(key)}"] * (key not in evidence.position_keys)
                elif is_fresh and key not in writer.reads:
                    working += [writer] * (writer not in working)
                elif key not in evidence.position_keys:
                    self.headings += [key] * (key not in self.headings)
        self.working = working

    @cached_property
    def window(self) -> list[Event]:
        """From the second before, up to this move."""
        second = self.evidence.second
        has_moved = self.lines and self.evidence.head != self.evidence.truth.head(second - 1)
        end = self.lines[0].index if has_moved else len(self.events)
        return [event for event in self.evidence.during(second - 1, second) if event.index < end]

    @cached_property
    def turn(self) -> Event | None:
        """The line that last changed the direction, if one did since the last move."""
        changed = (e for e in reversed(self.window) if any(k in e.changes for k in self.headings))
        return next(changed, None)

    @cached_property
    def turning_lines(self) -> set[int]:
        """All that could change the direction during play."""
        outline, names = self.evidence.outline, set(map(name_of, self.headings))
        set_up = {event.line for event in self.evidence.set_up}
        seen = (
            e
            for run in self.evidence.runs
            for e in run.events
            if e.changes.keys() & {*self.headings}
        )
        lines = {line for line in outline.lines if outline.assigned(line) & names}
        return (lines | {event.line for event in seen if not event.is_set_up}) - set_up

    def first_heading(self) -> Clues:
        return effects(
            (self.events.writer(key, self.lines[0]) for key in self.headings), self.headings
        )

    def table_clues(self, only_faulty: bool = False) -> Clues:
        """A right table has each of the four steps: as pairs, or as two lists of 0, 0, 1 and -1."""
        ordered = sorted(self.tables, key=lambda key: not self._is_faulty([key]))
        if not only_faulty or self._is_faulty(self.tables):
            for key in ordered:
                yield from effects([self.events.writer(key, self.lines[0])], [key])

    def _is_faulty(self, tables: list[Key]) -> bool:
        values = [
            next(filter(None, (value_at(e.before, key) for e in self.working)), ())
            for key in tables
        ]
        entries = [[item for _, item in v.pairs] if type(v) is Table else list(v) for v in values]
        if len(entries) == 2 and all(type(item) is int for each in entries for item in each):
            entries = [list(zip(*entries, strict=False))]
        for each in entries:
            if all(map(cell_in, each)) and not {(0, 1), (1, 0), (0, -1), (-1, 0)} <= {
                *map(cell_in, each)
            }:
                return True
            if all(type(item) is int for item in each) and (each.count(1), each.count(-1)) != (
                1,
                1,
            ):
                return True
        return False


def _is_a_field(key: Key, writer: Event) -> bool:
    """A method's own fields come into sight when it is called, as its parameters do."""
    functions = [
        f for name in writer.outline.calls(writer.nodes) for f in writer.outline.functions[name]
    ]
    named = names_in(
        [*(p for f in functions for p in f.parts[:-1]), *writer.outline.nodes(writer.line)]
    )
    return bool(functions) and "@" in key and name_of(key) not in named


def _is_table(value: Any, writer: Event, key: Key) -> bool:
    return len(items_of(value) or ()) > 2 and key not in writer.reads


def starts_astray(evidence: Evidence) -> Clues:
    move = Move(evidence)
    yield from move.table_clues(only_faulty=True)
    if move.turn:
        yield from turns_unasked(evidence)
    # The first entry of a table is the usual way to start, so then the table is what to change.
    is_first_entry = any(value_at(move.lines[0].before, key) == 0 for key in move.headings)
    yield from [*move.table_clues()][: int(is_first_entry)]
    yield from move.first_heading()
    yield from move.table_clues()
    yield from effects(move.working)


def bad_move(evidence: Evidence) -> Clues:
    move = Move(evidence)
    yield from move.table_clues(only_faulty=True)
    during = evidence.during(evidence.second)
    moving = [event for event in move.working if event in during]
    stepping = [e for e in during if adjusts(e) and e.changes.keys() & evidence.position_keys]
    is_plain = all(event.line in evidence.lines_of_live_seconds for event in (*moving, *stepping))
    turn = effects([move.turn], move.headings)
    moves = effects(moving or stepping, evidence.position_keys)
    yield from (*turn, *moves) if is_plain else (*moves, *turn)
    yield from (
        tested(evidence.events, event) for event in during[::-1] if event.has(Kind.IF, Kind.CASE)
    )


def turns_wrong_way(evidence: Evidence) -> Clues:
    clues = _wrong_way(evidence, Move(evidence))
    return (each.naming("left-right-swapped") for each in clues)


def _wrong_way(evidence: Evidence, move: Move) -> Clues:
    events, turn = evidence.events, move.turn
    yield from move.table_clues(only_faulty=True)
    if not turn:
        yield from effects(move.working)
        return
    chosen = events.returned(turn) or turn
    yield from _side_tests(evidence, chosen, move)
    for key in chosen.reads:  # a table of the next direction
        writer = events.writer(key, chosen)
        if (
            writer
            and _is_table(value_at(chosen.before, key), writer, key)
            and not _holds_a_turn(evidence, chosen, key)
        ):
            yield effect(writer, [key])
    if _counts_clockwise(evidence, turn, move.headings) and chosen.keys(chosen.nodes):
        yield from [*move.table_clues()][:1] or effects(move.working[:1])
    yield effect(chosen, move.headings)
    yield from [tested(events, guard) for guard in events.guards(chosen) if guard in move.window][
        :1
    ]
    yield from move.table_clues()
    yield from effects(move.working)


def _side_tests(evidence: Evidence, turn: Event, move: Move) -> Clues:
    """A test of the side that was given another letter than this turn's, or misjudged its own."""
    side = dict(evidence.truth.case.turns).get(evidence.second - 1)
    for event in (each for each in move.window if each.index <= turn.index):
        for node in (n for n in event.nodes if event.scope.operation(n)[0] in ("==", "!=")):
            letters = [
                event.scope.value(part) for part in node.parts if part.kind is not Kind.LITERAL
            ]
            wanted = [part for part in node.parts if part.literal in ("L", "D")]
            if not (wanted and letters and type(letters[0]) is str):
                continue
            outcome = (
                evidence.events.outcome(event)
                if event.test and event.test.parts[0] is node
                else None
            )
            if letters[0] != side and plain(letters[0]) == side:
                stored = (
                    e
                    for e in evidence.events.sources(event, event.keys(node.walk()))
                    if e.is_set_up and not e.test
                )
                yield from effects([next(stored, None)])
            if letters[0] != side or outcome not in (None, event.scope.truth(node)):
                yield tested(evidence.events, event)


def _counts_clockwise(evidence: Evidence, turn: Event, headings: list[Key]) -> bool:
    """Whether D added 1 or L took 1 off, as is usual. Then the table's order is what is off."""
    side = dict(evidence.truth.case.turns).get(evidence.second - 1)
    before, after = next(turn.changes[key] for key in headings if key in turn.changes)
    is_number = type(before) is type(after) is int
    return is_number and (after - before) % 4 == (1 if side == "D" else 3)


def _holds_a_turn(evidence: Evidence, event: Event, key: Key) -> bool:
    """Whether it was filled by a loop of the set-up, as the input's turns are."""
    changer = evidence.events.changer(key, event)
    return changer is not None and any(
        g.has(*LOOPS) for g in evidence.events.guards(changer) if g.is_set_up
    )


def turns_unasked(evidence: Evidence) -> Clues:
    move, events = Move(evidence), evidence.events
    if not move.turn:
        yield from move.table_clues(only_faulty=True)
        yield from effects(move.working)
        return
    yield from counter_start(evidence, only_if_odd=True)
    for test in _timing_tests(evidence, events.returned(move.turn) or move.turn, move.window):
        yield from _of_a_timing_test(evidence, test, "turn-before-move")
    yield effect(move.turn, move.headings)


def _timing_tests(evidence: Evidence, turn: Event, window: list[Event]) -> list[Event]:
    """The tests that said that it was time: those over the turn, or the loop that ended before it."""
    guards = [g for g in evidence.events.guards(turn) if g.has(Kind.IF) and g in window]
    loops = [e for e in window if e.test in evidence.snake.clock.loops and e.index < turn.index]
    is_between_legs = not any(each.line in evidence.snake.clock.reach for each in turn.callers())
    timing = [g for g in guards if _reads_the_clock(evidence, g)]
    return timing[:1] or (loops[-1:] if is_between_legs else guards[-1:]) or [turn]


def _reads_the_clock(evidence: Evidence, event: Event) -> bool:
    writers = (evidence.events.writer(key, event) for key in event.reads)
    passed_on = (key for w in writers if w and w.second == event.second for key in w.reads)
    return not evidence.counters.isdisjoint([*event.reads, *passed_on])


def misses_turn(evidence: Evidence) -> Clues:
    move, events = Move(evidence), evidence.events
    yield from move.table_clues(only_faulty=True)
    fresh = [e for e in move.window if e.line not in evidence.lines_of_plain_seconds]
    if move.turn:  # it changed, and yet the move did not
        yield effect(events.returned(move.turn) or move.turn, move.headings)
        yield from effects(move.working)
    for event in fresh[::-1]:
        is_dropped = event.has(Kind.SIMPLE) and not event.outline.targets(event.line)
        if is_dropped and not event.call and not move.turn and _is_in_vain(event, move):
            yield ran(event)
    attempts = [e for e in move.window if e.line in move.turning_lines and not e.test]
    for attempt in (e for e in attempts if e.line not in evidence.lines_of_plain_seconds):
        yield effect(events.returned(attempt) or attempt, move.headings)
    yield from _side_tests(evidence, move.window[-1], move) if move.window else ()
    for test in _blocking_tests(evidence, move):
        yield from _skipped_test(evidence, test, move)
        yield from _of_a_timing_test(evidence, test, "turn-one-late", "turn-skipped-on-apple")
    for event in move.window:
        if event.test in evidence.snake.clock.loops and event.second == evidence.second:
            yield from _of_a_leg(evidence, event)
    jumps = (event for event in fresh if event.has(*JUMPS))
    yield from (ran(event).naming("turn-skipped-on-apple") for event in jumps)
    for attempt in attempts[-1:]:  # one line both tests the time and turns
        yield from _of_a_timing_test(evidence, attempt, "turn-one-late")
    yield from effects(fresh)


def _is_in_vain(call: Event, move: Move) -> bool:
    """Whether it called a function that worked a direction out, and then kept none of it."""
    events = move.events
    inside, returned = events.called(call), events.returned(call)
    is_given = any(key in event.reads for key in move.headings for event in (call, *inside))
    gives = returned is not None and returned.has(Kind.RETURN) and bool(returned.nodes)
    sets_its_own = any(
        e.line in move.turning_lines and e.changes and e.caller is call for e in inside
    )
    return is_given and (gives or sets_its_own)


def _skipped_test(evidence: Evidence, blocker: Event, move: Move) -> Clues:
    """The test of the time that did not run, because a test of something else stood in its way."""
    ran_lines = {event.line for event in move.window}
    if not _reads_the_clock(evidence, blocker) and blocker.line in evidence.lines_of_plain_seconds:
        outline, names = evidence.outline, set(map(name_of, evidence.counters))
        turning = sorted(move.turning_lines)
        lines = (
            n for line in turning for n in (*(g.line for g in outline.guards(line)[::-1]), line)
        )
        timing = (n for n in lines if n not in ran_lines and names & names_in(outline.nodes(n)))
        for line in islice(timing, 0 if blocker.has(Kind.CONTINUE) else 1):
            yield Clue(
                Finding("skipped", {"line": line, "second": blocker.second}),
                ("turn-skipped-on-apple",),
            )


def _blocking_tests(evidence: Evidence, move: Move) -> Iterator[Event]:
    """The tests that ran and kept a turn from running, the innermost first."""
    outline, side = evidence.outline, dict(evidence.truth.case.turns).get(evidence.second - 1)
    other_side = "L" if side == "D" else "D"
    ran_lines = {event.line for event in move.window if not event.test}
    skipped = [event for event in move.window if event.has(Kind.CONTINUE)]
    for event in reversed(move.window):
        if not event.test or event.has(*LOOPS) or event.call:
            continue
        under = {line for block in event.test.parts[1:] for line in outline.reach(block)}
        if any(node.kind is Kind.RETURN for node in statements_in(event.test.parts[1])):
            rest = (n for n in move.turning_lines if outline.function(n) == event.scope.function)
            under |= {line for line in rest if line > event.line and _is_last(evidence, event)}
        is_for_the_other = any(node.literal == other_side for node in event.nodes)
        if under & move.turning_lines - ran_lines and not is_for_the_other and not skipped:
            yield event
    yield from skipped


def _is_last(evidence: Evidence, test: Event) -> bool:
    """Whether its function returned there."""
    last = evidence.events.returned(test.caller) if test.caller else None
    return last is not None and test.test is not None and last.line in lines_in(test.test)


def _of_a_leg(evidence: Evidence, head: Event) -> Clues:
    """A loop that runs until the next turn went on for too long."""
    if (
        any(guard.has(*LOOPS) for guard in evidence.events.guards(head))
        and head.test
        and names_in(head.test.parts[0].walk())
    ):
        names = ("times-as-durations", "turn-one-late")
        yield tested(evidence.events, head).naming(*names)
        sources = (
            e for e in evidence.events.sources(head) if not e.is_set_up and e.line != head.line
        )
        yield from (
            effect(e).naming(*names) for e in sources if evidence.counters.isdisjoint(e.writes)
        )


def _of_a_timing_test(evidence: Evidence, test: Event, *mistakes: str) -> Clues:
    """If the test was given something else than the turn that is due, blame what gave it that."""
    events = evidence.events
    keys = [key for key in test.reads if key not in evidence.counters]
    stored = [e for e in events.sources(test, keys) if e.is_set_up and not e.test]
    for operand in operands(test.test.parts[0]) if test.test else ():
        name, parts = test.scope.operation(operand)
        values = [test.scope.value(part) for part in parts]
        if name not in ("==", "!=", "in", "not in") or any(each is UNKNOWN for each in values):
            continue
        wanted = (items_of(values[1]) or ()) if "in" in str(name) else values[1:]
        if values[0] not in wanted and plain(values[0]) in map(plain, wanted):
            yield from effects(stored[:1], keys)
        elif any(at > evidence.second + 1 and at in values for at, _ in evidence.truth.case.turns):
            yield from _reordering(evidence, test, keys, stored)
    shifting = (
        e
        for e in stored
        if any(events.guards(e))
        and adjusts(e)
        and any(items_of(new) for _, new in e.changes.values())
    )
    yield from (
        each.naming(*mistakes, "times-as-durations")
        for each in effects(islice(shifting, _reads_the_clock(evidence, test)), keys)
    )
    yield tested(events, test).naming(*mistakes, "times-as-durations")
    taking = (e for e in evidence.so_far[::-1] if e.line not in evidence.lines_of_plain_seconds)
    yield from effects(
        islice(
            (
                e
                for e in taking
                if not e.is_set_up and e.has(Kind.SIMPLE) and not e.test and {*e.reads} & {*keys}
            ),
            1,
        )
    )
    ticking = (events.changer(key, test) for key in test.reads if key in evidence.counters)
    yield from (each.naming(*mistakes) for each in effects(ticking, evidence.counters))
    yield from effects(events.changer(key, test) for key in keys)


def _reordering(evidence: Evidence, test: Event, keys: list[Key], stored: list[Event]) -> Clues:
    """A later turn came up too soon: the line that took one too many, or that put them in order."""
    events = evidence.events
    changers = [each for each in (events.changer(key, test) for key in keys) if each]
    yield from effects((each for each in changers if not each.is_set_up), keys)
    loops = [guard for event in stored for guard in events.guards(event) if guard.has(*LOOPS)]
    held = {*keys, *(key for event in (*stored, *loops) for key in event.reads)}
    for event in evidence.set_up[::-1]:
        lists = [
            key
            for key in event.reads
            if key in held and len(items_of(value_at(event.before, key)) or ()) > 1
        ]
        is_in_a_loop = event.test or any(guard.has(*LOOPS) for guard in events.guards(event))
        if lists and not is_in_a_loop and not events.called(event):
            yield effect(event, lists)
    makers = (events.allocation(key, test) for key in keys if items_of(value_at(test.before, key)))
    yield from effects(makers)


def plain(value: Any) -> Any:
    """The same for values that only look alike, such as 3 and "3", or a list and a tuple."""
    return tuple(map(plain, value)) if type(value) in SEQUENCES else str(value).strip()
