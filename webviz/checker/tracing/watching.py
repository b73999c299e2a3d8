"""From a program and a case to its replay: the snake, the lines round the parting, the blame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pygments.lexer import Lexer

from webviz.checker.outcome import Outcome
from webviz.checker.tracing.colours import coloured
from webviz.engine.case import Case
from webviz.engine.history import History, simulate
from webviz.replay.program.blame import Blamed, crash_roles, fatal_role, last_tests, suspects
from webviz.replay.program.clocks import Game
from webviz.replay.program.following import (
    focus_on_snake,
    followed,
    misses_seconds,
    with_likelier_head,
)
from webviz.replay.program.listing import line_steps, seconds_of
from webviz.replay.program.outline import Outline
from webviz.replay.program.roles import Observed, roles_of
from webviz.replay.program.settling import Search, Settled, probes
from webviz.replay.program.symptoms import grid_disagreement, symptom_of
from webviz.replay.program.trace import Focus, Step, Trace, Tracer
from webviz.replay.value import Finding, Listing, Replay

MOST_BLAMED = 3
_PROBE_STEPS = 60_000
_SECONDS_BEFORE, _SECONDS_AFTER = 14, 4  # round the parting, for which line steps are kept
_BLIND_STEPS = 2000  # the last ones, kept where there are no seconds to go by


@dataclass(frozen=True)
class Watched:
    replay: Replay
    suspects: list[int]  # every line under suspicion, the likeliest first


class Watcher:
    def __init__(
        self, source: str, lexer: Lexer, trace: Tracer, passes: Callable[[], bool]
    ) -> None:
        """`passes` says whether the program passes the whole suite. It is seldom needed."""
        self._source = source.replace("\r\n", "\n").replace("\r", "\n")
        self._colours, self._code = coloured(self._source, lexer)
        self._is_python = "python" in lexer.aliases
        self._trace, self._passes = trace, passes

    def _played(self, case: Case) -> Game:
        return Game(simulate(case), self._trace(case, Focus(most_steps=_PROBE_STEPS)))

    @cached_property
    def _probes(self) -> list[Game]:
        return [self._played(case) for case in probes()]

    @cached_property
    def _search(self) -> Search:
        return Search(self._probes, self._code)

    def watch(
        self,
        case: Case,
        untouched: Outcome,
        picked: str | None = None,
        lead: Callable[[Replay], str] = lambda _: "",
    ) -> Watched:
        """`untouched` is the run without tracing, and `picked` the user's own choice of holder.

        `lead` gives the roles of the lines to suspect first, once the snake is known.
        """
        truth = simulate(case)
        is_wrong = untouched.number != truth.answer
        for heads_only in (False, True):
            if not (found := self._read(truth, is_wrong, picked, heads_only)):
                break
            settled, trace = found
            if not _is_faithful(trace, untouched):
                return self._without_a_trace("trace_differs", untouched)
            settled = with_likelier_head(settled, truth, trace)
            replay = followed(settled, truth, replace(trace, printed=untouched.number))
            if not picked and _fitted_by_chance(settled, replay):
                continue
            # If a right program seems to part from the game, it is the reading that is wrong.
            if picked or not replay.parting or is_wrong or not self._passes():
                return self._explained(truth, settled, trace, replay, lead(replay))
        return self._without_a_snake(truth, untouched)

    def _read(
        self, truth: History, is_wrong: bool, picked: str | None, heads_only: bool
    ) -> tuple[Settled, Trace] | None:
        if not (settled := self._search.settle(is_wrong, picked, heads_only)):
            return None
        trace = self._trace(truth.case, focus_on_snake(settled, truth))
        if is_wrong and misses_seconds(settled, trace):  # in a loop that no probe reached
            wider = Search([*self._probes, self._played(truth.case)], self._code)
            again = wider.settle(is_wrong, picked, heads_only)
            if again and again.snake.keeps_up:
                return again, self._trace(truth.case, focus_on_snake(again, truth))
        return settled, trace

    def _without_a_trace(self, reason: str, untouched: Outcome) -> Watched:
        replay = Replay(None, [], [], "cut", printed=untouched.number)
        return _watched(replay, self._listing([], [], [Finding(reason)], [], []), [])

    def _explained(
        self, truth: History, settled: Settled, trace: Trace, replay: Replay, lead: str
    ) -> Watched:
        shift = settled.snake.reading.shift
        beats = [step.position for step in trace.steps if step.line]
        middle = replay.seconds if replay.diverges_at is None else replay.diverges_at
        first, last = (middle + reach - shift for reach in (-_SECONDS_BEFORE, _SECONDS_AFTER))
        start = beats[first] if 0 < first < len(beats) else 0
        stop = beats[last] if last < len(beats) else (beats[-1] if beats else 0) + _PROBE_STEPS
        steps = self._trace(truth.case, Focus(start, stop, most_steps=stop)).steps
        seconds = [min(t, replay.seconds) for t in seconds_of(steps, beats, shift)]
        symptom = symptom_of(truth, replay, self._search.turns_made(settled.snake))
        blamed = self._blamed(symptom, settled, steps, seconds, middle, lead) if symptom else []
        notes = _how_it_was_read(settled)
        names = (
            {"queue": settled.snake.holder.name, "grid": settled.grid.holder.name}
            if settled.grid
            else {}
        )
        if symptom and (disagreement := grid_disagreement(replay, names)):
            notes.append(disagreement)
        said = [Finding(symptom, {"second": middle})] if symptom else []
        listing = self._listing(steps, seconds, notes, said, blamed)
        return _watched(replay, replace(listing, choices=list(settled.choices)), blamed)

    def _blamed(
        self,
        symptom: str,
        settled: Settled,
        steps: list[Step],
        seconds: list[int],
        second: int,
        lead: str,
    ) -> list[Blamed]:
        outline = Outline(self._code)
        roles = roles_of(outline, Observed(self._probes, settled.snake), settled)
        ran = [(t, step.line) for t, step in zip(seconds, steps, strict=True) if step.line]
        if symptom in ("crash", "endless") and ran:
            roles |= crash_roles(outline, ran[-1][1], [line for _, line in ran])
        just_then = [line for t, line in ran if second - 1 <= t <= second]
        if symptom.startswith("stops_"):
            lead = lead or fatal_role(roles, just_then)
        return suspects(symptom, roles, just_then, lead)

    def _without_a_snake(self, truth: History, untouched: Outcome) -> Watched:
        whole = self._trace(truth.case, Focus(0, 0, most_steps=3 * _PROBE_STEPS))
        if not whole.steps:
            return self._without_a_trace("trace_failed", untouched)
        if not _is_faithful(whole, untouched):
            return self._without_a_trace("trace_differs", untouched)
        end = whole.steps[-1].position
        last = Focus(max(0, end - _BLIND_STEPS), end + 1, most_steps=end + 1)
        steps = self._trace(truth.case, last).steps
        ran, blamed = [step.line for step in steps if step.line], []
        if untouched.status != "finished" and ran:
            symptom = "crash" if untouched.status == "crashed" else "endless"
            blamed = suspects(symptom, crash_roles(Outline(self._code), ran[-1], ran), ran)
        elif untouched.number is not None and untouched.number < truth.answer:
            blamed = last_tests(Outline(self._code), ran)
        replay = Replay(None, [], [], "cut", printed=untouched.number)
        return _watched(replay, self._listing(steps, [0] * len(steps), [], [], blamed), blamed)

    def _listing(
        self,
        steps: Sequence[Step],
        seconds: Sequence[int],
        notes: list[Finding],
        said: list[Finding],
        blamed: list[Blamed],
    ) -> Listing:
        said = said + [Finding(f"line_{role}", {"line": n}) for n, role in blamed[:MOST_BLAMED]]
        listed = line_steps(steps, seconds, self._is_python)
        return Listing(self._source, self._colours, listed, notes, said)


def _fitted_by_chance(settled: Settled, replay: Replay) -> bool:
    """It started rightly in the probes, and no input changes the start."""
    is_rare = len(settled.snake.holder.paths) > 1
    never_ticked = not replay.seconds and replay.ending == "stopped"
    return replay.diverges_at == 0 and (is_rare or never_ticked)


def _is_faithful(trace: Trace, untouched: Outcome) -> bool:
    """Undefined behaviour, for one, can make a traced build do something else."""
    if trace.ending == "cut":
        return True
    if trace.ending == "crashed":
        return untouched.status != "finished"
    is_alike = trace.printed == untouched.number or untouched.has_extra_output
    return untouched.status == "flooded" or (untouched.status == "finished" and is_alike)


def _watched(replay: Replay, listing: Listing, blamed: list[Blamed]) -> Watched:
    lines = [each.line for each in blamed]
    return Watched(replace(replay, lines=lines[:MOST_BLAMED], listing=listing), lines)


def _how_it_was_read(settled: Settled) -> list[Finding]:
    holder, (origin, order, head, _) = settled.snake.holder, settled.snake.reading
    read = Finding(f"read_{head}", {"name": holder.name, "origin": origin})
    return [read, *([Finding("read_columns_first")] if order == "column" else [])]
