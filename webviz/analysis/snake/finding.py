"""Settling how a program holds its snake, on games that show enough to tell."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from webviz.analysis.outline import Outline
from webviz.analysis.snake import holders
from webviz.analysis.snake.boards import apples_beside, marks_beside, reframed
from webviz.analysis.snake.clocks import Clock, Run, clocks
from webviz.analysis.snake.fitting import Fit, Game, ranked
from webviz.analysis.snake.holders import Survey
from webviz.engine.case import Case
from webviz.engine.reading import parse
from webviz.program.trace import Trace, Values

_MOST_ROUNDS = 40
_MOST_CHOICES = 8
_NEARLY_ALL = 0.9


@cache
def probes() -> tuple[Case, ...]:
    """They open plainly, turn both ways, eat, cross their own path, and end both ways."""
    return (
        parse("7/5/1 4/2 5/4 3/5 5/6 1/6/4 D/6 D/8 L/10 L/13 L/16 L"),
        parse("6/4/1 4/1 5/2 5/3 4/6/4 D/6 D/8 D/9 D/10 D/20 L"),
        parse("5/2/1 3/4 2/3/3 D/6 L/15 D"),
    )


@dataclass(frozen=True)
class Snake:
    """Where a program keeps each part of the game."""

    clock: Clock
    head: Fit | None
    body: Fit | None
    marks: Fit | None = None  # the body again, on a board beside its queue
    apples: Fit | None = None
    positions: tuple[Fit, ...] = ()  # all that holds the head, or the cell that it is to enter
    choices: tuple[str, ...] = ()

    @property
    def shown(self) -> Fit:
        fit = self.body or self.head
        assert fit
        return fit


def find_snake(outline: Outline, runs: Sequence[Run], picked: str | None = None) -> Snake | None:
    """With `picked`, that holder is read as well as it can be, whether or not it fits best."""
    found = [_Search(outline, runs, clock) for clock in clocks(outline)]
    searches = [search for search in found if any(states for _, states in search.games)]
    if not searches:
        return None
    search = max(searches, key=_Search.rank)
    if not search.heads or search.heads[0].right_heads <= len(runs):  # it holds no head that moves
        by_count = sorted(searches, key=_Search.miscount)[:2]
        search = max([search, *by_count], key=lambda each: each.best_score())
    return search.snake(picked)


class _Search:
    """For one clock."""

    def __init__(self, outline: Outline, runs: Sequence[Run], clock: Clock) -> None:
        self._outline, self._runs, self._clock = outline, runs, clock
        self.games = [(truth, clock.states(trace)[:_MOST_ROUNDS]) for truth, trace in runs]
        self._survey = self._survey_of(self.games)
        self.heads = ranked(holders.heads(self._survey), self.games)
        self._bodies = cache(self._ranked_bodies)

    def _survey_of(self, games: Sequence[Game]) -> Survey:
        return Survey([states for _, states in games], self._outline, self._clock.reach)

    def rank(self) -> tuple[float, int]:
        return self.heads[0].score if self.heads else 0, -self.miscount()

    def miscount(self) -> int:
        """How far its rounds are from the seconds that the program counts."""
        counted = [min(_MOST_ROUNDS, trace.printed or truth.answer) for truth, trace in self._runs]
        return sum(abs(len(s) - count) for (_, s), count in zip(self.games, counted, strict=True))

    def best_score(self) -> float:
        return max((fit.score for fit in (*self.heads, *self._bodies())), default=0)

    def _ranked_bodies(self) -> list[Fit]:
        fits = ranked(holders.bodies(self._survey), self.games)
        most = max((fit.right_heads for fit in (*fits, *self.heads)), default=0)
        if not fits or fits[0].right_bodies < _NEARLY_ALL * most:
            fits += ranked(holders.rarer_bodies(self._survey), self.games)
        return sorted(fits, key=lambda fit: -fit.score)

    def _is_what_it_dies_on(self, body: Fit) -> bool:
        """A list of every visit, kept for some other use, also starts like a snake."""
        if body.right_bodies >= _NEARLY_ALL * body.right_heads:
            return True
        for truth, states in self.games:
            seen = dict(body.sightings(states))
            for second in range(1, truth.answer - 1):
                goes_on = self.heads and self._head_at(states, second) == truth.head(second)
                if (
                    goes_on
                    and truth.head(second) in seen.get(second - 1, ())
                    and second + 1 in seen
                ):
                    return False
        return not all(run.is_right for run in self._runs[: len(probes())])

    def _head_at(self, states: Sequence[Values], second: int) -> object:
        return dict(self.heads[0].sightings(states)).get(second, (None,))[0]

    def snake(self, picked: str | None) -> Snake | None:
        bodies, head = self._bodies(), next(iter(self.heads), None)
        body = next(iter(bodies), None)
        if body and (head and body.score <= head.score or not self._is_what_it_dies_on(body)):
            body = None
        if chosen := next((f for f in (*bodies, *self.heads) if f.holder.name == picked), None):
            body, head = (None, chosen) if chosen in self.heads else (chosen, head)
        shown = body or head
        if not shown or shown.right_heads < len(self._runs) - 1:
            return None
        if body and head and (head.right_heads < body.right_heads - len(self._runs)):
            head = None
        names = dict.fromkeys(fit.holder.name for fit in (shown, *bodies[:20], *self.heads))
        usual = list(holders.bodies(self._survey))
        marks = marks_beside(shown, usual, self.games) if shown.holder.shape != "set" else None
        apples = apples_beside(usual, self.games, shown.reading.shift)
        moved: Callable[[Fit], Fit] = lambda fit: fit  # noqa: E731
        if apples:
            apples, moved = reframed(shown, marks, apples, self._runs, self.games)
        head, body, marks = (moved(fit) if fit else None for fit in (head, body, marks))
        positions, choices = (*map(moved, self._positions()),), (*names,)[:_MOST_CHOICES]
        return Snake(self._clock, head, body, marks, apples, positions, choices)

    def _positions(self) -> tuple[Fit, ...]:
        games = [(truth, _with_locals(trace, self._clock)) for truth, trace in self._runs]
        fits = ranked(holders.heads(self._survey_of(games)), games)
        return tuple(fit for fit in fits if fit.score >= 0.6 * fits[0].score)


def _with_locals(trace: Trace, clock: Clock) -> list[Values]:
    """The variables at the start of each round and at the end, with those that came and went."""
    states: list[Values] = []
    seen: dict[str, object] = {}
    for step in trace.steps:
        seen.update(step.values if states or step.line in clock.lines else {})
        if step.line in clock.lines:
            states.append(dict(seen))
    return [*states, seen][:_MOST_ROUNDS]
