"""Settling how a program holds its snake, on games that show enough to tell."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import NamedTuple

from webviz.engine.case import Case, Turn
from webviz.engine.history import History, simulate
from webviz.engine.reading import parse
from webviz.replay.program import holders
from webviz.replay.program.clocks import Clock, Game, clocks, ticks
from webviz.replay.program.holders import Holder, Survey
from webviz.replay.program.symptoms import turns_made
from webviz.replay.program.trace import Step, plain_name
from webviz.replay.search import Cells, Reading, Sample, agreeing, readings, sightings

_ORDERS = ("row", "column")
_ABOUT_AS_GOOD = 6  # seconds, over all games
_MOST_TICKS = 60
_MOST_CHOICES = 8
_BY_CHANCE = 8  # seconds, over all games, that a counter or a loop's index may match
_RARER_LEAD = 5  # seconds by which a rarer holder must do better


@cache
def probes() -> tuple[Case, ...]:
    """They open plainly, turn both ways, eat, cross their own path, and end both ways."""
    return (
        parse("7/5/1 4/2 5/4 3/5 5/6 1/6/4 D/6 D/8 L/10 L/13 L/16 L"),
        parse("6/4/1 4/1 5/2 5/3 4/6/4 D/6 D/8 D/9 D/10 D/20 L"),
        parse("5/2/1 3/4 2/3/3 D/6 L/15 D"),
    )


class Fit(NamedTuple):
    holder: Holder
    reading: Reading
    clock: Clock
    matched: int = 0
    is_whole: bool = False  # it matches every second of every game
    is_exact: bool = False  # and it ticks for no second after those
    keeps_up: bool = False  # its clock ticks for every second that the program counts

    def samples(self, steps: Iterable[Step]) -> Iterator[Sample]:
        return samples_of(self.holder, steps)


@dataclass(frozen=True)
class Settled:
    snake: Fit
    head: Fit | None = None  # beside a body that has no order
    grid: Fit | None = None  # beside a queue
    apples: Fit | None = None
    choices: tuple[str, ...] = ()


def samples_of(holder: Holder, steps: Iterable[Step]) -> Iterator[Sample]:
    for tick, step in enumerate(steps):
        if (cells := holder.cells(step.values)) is not None:
            yield tick, cells


class Search:
    def __init__(self, games: Sequence[Game], code: Sequence[str]) -> None:
        self._games, self._code = games, code
        self._ticks = {
            clock: [ticks(game.trace, clock)[:_MOST_TICKS] for game in games]
            for clock in clocks(games, code)
        }
        moments = {
            (index, step.position): step.values
            for of_games in self._ticks.values()
            for index, steps in enumerate(of_games)
            for step in steps
        }
        self._survey = Survey(
            [moments[key] for key in sorted(moments, key=lambda k: (-k[0], k[1]))]
        )
        self._bodies = list(holders.bodies(self._survey))

    def settle(
        self, is_wrong: bool, picked: str | None = None, heads_only: bool = False
    ) -> Settled | None:
        """With `picked`, that holder is read as well as it can be, whether or not it fits."""
        bodies = self._fits(self._bodies)
        heads = [fit for fit in self._fits(holders.heads(self._survey)) if fit.matched > _BY_CHANCE]
        if heads and not (bodies and bodies[0].is_whole):
            every = list(self._ticks)
            tried = dict.fromkeys([heads[0].clock, every[0], every[-1]])
            rarer = self._fits(holders.rarer_bodies(self._survey), list(tried))
            needed = max(bodies[0].matched if bodies else 0, _BY_CHANCE) + _RARER_LEAD
            bodies = [fit for fit in rarer[:1] if fit.matched >= needed] + bodies
        named = {fit.holder.name: fit for fit in reversed(bodies + heads)}
        # What a right program holds cannot be wrong, so a body that differs is not its snake.
        plays_well = all(game.is_right for game in self._games)
        trusted = [
            fit
            for fit in (heads if heads_only else _queue_first(bodies)[:1] + heads)
            if fit.is_whole or not plays_well or (is_wrong and fit.matched >= _BY_CHANCE)
        ]
        snake = named.get(picked or "") or next(iter(trusted), None)
        if not snake:
            return None
        if self._starts_downwards(snake):
            snake = snake._replace(reading=snake.reading._replace(order="row"))
        offered = dict.fromkeys(fit.holder.name for fit in [snake, *bodies[:20], *heads])
        settled = Settled(snake, choices=tuple(offered)[:_MOST_CHOICES])
        if snake.holder.shape == "set":
            beside = self._fits(holders.heads(self._survey), [snake.clock])
            in_step = (fit for fit in beside if fit.matched >= snake.matched > 3)
            settled = replace(settled, head=next(in_step, None))
        elif snake.holder.shape == "sequence":
            settled = replace(settled, grid=self._grid_beside(snake))
        return replace(settled, apples=self._apples_beside(snake, settled.grid))

    def _starts_downwards(self, fit: Fit) -> bool:
        """Read column first, such a snake would seem to mistake both its apples and its turns."""
        if fit.is_whole or fit.reading.order != "column" or fit.holder.shape == "head":
            return False
        mirrors = [_mirrored(game.truth.case) for game in self._games]
        played = list(zip(mirrors, self._games, self._ticks[fit.clock], strict=True))
        seconds = [
            t for m, _, ticked in played for t in agreeing(m, fit.samples(ticked), fit.reading)
        ]
        return len(seconds) > fit.matched and all(g.trace.printed == m.answer for m, g, _ in played)

    def _fits(self, candidates: Iterable[Holder], tried: Sequence[Clock] = ()) -> list[Fit]:
        """Each holder's best, if it matches at all; the best of them first."""
        best = []
        for holder in candidates:
            fits: list[Fit] = []
            for clock in tried or self._ticks:
                fits += self._fits_at(holder, clock)
                if fits and max(fits, key=_rank).is_exact:
                    break
            best += [self._best_of(fits)] if fits else []
        return sorted(best, key=_rank, reverse=True)

    def _best_of(self, fits: list[Fit]) -> Fit:
        """Halfway through a second, a snake that goes wrong at once can fit longer by chance."""
        best = max(fits, key=_rank)
        if best.matched >= _BY_CHANCE:
            return best
        starts_well = [
            fit
            for fit in fits
            if fit.matched >= len(self._games)
            and not fit.reading.shift
            and self._is_of_play(fit.clock, best.clock)
        ]
        at_the_top = [fit for fit in starts_well if fit.clock == starts_well[0].clock]
        return max(at_the_top, key=_rank, default=best)

    def _is_of_play(self, clock: Clock, beside: Clock) -> bool:
        """Unlike a loop over the input, it ticks among the other, and as often as is printed."""
        own, other = self._ticks[clock][0], self._ticks[beside][0]
        is_over_before = len(own) > 1 and other and own[-1].position < other[0].position
        return not is_over_before and all(
            abs(len(steps) - min(game.trace.printed, _MOST_TICKS)) <= 1
            for game, steps in zip(self._games, self._ticks[clock], strict=True)
            if game.trace.printed is not None
        )

    def _fits_at(self, holder: Holder, clock: Clock) -> Iterator[Fit]:
        of_games = list(zip(self._games, self._ticks[clock], strict=True))
        game, steps = max(of_games, key=lambda each: min(len(each[1]), 2))
        opening = list(samples_of(holder, steps[:2]))
        if not any(0 < len(cells) <= 2 for _, cells in opening):
            return
        possible = [
            r for r in readings(holder.shape, (0, 1, -1)) if [*agreeing(game.truth, opening, r)]
        ]
        samples = [list(samples_of(holder, steps)) for _, steps in of_games] if possible else []
        for reading in possible:
            matched, is_whole, is_exact = 0, True, True
            keeps_up = all(
                len(steps) + reading.shift >= min(game.trace.printed or 0, _MOST_TICKS - 1)
                for game, steps in of_games
            )
            for (game, steps), of_game in zip(of_games, samples, strict=True):
                seconds = list(agreeing(game.truth, of_game, reading))
                matched += len(seconds)
                is_whole &= len(seconds) >= game.truth.answer - 2
                is_whole &= (len(seconds) == len(list(sightings(of_game, reading)))) or (
                    seconds[-1:] == [game.truth.answer - 1]
                )
                is_exact &= len(seconds) == game.truth.answer == len(steps) + reading.shift
            yield Fit(holder, reading, clock, matched, is_whole, is_whole and is_exact, keeps_up)

    def turns_made(self, fit: Fit) -> set[str]:
        made: set[str] = set()
        for game in self._games:
            seconds = agreeing(game.truth, fit.samples(ticks(game.trace, fit.clock)), fit.reading)
            made |= turns_made(game.truth, max(seconds, default=0))
        return made

    def _seen(self, fit: Fit) -> list[dict[int, Cells]]:
        return [
            dict(sightings(fit.samples(steps), fit.reading)) for steps in self._ticks[fit.clock]
        ]

    def _beside(self, snake: Fit, holder: Holder) -> Iterator[Fit]:
        for origin, order in product((snake.reading.origin, 1 - snake.reading.origin), _ORDERS):
            yield Fit(holder, Reading(origin, order, "unordered", snake.reading.shift), snake.clock)

    def _grid_beside(self, snake: Fit) -> Fit | None:
        """The board or set that holds most of the queue's cells, and none that it never visits."""
        bodies = self._seen(snake)
        visited = [{cell for body in game.values() for cell in body} | {(1, 1)} for game in bodies]
        best, most = None, 0.5 * sum(len(body) for game in bodies for body in game.values())
        for holder in self._bodies:
            is_another = holder.shape == "set" and holder.paths[0] not in snake.holder.paths
            for fit in self._beside(snake, holder) if is_another else ():
                first = [cells for game in self._seen_first(fit) for cells in game]
                if len(first) > len(bodies):  # more than the start: apples or walls
                    break
                pairs = [
                    (set(cells), set(body.get(second, ())), path)
                    for game, body, path in zip(self._seen(fit), bodies, visited, strict=True)
                    for second, cells in game.items()
                ]
                shared = sum(len(cells & body) - len(cells - path) for cells, body, path in pairs)
                if shared > most:
                    best, most = fit, shared
        return best

    def _seen_first(self, fit: Fit) -> list[Cells]:
        firsts = (fit.holder.cells(steps[0].values) for steps in self._ticks[fit.clock] if steps)
        return [fit.reading.cells(cells or ()) for cells in firsts]

    def _apples_beside(self, snake: Fit, grid: Fit | None) -> Fit | None:
        """What holds the apples at the start, and is still used once the game runs."""
        apples = [set(game.truth.case.apples) for game in self._games]
        start = self._ticks[snake.clock][0][0].position if self._ticks[snake.clock][0] else 0
        running = {step.line for step in self._games[0].trace.steps if step.position >= start}
        used = " ".join(self._code[line - 1] for line in running if 0 < line <= len(self._code))
        fits = [
            fit
            for holder in self._bodies
            if plain_name(holder.paths[0].variable) in used
            for fit in self._beside(snake, holder)
            if list(map(set, self._seen_first(fit))) == apples
        ]

        def rank(fit: Fit) -> tuple[int, int]:
            """A rule for a board can take in parts of the snake too, which appear later."""
            seen = self._seen(fit)
            games = zip(seen, apples, strict=True)
            strays = sum(len({*cells} - true) for game, true in games for cells in game.values())
            return -strays, len({*seen[0].values()})

        fit = max(fits, key=rank, default=None)
        if not fit or snake.matched > 12:
            return fit
        # It may have misread them, which only its snake's own way of counting can show.
        same_board = grid if grid and grid.holder.paths == fit.holder.paths else None
        if not same_board and snake.reading.order == "column":
            return None
        return fit._replace(reading=(same_board or snake).reading._replace(head="unordered"))


def _mirrored(case: Case) -> History:
    """The game in a mirror that lies along the diagonal."""
    turns = tuple(Turn(second, "L" if side == "D" else "D") for second, side in case.turns)
    return simulate(Case(case.size, tuple((column, row) for row, column in case.apples), turns))


def _queue_first(bodies: list[Fit]) -> list[Fit]:
    """Where a queue and a board go wrong at about the same time, the queue shows more."""
    close = [fit for fit in bodies if fit.matched >= bodies[0].matched - _ABOUT_AS_GOOD]
    queues = [fit for fit in close if fit.holder.shape == "sequence" and len(fit.holder.paths) == 1]
    return bodies if not queues or bodies[0].is_whole else queues


def _rank(fit: Fit) -> tuple[int, bool, bool, bool, bool]:
    """A clock of several lines may hold one that these games never reach."""
    is_queue = fit.holder.shape == "sequence"
    return fit.matched, fit.is_exact, is_queue, fit.keeps_up, len(fit.clock) == 1
