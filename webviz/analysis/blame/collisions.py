"""Blame for a game that goes on past its end, or ends before it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from webviz.analysis.blame.clues import Clue, Clues, clue, decided, effect, effects, ran, tested
from webviz.analysis.blame.evidence import Evidence, last_of
from webviz.analysis.blame.starting import unmarked_start
from webviz.analysis.events import Event, Key, name_of
from webviz.analysis.outline import JUMPS, LOOPS, holder_of, names_in
from webviz.analysis.scope import ORDERINGS, items_of
from webviz.analysis.snake.fitting import Fit
from webviz.analysis.snake.shapes import cell_in, value_at
from webviz.engine.case import START, Cell
from webviz.program.syntax import Kind, Node


def passes_wall(evidence: Evidence) -> Clues:
    events = evidence.events
    yield from noticed_in_vain(evidence)
    tests = wall_tests(evidence, evidence.during(evidence.second, evidence.second + 1))
    for test in tests[:1]:
        yield from _wrong_size(evidence, test, test.reads)
    yield from (tested(events, test).naming("wall-too-far") for test in tests[:2])
    for test in _ending_tests(evidence)[:1] if not tests else ():
        yield from _wall_builders(evidence, test)
    yield from (tested(events, test) for test in _ending_tests(evidence))


def wall_tests(evidence: Evidence, events: Iterable[Event]) -> list[Event]:
    """The lines that compared the head with a bound, first the one for the wall that it is at."""
    origin = evidence.snake.shown.reading.origin
    outside = [at for at in evidence.truth.ending.cell if not 1 <= at <= evidence.truth.case.size]
    beyond = [at - 1 + origin for at in outside]

    def likeness(event: Event) -> int:
        best = 0
        for node in (
            n for n in event.nodes if n.operator in (*ORDERINGS, "==") and len(n.parts) == 2
        ):
            keys, values = event.keys(node.walk()), [event.scope.value(p) for p in node.parts]
            is_near = all(type(v) is int for v in values) and abs(values[0] - values[1]) <= 1
            if node.parts[0].kind is not Kind.INDEX or node.operator != "==":
                score = 2 * bool(evidence.position_keys & {*keys}) + any(
                    v in beyond for v in values
                )
                best = max(
                    best,
                    score
                    + is_near
                    + (node.operator != "==")
                    - 2 * any(k in evidence.counters for k in keys),
                )
        return best

    lines = {event.line: event for event in reversed([*events]) if not event.call}
    return sorted(
        (e for e in reversed(lines.values()) if likeness(e) >= 3), key=lambda e: -likeness(e)
    )


def _ending_tests(evidence: Evidence) -> list[Event]:
    """The tests of this second that ended some game, or that look at a cell and could."""
    endings = (run.ending for run in evidence.runs if run.ending and run.ending.is_collision)
    fatal = {ending.chain[-1].event.line for ending in endings}
    return [
        event
        for event in evidence.during(evidence.second)
        if not event.call
        if event.line in fatal
        or (
            event.test
            and not evidence.position_keys.isdisjoint(event.reads)
            and _can_end(evidence, event)
        )
    ]


def _can_end(evidence: Evidence, event: Event) -> bool:
    if event.has(Kind.IF, Kind.LOOP, Kind.CASE) and event.test:
        return event.test in evidence.snake.clock.loops or evidence.outline.can_end_the_game(
            event.test
        )
    return event.has(Kind.RETURN) or any(type(after) is bool for _, after in event.changes.values())


def _wrong_size(evidence: Evidence, test: Event, keys: Iterable[Key]) -> Clues:
    """The line that gave a bound of the test another value than N, by its own arithmetic."""
    for key in (key for key in keys if key not in evidence.position_keys):
        value = value_at(test.before, key)
        if type(value) is int and value > 0 and value != evidence.truth.case.size:
            sources = (
                e for e in evidence.events.sources(test, [key]) if e.is_set_up and not e.test
            )
            own = (e for e in sources if any(type(n.literal) is int for n in e.nodes))
            yield from effects([next(own, None)], [key])


def _wall_builders(evidence: Evidence, test: Event) -> Clues:
    """The lines of the set-up that filled a board which the test reads, other than with apples."""
    snake, keys = evidence.snake, [node_key for _, node_key, _ in _cells_read(evidence, test)]
    fits = filter(None, (snake.apples, snake.marks, snake.body))
    placing = {
        c.event.line
        for fit in fits
        for c in evidence.changes_to(fit, evidence.set_up)
        if len(c.added) == 1
    }
    builders = (
        e for e in evidence.set_up[::-1] if e.changes.keys() & keys and e.line not in placing
    )
    return effects(builders, keys)


def _cells_read(evidence: Evidence, test: Event) -> Iterator[tuple[Event, Key, Node]]:
    """The cells of boards that the test looked at, itself or through a value taken in this second."""
    writers = (
        evidence.events.writer(key, test) for key in test.reads if key not in evidence.position_keys
    )
    for event in (test, *(each for each in writers if each and each.second == test.second)):
        for node in event.nodes:
            if node.kind is Kind.INDEX is node.parts[0].kind:
                yield from ((event, key, node) for key in event.keys([holder_of(node)]))


def noticed_in_vain(evidence: Evidence) -> Clues:
    """A test did fire in the fatal second, and what it led to did not end the game."""
    events = evidence.events
    fired: list[Event] = []
    for event in evidence.during(evidence.second):
        if event.line in evidence.lines_of_live_seconds or event.test or event.call:
            continue
        guard = next(events.guards(event), None)
        if guard and guard.has(Kind.IF) and (fired or _is_collision_test(evidence, guard)):
            fired.append(event)
    jump = last_of(event for event in fired if event.has(*JUMPS))
    if jump and jump.has(Kind.RETURN) and jump.caller:
        yield ran(jump.caller)
    yield from (clue("went_on", event) for event in ([jump] if jump else fired[-1:]))
    yield from effects(fired)


def _is_collision_test(evidence: Evidence, test: Event) -> bool:
    assert test.test
    is_ending = evidence.outline.can_end_the_game(test.test) or any(
        node.kind in JUMPS for node in test.test.parts[1].walk()
    )
    about_cells = not evidence.position_keys.isdisjoint(test.reads)
    return (is_ending and about_cells) or bool(wall_tests(evidence, [test]))


def passes_body(evidence: Evidence) -> Clues:
    snake, events, cell = evidence.snake, evidence.events, evidence.truth.ending.cell
    yield from noticed_in_vain(evidence)
    tests = _body_tests(evidence)
    looking = [
        e
        for e in evidence.during(evidence.second)
        if snake.marks and e.test and _looks_at(evidence, e, snake.marks)
    ]
    for test in (tests or looking)[:1]:
        for fit in (snake.marks, snake.body):
            if fit and _looks_at(evidence, test, fit) and cell not in fit.cells(test.before):
                yield from _why_it_is_missing(evidence, fit, cell, test)
        yield from _stored_otherwise(evidence, cell)
        walks = [guard for guard in events.guards(test) if guard.has(*LOOPS)][:1]
        if cell == evidence.truth[-1].body[-1]:  # a search that finds all but the tail
            yield from (
                tested(events, w)
                for w in walks
                if names_in(w.nodes) & _names(snake.body)
                or any(n.operator for n in w.nodes)
                and w.test not in snake.clock.loops
            )
    yield from (tested(events, test) for test in tests)
    mentions = any(
        names_in(events.outline.nodes(t.line)) & _names(snake.body) for t in _all_tests(evidence)
    )
    names = ["no-body-check"] * bool(snake.body and not tests and not mentions)
    walls = wall_tests(evidence, evidence.during(evidence.second))
    yield from (tested(events, t).naming(*names) for t in (*_ending_tests(evidence)[::-1], *walls))


def _names(fit: Fit | None) -> set[str]:
    return {fit.holder.paths[0].name} if fit else set()


def _all_tests(evidence: Evidence) -> list[Event]:
    """Those of this second, less any that decide whether the tail moves."""
    return [
        event
        for event in evidence.during(evidence.second)
        if event.test and event.test not in evidence.snake.clock.loops
        if not evidence.outline.reach(event.test) & evidence.tail_lines
    ]


def _looks_at(evidence: Evidence, test: Event, fit: Fit) -> bool:
    """Itself, through a loop round it, or through a value that was taken out in this second."""
    events = evidence.events
    loops = [
        g for g in events.guards(test) if g.has(*LOOPS) and g.test not in evidence.snake.clock.loops
    ]
    writers = [events.writer(k, test) for k in test.reads if k not in evidence.position_keys]
    near = (test, *loops[:1], *(w for w in writers if w and w.second == test.second))
    return any(names_in(each.nodes) & _names(fit) for each in near)


def _body_tests(evidence: Evidence) -> list[Event]:
    snake = evidence.snake

    fits = [fit for fit in (snake.marks, snake.body) if fit]
    window = evidence.during(evidence.second) + evidence.during(evidence.second + 1)
    found = [
        e
        for e in window
        if not e.call and _can_end(evidence, e) and any(_looks_at(evidence, e, f) for f in fits)
    ]
    return list({event.line: event for event in reversed(found)}.values())[::-1]


def _why_it_is_missing(evidence: Evidence, fit: Fit, cell: Cell, test: Event) -> Clues:
    """The cell is part of the true body, but not where the test looks."""
    changes = [each for each in evidence.changes_to(fit) if each.event.index < test.index]
    entered = max(t for t in range(evidence.second) if evidence.truth.head(t) == cell)
    erased = last_of(c.event for c in changes if cell in c.removed and c.event.second >= entered)
    if erased:
        is_early = erased.second == evidence.second
        yield effect(erased, fit.keys).naming(*["tail-moves-first"] * is_early)
        yield tested(evidence.events, test)
    elif not entered:
        yield from unmarked_start(evidence, fit)
    else:
        yield from _unmarked(evidence, fit, entered)


def _unmarked(evidence: Evidence, fit: Fit, second: int) -> Clues:
    """The head entered a cell in that second, and left no mark."""
    events, during = evidence.events, evidence.during(second)
    every = (event for run in evidence.runs for event in run.events if not event.is_set_up)
    marking = {change.event.line for change in evidence.changes_to(fit, every) if change.added}
    writes = [e for e in during if e.writes & fit.keys and e.line not in evidence.tail_lines]
    freeing = {change.event for change in evidence.changes_to(fit, during) if change.removed}
    yield from effects((event for event in writes[::-1] if event not in freeing), fit.keys)
    guards = (
        e for e in during[::-1] if e.has(Kind.IF) and e.test and e.outline.reach(e.test) & marking
    )
    yield from [tested(events, guard).naming("apple-not-removed") for guard in guards][:1]
    if body := evidence.snake.body:
        yield from effects(
            (c.event for c in evidence.changes_to(body, during) if c.added), body.keys
        )


def _stored_otherwise(evidence: Evidence, cell: Cell) -> Clues:
    """A tuple among lists equals none of them."""
    body = evidence.snake.body
    adder = evidence.adding(body, cell) if body else None
    if body and adder:
        items = (
            items_of(body.holder.paths[0].value(evidence.during(evidence.second)[0].before)) or ()
        )
        if len({type(item) for item in items if cell_in(item)}) > 1:
            odd = min(items, key=lambda item: sum(type(each) is type(item) for each in items))
            at = body.reading.cells((cell_in(odd) or cell,))[0]
            yield from effects([_first_adding(evidence, body, at)], body.keys)


def _first_adding(evidence: Evidence, fit: Fit, cell: Cell) -> Event | None:
    return next((each.event for each in evidence.changes_to(fit) if cell in each.added), None)


def ends_early(evidence: Evidence) -> Clues:
    ending, events, marks = evidence.ending, evidence.events, evidence.snake.marks
    if not ending or not ending.decision:
        yield from (tested(events, e) for e in events[::-1] if e.test in evidence.snake.clock.loops)
        return
    test, cell = ending.decision.event, evidence.truth.head(evidence.second)
    for fit in (marks, evidence.snake.body):
        if fit and _looks_at(evidence, test, fit) and cell in fit.cells(test.before):
            yield from _why_it_is_there(evidence, fit, cell, test)
    if not any(operand.operator in ORDERINGS for operand in ending.decision.operands):
        yield from _cell_writer(evidence, test)
    else:
        yield from _wrong_size(evidence, test, ending.decision.keys)
    yield decided(ending.decision).naming("wall-too-near")
    yield from map(decided, ending.chain[::-1])


def _cell_writer(evidence: Evidence, test: Event) -> Clues:
    """The line that gave a board's cell the value which the test found there."""
    for reader, key, node in islice(_cells_read(evidence, test), 1):
        value = reader.scope.value(node)
        for event in (each for each in evidence.events.before(reader) if key in each.changes):
            earlier = reader.scope.with_values({key: event.changes[key][0]})
            if earlier.value(node) != value:
                yield effect(event, [key]).naming("wall-too-near")
                return


