"""Mistakes can print the same numbers and still be different. A traced snake tells them apart."""

from dataclasses import replace

from webviz.checker.faults import Fault
from webviz.engine.history import simulate
from webviz.mistakes.replaying import mistake_replay
from webviz.replay.value import Replay, cells_at

_MOST_SECONDS = 300


def narrowed(fault: Fault, traced: Replay) -> Fault:
    """With only the names whose own snake does what the traced one did."""
    truth = simulate(fault.case)
    agreeing = (
        each
        for each in fault.named
        if _agree(traced, mistake_replay(truth, each.mistake, each.variant))
    )
    return replace(fault, named=tuple(agreeing))


def roles_to_suspect(fault: Fault, traced: Replay) -> str:
    """A name fits every case of the suite, so it says more than one second's symptom does."""
    names = narrowed(fault, traced).named
    return names[0].mistake.roles if len(names) == 1 else ""


def named(traced: Replay, fault: Fault) -> Replay:
    if len(fault.named) != 1:
        return traced
    return replace(traced, mistake=fault.named[0].mistake.id, variant=fault.named[0].variant)


def _agree(traced: Replay, model: Replay) -> bool:
    """Either may hold the body that matters in a queue or on a board."""
    last = min(traced.seconds, model.seconds, _MOST_SECONDS)
    seconds = [second for second in range(1, last) if second not in traced.unseen]
    if any(traced.heads[t] not in (None, model.heads[t]) for t in seconds):
        return False
    if traced.found != "body":
        return True
    return any(
        all(set(cells_at(theirs, t)) == set(cells_at(ours, t)) for t in seconds)
        for theirs in (traced.body, traced.marked or [])
        for ours in (model.body, model.marked or model.body)
    )
