"""Blame for a game that goes on past its end, or ends before it."""

from collections.abc import Iterable

from webviz.analysis.blame.clues import Clue, Clues, clue, decided, effect, effects, ran, tested
from webviz.analysis.blame.evidence import Evidence, last_of
from webviz.analysis.events import Event
from webviz.analysis.outline import JUMPS, LOOPS, names_in
from webviz.analysis.scope import ORDERINGS, items_of
from webviz.analysis.snake.fitting import Fit
from webviz.analysis.snake.shapes import cell_in, value_at
from webviz.engine.case import START, Cell
from webviz.program.syntax import Kind


def passes_wall(evidence: Evidence) -> Clues:
    events = evidence.events
    yield from noticed_in_vain(evidence)
    tests = wall_tests(evidence, evidence.during(evidence.second, evidence.second + 1))
    yield from (tested(events, test).naming("wall-too-far") for test in tests[:2])
    for test in tests[:1] or _ending_tests(evidence)[:1]:
        yield from _bounds(evidence, test)
    yield from (tested(events, test) for test in _ending_tests(evidence))


def wall_tests(evidence: Evidence, events: Iterable[Event]) -> list[Event]:
    """The lines that compared the head with a bound, first the one for the wall that it is at."""
    origin = evidence.snake.shown.reading.origin
    outside = [at for at in evidence.truth.ending.cell if not 1 <= at <= evidence.truth.case.size]
    beyond = [at - 1 + origin for at in outside]

    def likeness(event: Event) -> int:
        best = 0
        for node in (n for n in event.nodes if n.word in (*ORDERINGS, "==") and len(n.parts) == 2):
            keys, values = event.keys(node.walk()), [event.scope.value(p) for p in node.parts]
            is_near = all(type(v) is int for v in values) and abs(values[0] - values[1]) <= 1
            if node.parts[0].kind is not Kind.INDEX or node.word != "==":
                score = 2 * bool(evidence.position_keys & {*keys}) + any(
                    v in beyond for v in values
                )
                best = max(
                    best,
                    score
                    + is_near
                    + (node.word != "==")
                    - 2 * any(k in evidence.counters for k in keys),
                )
        return best

    lines = {event.line: event for event in reversed([*events]) if not event.call}
    return sorted(
        (e for e in reversed(lines.values()) if likeness(e) >= 3), key=lambda e: -likeness(e)
    )


def _ending_tests(evidence: Evidence) -> list[Event]:
    """The tests of this second that look at a cell and can end the game."""
    return [
        event
        for event in evidence.during(evidence.second)
        if event.test and not event.call and not evidence.position_keys.isdisjoint(event.reads)
        if event.test in evidence.snake.clock.loops or evidence.outline.can_end_the_game(event.test)
    ]


def _bounds(evidence: Evidence, test: Event) -> Clues:
    """The lines of the set-up that built walls on a board which the test reads, or changed a bound."""
    apples = evidence.snake.apples
    placing = (
        {c.event.line for c in evidence.changes_to(apples, evidence.set_up)} if apples else set()
    )
    keys = [key for key in test.reads if key not in evidence.position_keys]
    for event in reversed(evidence.set_up):
        is_own_work = any(node.kind is Kind.LITERAL for node in event.nodes)
        is_start = evidence.snake.marks and [*evidence.changes_to(evidence.snake.marks, [event])]
        if (
            is_own_work
            and event.changes.keys() & keys
            and event.line not in placing
            and not is_start
        ):
            yield effect(event, keys)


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
    for test in tests[:1]:
        for fit in (snake.marks, snake.body):
            if fit and _looks_at(evidence, test, fit) and cell not in fit.cells(test.before):
                yield from _why_it_is_missing(evidence, fit, cell, test)
        yield from _stored_otherwise(evidence, cell)
        walks = [guard for guard in events.guards(test) if guard.has(*LOOPS)][:1]
        if cell == evidence.truth[-1].body[-1]:  # a search that finds all but the tail
            yield from (tested(events, w) for w in walks if w.test not in snake.clock.loops)
    yield from (tested(events, test) for test in tests)
    mentions = any(
        names_in(events.outline.nodes(t.line)) & _names(snake.body) for t in _all_tests(evidence)
    )
    names = ["no-body-check"] * bool(snake.body and not tests and not mentions)
    walls = wall_tests(evidence, evidence.during(evidence.second))
    yield from (tested(events, t).naming(*names) for t in (*_ending_tests(evidence)[::-1], *walls))


