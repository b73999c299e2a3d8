"""Blame for a game that ends rightly but prints another number, or none."""

from webviz.analysis.blame.clues import Clues, decided, effect, effects, ran
from webviz.analysis.blame.evidence import Evidence
from webviz.analysis.events import Event
from webviz.analysis.outline import LEAVING
from webviz.program.syntax import Kind


def miscounts(evidence: Evidence) -> Clues:
    return (each.naming("last-second-not-counted") for each in _miscounts(evidence))


def _miscounts(evidence: Evidence) -> Clues:
    events = evidence.events
    telling = _telling(evidence)
    # A line after the game that adds to the count or takes from it.
    yield from (ran(event) for event in telling if _adjusts(event))
    yield from counter_start(evidence, only_if_odd=True)
    sources = [source for event in telling for source in events.sources(event)]
    counting = [e for e in sources if not e.is_set_up and _adjusts(e)]
    yield from effects(counting[:1])
    yield from map(ran, telling[:1])
    yield from effects(counting[1:])
    yield from counter_start(evidence)
    yield from effects(event for event in sources if not event.is_set_up)


def _telling(evidence: Evidence) -> list[Event]:
    """The lines from the fatal test on that held the number which was printed, the last first."""
    ending, printed = evidence.ending, evidence.replay.printed
    start = ending.chain[-1].event.index if ending and ending.chain else 0
    return [
        event
        for event in reversed(evidence.events[start:])
        if not event.has(Kind.LOOP, Kind.EACH)
        and (
            any(type(v := event.scope.value(n)) is int and v == printed for n in event.nodes)
            or any(after == printed for _, after in event.changes.values())
            or evidence.events.returned(event)
        )
    ]


def _adjusts(event: Event) -> bool:
    return any(node.word in ("+", "-") and node.kind is not Kind.LITERAL for node in event.nodes)


def counter_start(evidence: Evidence, only_if_odd: bool = False) -> Clues:
    """The line that started the count. It is odd if the count is ahead in the first second."""
    first = evidence.during(1)
    for key in evidence.counters:
        writer = evidence.events.writer(key, first[0]) if first else None
        counts = [event.changes[key] for event in first if key in event.changes]
        is_odd = bool(counts) and counts[0][0] not in (0, None)
        if writer and (is_odd or not only_if_odd):
            yield effect(writer, [key])


def silent(evidence: Evidence) -> Clues:
    ending, events = evidence.ending, evidence.events
    later = events[ending.chain[-1].event.index :] if ending and ending.chain else []
    yield from map(ran, [event for event in later if event.has(*LEAVING)][-1:])
    yield from map(ran, later[-1:])
    yield from map(decided, ending.chain[::-1] if ending else ())
