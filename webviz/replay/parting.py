"""Where a replay parts from the true game. Nothing else decides that."""

from collections import Counter
from dataclasses import replace

from webviz.engine.case import Cell
from webviz.engine.history import History
from webviz.replay.stays import changes
from webviz.replay.value import Finding, Replay, Stay

Parting = tuple[int, Finding]


def compared(truth: History, replay: Replay) -> Replay:
    """The replay with `diverges_at` and `parting` filled in."""
    found = replay.found and (_on_the_way(truth, replay) or _at_the_end(truth, replay))
    second, finding = found or (None, None)
    return replace(replay, diverges_at=second, parting=finding)


def ended(truth: History, replay: Replay, printed: int | None) -> Replay:
    """The fatal second may be seen on the way out, so a program's answer settles where it ends."""
    replay = replace(replay, printed=printed)
    if replay.seconds == truth.answer and replay.found == "body":  # all true seconds, and no other
        return replay
    ran_on_unseen = printed is not None and replay.seconds < printed <= truth.answer
    if printed is not None and (printed == replay.seconds - 1 or ran_on_unseen):
        return lasting(replay, printed)
    return replay


def lasting(replay: Replay, seconds: int) -> Replay:
    def within(stays: list[Stay]) -> list[Stay]:
        return [s._replace(until=min(s.until, seconds)) for s in stays if s.since < seconds]

    added = range(replay.seconds, seconds)
    return replace(
        replay,
        heads=replay.heads[:seconds] + [None] * len(added),
        body=within(replay.body),
        marked=replay.marked and within(replay.marked),
        apples=replay.apples and within(replay.apples),
        unseen=[second for second in (*replay.unseen, *added) if second < seconds],
    )


def _on_the_way(truth: History, replay: Replay) -> Parting | None:
    """The first second at which both snakes live and cover different cells."""
    theirs, unseen = changes(replay.body), set(replay.unseen)
    surplus: Counter[Cell] = Counter()  # their cells less the true ones; zeros are dropped
    tail = 0
    for second, head in enumerate(replay.heads[: truth.answer]):
        right, length = truth.head(second), truth.lengths[second]
        moves = [(right, -1), *theirs.get(second, ())]
        if tail <= second - length:
            moves.append((truth.head(tail), 1))
            tail += 1
        for cell, change in moves:
            surplus[cell] += change
            if not surplus[cell]:
                surplus.pop(cell)
        if head and head != right:
            return second, Finding("head", {"right": right, "yours": head})
        if surplus and replay.found == "body" and second not in unseen:
            if extra := surplus.total():
                return second, Finding("length", {"right": length, "yours": length + extra})
            cells = {"right": min(surplus, key=surplus.__getitem__)}
            return second, Finding("cells", {**cells, "yours": surplus.most_common(1)[0][0]})
    return None


def _at_the_end(truth: History, replay: Replay) -> Parting | None:
    end = truth.answer
    if replay.seconds > end:
        return end, Finding(f"goes_on_past_{truth.ending.kind}")
    if replay.ending == "cut":
        return None
    if replay.seconds < end or replay.ending in ("undefined", "crashed", "endless"):
        return replay.seconds, Finding(f"ends_{replay.ending}")
    if replay.fatal_cell and replay.fatal_cell != truth.ending.cell:
        return end, Finding("head", {"right": truth.ending.cell, "yours": replay.fatal_cell})
    if replay.printed not in (end, None):
        return end, Finding("printed", {"right": end, "yours": replay.printed or 0})
    return None
