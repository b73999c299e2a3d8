"""A settled reading applied to one run."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from webviz.engine.history import History
from webviz.replay.parting import compared, ended
from webviz.replay.program.settling import Fit, Settled
from webviz.replay.program.trace import Focus, Step, Trace
from webviz.replay.search import Reading, agreeing, recorded, sightings
from webviz.replay.stays import StayRecorder
from webviz.replay.value import Replay, Stay

_EXTRA_SECONDS = 200  # for which a program is followed past the true ending
_LONG_GAME = 500  # beyond this, copying boards each second would cost too much
_STUCK_STEPS = 50_000


def _fits(settled: Settled, truth: History) -> list[Fit]:
    boards = (settled.grid, settled.apples) if truth.answer <= _LONG_GAME else ()
    return [fit for fit in (settled.snake, settled.head, *boards) if fit]


def focus_on_snake(settled: Settled, truth: History) -> Focus:
    names = {path.variable for fit in _fits(settled, truth) for path in fit.holder.paths}
    most_steps = min(Focus().most_steps, 2 * _STUCK_STEPS + 1000 * truth.answer)
    lines = sorted(settled.snake.clock)
    return Focus(0, 0, lines, sorted(names), truth.answer + _EXTRA_SECONDS, most_steps)


def misses_seconds(settled: Settled, trace: Trace) -> bool:
    """The program counted more of them than its clock ticked."""
    ticked = sum(bool(step.line) for step in trace.steps) + settled.snake.reading.shift
    return trace.printed is not None and ticked < trace.printed


def with_likelier_head(settled: Settled, truth: History, trace: Trace) -> Settled:
    """A snake that goes wrong before it grows has not yet shown at which end its head is."""
    snake = settled.snake
    if snake.is_whole or snake.holder.shape != "sequence":
        return settled
    samples = list(snake.samples(step for step in trace.steps if step.line))
    ends = [snake.reading._replace(head=end) for end in (snake.reading.head, "first", "last")]

    def rank(reading: Reading) -> tuple[int, int]:
        seen = (each for each in sightings(samples, reading) if each.second < truth.answer)
        heads = takewhile(lambda each: each.cells[:1] == (truth.head(each.second),), seen)
        return len(list(agreeing(truth, samples, reading))), len(list(heads))

    return replace(settled, snake=snake._replace(reading=max(ends, key=rank)))


def followed(settled: Settled, truth: History, trace: Trace) -> Replay:
    snake, fits = settled.snake, _fits(settled, truth)
    steps = _ticks_of_play(snake, trace)
    replay = recorded(truth, sightings(snake.samples(steps), snake.reading), snake.reading)
    if head := settled.head:
        heads = {t: cells[0] for t, cells in sightings(head.samples(steps), head.reading)}
        replay = replace(replay, heads=[heads.get(t, at) for t, at in enumerate(replay.heads)])
    marked, apples = (
        _stays(fit, steps, replay.seconds) if fit in fits and fit else None
        for fit in (settled.grid, settled.apples)
    )
    replay = replace(replay, marked=None if _same(marked, replay.body) else marked, apples=apples)
    if trace.ending == "crashed":
        replay = replace(replay, ending="crashed")
    elif trace.ending == "cut":
        idle = trace.steps[-1].position - (steps[-1].position if steps else 0) if trace.steps else 0
        replay = replace(replay, ending="endless" if idle >= _STUCK_STEPS else "cut")
    elif replay.ending != "cut":
        replay = ended(truth, replay, trace.printed)
    return compared(truth, replay)


def _ticks_of_play(snake: Fit, trace: Trace) -> list[Step]:
    """A loop such as `while alive` is tested once more after the fatal second."""
    steps = [step for step in trace.steps if step.line]
    last_two = [cells for _, cells in snake.samples(steps[-2:])]
    stood_still = len(last_two) == 2 and last_two[0] == last_two[1]
    had_ended = trace.printed is not None and trace.printed < len(steps) + snake.reading.shift
    return steps[:-1] if stood_still and had_ended and trace.ending == "finished" else steps


def _same(marked: list[Stay] | None, body: list[Stay]) -> bool:
    return marked is None or sorted(marked) == sorted(body)


def _stays(fit: Fit, steps: Sequence[Step], seconds: int) -> list[Stay]:
    recorder = StayRecorder()
    for second, cells in sightings(fit.samples(steps), fit.reading):
        recorder.see(second, cells)
    return recorder.stays(seconds)
