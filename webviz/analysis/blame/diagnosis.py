"""From the evidence to one symptom and at most three lines."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

from webviz.analysis.blame import collisions, counting, crashes, feeding, steering
from webviz.analysis.blame.clues import Clue, Clues, clue, effect
from webviz.analysis.blame.evidence import Evidence
from webviz.analysis.blame.symptoms import Symptom, symptom_of
from webviz.analysis.events import Event, Events
from webviz.analysis.outline import holder_of
from webviz.program.syntax import Kind
from webviz.replay.value import Finding

MOST_BLAMED = 3

_BLAME: dict[Symptom, Callable[[Evidence], Clues]] = {
    Symptom.START: collisions.start_lines,
    Symptom.CRASH: crashes.crashes,
    Symptom.ENDLESS: crashes.endless,
    Symptom.MISCOUNTS: counting.miscounts,
    Symptom.SILENT: counting.silent,
    Symptom.BAD_MOVE: steering.bad_move,
    Symptom.STARTS_ASTRAY: steering.starts_astray,
    Symptom.TURNS_EARLY: steering.turns_unasked,
    Symptom.TURNS_UNASKED: steering.turns_unasked,
    Symptom.TURNS_WRONG_WAY: steering.turns_wrong_way,
    Symptom.MISSES_TURN: steering.misses_turn,
    Symptom.EATS_TWICE: feeding.eats_twice,
    Symptom.KEEPS_TAIL: feeding.keeps_tail,
    Symptom.MISSES_APPLE: feeding.misses_apple,
    Symptom.BAD_TAIL: feeding.bad_tail,
    Symptom.PASSES_WALL: collisions.passes_wall,
    Symptom.PASSES_BODY: collisions.passes_body,
    Symptom.ENDS_EARLY: collisions.ends_early,
    Symptom.RUNS_OUT: collisions.runs_out,
}


class Diagnosis(NamedTuple):
    symptom: Finding | None = None
    clues: tuple[Clue, ...] = ()


def diagnose(evidence: Evidence) -> Diagnosis:
    symptom = symptom_of(evidence)
    if not symptom:
        return Diagnosis()
    said = Finding(symptom.value, {"second": evidence.second})
    clues = chain(misfires(evidence.events, evidence.so_far), _BLAME[symptom](evidence))
    return Diagnosis(said, best_of(clues))


def best_of(clues: Iterable[Clue]) -> tuple[Clue, ...]:
    """The first that is said of each line, for the first few lines."""
    found: dict[int, Clue] = {}
    for each in clues:
        first = found.setdefault(each.line, each)
        found[each.line] = first.naming(*first.mistakes, *each.mistakes)
        if len(found) == MOST_BLAMED:
            break
    return tuple(found.values())


def misfires(events: Events, ran: Iterable[Event]) -> Clues:
    """Lines that did not do what their form says, whatever the symptom."""
    for event in ran:
        statements = events.outline.statements(event.line)
        parts = [part for each in statements if each.kind is Kind.SIMPLE for part in each.parts]
        if len(statements) == len(parts) == 1 and parts[0].word == "==" and not event.changes:
            yield clue("set_up_idle" if event.is_set_up else "idle", event)
        cells = [
            t for t in events.outline.targets(event.line) if t.kind is Kind.INDEX is t.parts[0].kind
        ]
        if len(cells) == 1 and len(statements) == 1 and event.changes:
            [key] = event.keys([holder_of(cells[0])])[:1] or [""]
            said, maker = effect(event, [key]), crashes.allocation(events, key, event)
            if (
                said.finding.code.endswith("several") and maker
            ):  # its rows are one and the same list
                yield from (effect(maker, [key]), said)