def _why_it_is_there(evidence: Evidence, fit: Fit, cell: Cell, test: Event) -> Clues:
    """The cell is free, but the test found the body on it."""
    body = evidence.snake.body
    adder = last_of(
        c.event for c in evidence.changes_to(fit) if cell in c.added and c.event.index < test.index
    )
    if adder and (adder.second == evidence.second or (adder.is_set_up and cell != START)):
        yield effect(adder, fit.keys)
        return
    left = evidence.removing(body, cell) if body and body is not fit else None
    second = left.second if left else _second_of_leaving(evidence, cell)
    during = evidence.during(second)
    marking = {
        c.event.line
        for c in evidence.changes_to(fit, during)
        if evidence.truth.head(second) in c.added
    }
    clears = [e for e in during if e.writes & fit.keys and e.line not in marking]
    yield from tail_clues(evidence, clears[-1:], fit)
    yield from (
        each.naming("tail-never-freed") for each in effects([left or adder], (body or fit).keys)
    )


def _second_of_leaving(evidence: Evidence, cell: Cell) -> int:
    held = (t for t in range(evidence.second) if cell in evidence.truth[t].body)
    return max(held, default=0) + 1


def tail_clues(evidence: Evidence, clears: list[Event], fit: Fit) -> Clues:
    """A line that should free the tail's cell freed another: it, or what told it where the tail is."""
    names = ("tail-from-neighbours", "tail-follows-heading")
    for clear in clears:
        events = evidence.events
        keys = [
            k
            for k in clear.reads
            if k not in evidence.position_keys and _is_small(value_at(clear.before, k))
        ]
        writers = [each for each in (events.writer(key, clear) for key in keys) if each]
        pointers = [
            each
            for each in writers
            if each.second < clear.second and evidence.counters.isdisjoint(each.writes)
        ]
        steps = (events.writer(key, p) for p in pointers[:1] for key in p.reads if key not in keys)
        ways = [
            e
            for e in steps
            if e and e.second == pointers[0].second and not e.is_set_up and not e.writes & fit.keys
        ]
        is_constant = all(each.is_set_up for each in pointers) and not evidence.outline.assigned_in(
            evidence.snake.clock.reach
        ) & {*map(name_of, keys)}
        earlier = [] if is_constant else [*ways[:1], *pointers[:1]]
        yield from (
            each.naming(*names) for each in (*effects(earlier, keys), effect(clear, fit.keys))
        )
        yield from effects(each for each in writers if not each.is_set_up)