def _names(fit: Fit | None) -> set[str]:
    return {path.name for path in fit.holder.paths} if fit else set()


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
    snake, outline = evidence.snake, evidence.outline

    def can_end(event: Event) -> bool:
        if event.has(Kind.IF, Kind.LOOP) and event.test:
            return event.test in snake.clock.loops or outline.can_end_the_game(event.test)
        return event.has(Kind.RETURN) or any(type(v) is bool for _, v in event.changes.values())

    fits = [fit for fit in (snake.marks, snake.body) if fit]
    window = evidence.during(evidence.second) + evidence.during(evidence.second + 1)
    found = [
        e
        for e in window
        if not e.call and can_end(e) and any(_looks_at(evidence, e, f) for f in fits)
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
        yield from start_lines(evidence, unmarked=fit)
    else:
        yield from _unmarked(evidence, fit, entered)


def start_lines(evidence: Evidence, unmarked: Fit | None = None) -> Clues:
    """The lines that put the snake on its first cell, and any that put a mark elsewhere."""
    snake, events = evidence.snake, evidence.events
    first = next((event for event in events if not event.is_set_up), events[-1])
    names = ["start-not-marked"] * bool(unmarked and unmarked is snake.marks and snake.body)
    if unmarked:
        writes = [
            e for e in evidence.set_up if e.writes & unmarked.keys and not any(events.guards(e))
        ]
        stray = [e for e in writes if any(t.kind is Kind.INDEX for t in e.outline.targets(e.line))]
        yield from effects(stray[-1:], unmarked.keys)
    for fit in filter(None, (snake.body, snake.head)):
        makers = [change.event for change in evidence.changes_to(fit, evidence.set_up)]
        writers = [events.writer(path.key, first) for path in fit.holder.paths]
        yield from (each.naming(*names) for each in effects([*makers[::-1], *writers], fit.keys))
        for maker in makers[-1:]:
            yield from effects(events.writer(key, maker) for key in maker.reads)
    if unmarked:
        yield from effects(
            [e for e in evidence.set_up if e.writes & unmarked.keys][:1], unmarked.keys
        )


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
        is_read = fit and not fit.keys.isdisjoint(ending.decision.keys)
        if fit and is_read and cell in fit.cells(test.before):
            yield from _why_it_is_there(evidence, fit, cell, test)
    boards = [key for key in ending.decision.keys if key not in evidence.position_keys]
    if not any(items_of(value_at(test.before, key)) is None for key in boards[:1]):
        yield from _cell_writers(evidence, test, boards)
    yield decided(ending.decision).naming("wall-too-near")
    yield from _bounds(evidence, test)
    yield from map(decided, ending.chain[::-1])


def _cell_writers(evidence: Evidence, test: Event, boards: list[str]) -> Clues:
    """The line that gave the board's cell the value that the test found there."""
    for node in test.nodes:
        if node.kind is Kind.INDEX is node.parts[0].kind and {*test.keys(node.walk())} & {*boards}:
            value = test.scope.value(node)
            for event in evidence.events.before(test):
                scope = test.scope.with_values(
                    {k: v for k, v in event.before.items() if k in boards}
                )
                if event.changes.keys() & boards and (
                    scope.value(node) != value or event.changes[boards[0]][0] is None
                ):
                    yield effect(event, boards).naming("wall-too-near")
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
        keys = [key for key in clear.reads if key not in fit.keys]
        earlier = [e for e in evidence.events.sources(clear, keys) if not e.is_set_up]
        pointers = [e for e in earlier if e.second < clear.second and e.writes & {*keys}]
        is_head = not evidence.position_keys.isdisjoint(keys)
        yield from (each.naming(*names) for each in effects([] if is_head else pointers[:1], keys))
        yield effect(clear, fit.keys).naming(*names)
        yield from effects(e for e in earlier if evidence.position_keys.isdisjoint(e.writes))


def runs_out(evidence: Evidence) -> Clues:
    ending, events, turns = evidence.ending, evidence.events, evidence.truth.case.turns
    decision = ending.decision if ending else None
    last = decision.event if decision else ending.exit if ending else events[-1]
    loops = [g for g in (last, *events.guards(last)) if g.has(*LOOPS)]
    names = ["stops-after-last-turn"] * (evidence.second >= turns[-1].second)
    if evidence.second != turns[-1].second and decision:
        for source in events.sources(
            last, [k for k in decision.keys if k not in evidence.counters]
        ):
            if source.is_set_up and _sets_a_limit(source, evidence):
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
    """Outside the loops that read the input, it stores about the second at which the game stopped."""
    if any(guard.has(*LOOPS) for guard in evidence.events.guards(event)):
        return False
    last_turn = max((at for at, _ in evidence.truth.case.turns if at < evidence.second), default=0)
    near = {str(evidence.second - start + off) for start in (0, last_turn) for off in (-1, 0, 1)}
    values = (
        event.scope.value(n) for n in event.nodes if n not in event.outline.targets(event.line)
    )
    return any(str(value) in near - {"0", "1"} for value in values)
