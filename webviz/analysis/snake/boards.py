"""What a program keeps beside its snake: the body's marks on a board, and the apples."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product

from webviz.analysis.snake.clocks import Run
from webviz.analysis.snake.fitting import Fit, Game
from webviz.analysis.snake.holders import Holder
from webviz.engine.case import START, on_board
from webviz.replay.reading import Reading


def _in_each_frame(holder: Holder, shift: int) -> Iterator[Fit]:
    for order, origin in product(("row", "column"), (0, 1)):
        yield Fit(holder, Reading(origin, order, "unordered", shift))


def marks_beside(snake: Fit, holders: Sequence[Holder], games: Sequence[Game]) -> Fit | None:
    """The board or set that holds most of the snake's cells, and few that it never visits."""
    bodies = [dict(snake.sightings(states)) for _, states in games]
    paths = [{START, *(cell for body in game.values() for cell in body)} for game in bodies]

    def shared(fit: Fit) -> int:
        return sum(
            len({*cells} & {*body.get(second, ())}) - len({*cells} - path)
            for (_, states), body, path in zip(games, bodies, paths, strict=True)
            for second, cells in fit.sightings(states)
        )

    fits = [
        fit
        for holder in holders
        if holder.shape == "set" and holder.paths[0] not in snake.holder.paths
        if all(len(holder.cells(states[0]) or ()) <= 2 for _, states in games if states)
        for fit in _in_each_frame(holder, snake.reading.shift)
    ]
    best = max(fits, key=shared, default=None)
    cells = sum(len(body) for game in bodies for body in game.values())
    return best if best and shared(best) > cells / 4 else None


def apples_beside(holders: Sequence[Holder], games: Sequence[Game], shift: int) -> Fit | None:
    """What holds just the apples at the start, in whichever frame makes it so."""
    played = [({*truth.case.apples}, states) for truth, states in games if states]
    fits = [
        fit
        for holder in holders
        for fit in _in_each_frame(holder, shift)
        if all({*fit.cells(states[0])} == apples for apples, states in played[:3])
    ]

    def strays(fit: Fit) -> tuple[int, int]:
        """A rule for a board can take in parts of the snake too, which appear later."""
        seen = [(apples, {*fit.cells(state)}) for apples, states in played for state in states]
        return sum(len(cells - apples) for apples, cells in seen), sum(len(c) for _, c in seen)

    return min(fits, key=strays, default=None)


def reframed(
    snake: Fit, marks: Fit | None, apples: Fit, runs: Sequence[Run], games: Sequence[Game]
) -> tuple[Fit | None, Callable[[Fit], Fit]]:
    """Puts the apples and the snake in one frame, where the program shows that it has but one.

    Gives the apples, and a function for the fits of the snake. The apples are None if it cannot
    be told where they lie. Two against one decides: a snake that disagrees with both the apples
    and the walls starts wrongly, and so does one that runs down a board whose apples are in rows.
    """
    sharing = next((f for f in (marks, snake) if f and f.keys == apples.keys), None)
    own, theirs = apples.reading, (sharing or marks or snake).reading
    if own[:2] == theirs[:2]:
        return apples, lambda fit: fit
    is_board = apples.holder.is_board
    if is_board and own.origin != theirs.origin and _has_walls_at(own.origin, snake, runs, games):
        return apples, lambda fit: fit._replace(reading=fit.reading._replace(origin=own.origin))
    frames = [Reading(theirs.origin, order, "unordered", own.shift) for order in ("row", "column")]
    displaced = [apples._replace(reading=frame) for frame in frames if frame != own]
    best = max([apples, *displaced], key=lambda fit: _meals_explained(snake, fit, games))
    if best is apples:
        if not sharing:
            is_sure = _meals_explained(snake, apples, games) > 0
            return apples if is_sure else None, lambda fit: fit
        best = apples._replace(reading=theirs._replace(head="unordered"))
    if is_board and (own.order, best.reading.order) == ("row", "column"):
        return _transposed(best), _transposed
    return best, lambda fit: fit


def _transposed(fit: Fit) -> Fit:
    order = "row" if fit.reading.order == "column" else "column"
    return fit._replace(reading=fit.reading._replace(order=order))


def _meals_explained(snake: Fit, apples: Fit, games: Sequence[Game]) -> int:
    """The seconds in which it grew on one of those apples, less those in which only one was so."""
    total = 0
    for _, states in games:
        lying = {*apples.cells(states[0])} if states else set()
        for (_, before), (_, after) in pairwise(snake.sightings(states)):
            entered = lying.intersection(after).difference(before)
            grew = len(after) > len(before)
            total += (1 if grew and entered else -1) * bool(grew or entered)
            lying -= entered
    return total


def _has_walls_at(origin: int, snake: Fit, runs: Sequence[Run], games: Sequence[Game]) -> bool:
    """Whether its games are too short or too long in the way that the other origin would make."""
    shifted = snake._replace(reading=snake.reading._replace(origin=origin))
    for truth, states in games:
        size = truth.case.size
        seen = [cell for _, cells in shifted.sightings(states[1:-1]) for cell in cells]
        if not all(on_board(cell, size) for cell in seen):
            return False
    return not any(run.is_right and run.truth.ending.kind == "wall" for run in runs[-1:])