def _is_small(value: object) -> bool:
    return type(value) is int or cell_in(value) is not None


def runs_out(evidence: Evidence) -> Clues:
    ending, events, turns = evidence.ending, evidence.events, evidence.truth.case.turns
    decision = ending.decision if ending else None
    last = decision.event if decision else ending.exit if ending else events[-1]
    loops = [g for g in (last, *events.guards(last)) if g.has(*LOOPS)]
    names = ["stops-after-last-turn"] * (evidence.second >= turns[-1].second)
    keys = [key for key in decision.keys if key not in evidence.counters] if decision else None
    for source in islice((e for e in events.sources(last, keys) if _sets_a_limit(e, evidence)), 1):
        is_turn = any(items_of(after) for _, after in source.changes.values())
        yield effect(source).naming(*["dummy-turn-too-early"] * is_turn)
    if decision and not last.has(*LOOPS):
        yield decided(decision).naming(*names)
    elif evidence.second == turns[-1].second:
        loops.reverse()  # the loop over the turns is the outermost
    yield from (_ended(loop, evidence).naming(*names) for loop in loops)


def _ended(loop: Event, evidence: Evidence) -> Clue:
    return clue("loop_ended", loop, second=evidence.second)


def _sets_a_limit(event: Event, evidence: Evidence) -> bool:
    """It works out, or spells, about the second at which the game stopped, and is not given it."""
    times = [at for at, _ in evidence.truth.case.turns]
    last_turn = max((at for at in times if at <= evidence.second), default=0)
    near = {str(evidence.second - start + off) for start in (0, last_turn) for off in (-1, 0, 1)}
    if event.test or not evidence.counters.isdisjoint([*event.writes, *event.reads]):
        return False
    is_given = evidence.second in times or (
        event.is_set_up and any(g.has(*LOOPS) for g in evidence.events.guards(event))
    )
    if any(node.kind is Kind.ARRAY for node in event.nodes):
        return False
    made = (n for n in event.nodes if n.kind is Kind.LITERAL or not is_given)
    return any(
        str(event.scope.value(n)) in near - {"-1", "0", "1"}
        for n in made
        if n not in event.outline.targets(event.line)
    )
