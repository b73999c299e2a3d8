"""The lines of a program that run once a second, and so tell its seconds apart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from webviz.engine.history import History
from webviz.replay.program.outline import Outline
from webviz.replay.program.trace import Step, Trace

Clock = frozenset[int]

_MOST_CLOCKS = 12


class Game(NamedTuple):
    """A case, played truly and by the program."""

    truth: History
    trace: Trace

    @property
    def is_right(self) -> bool:
        return self.trace.printed == self.truth.answer


def ticks(trace: Trace, clock: Clock) -> list[Step]:
    return [step for step in trace.steps if step.line in clock]


def clocks(games: Sequence[Game], code: Sequence[str]) -> list[Clock]:
    """The likeliest, in the order in which they first run."""
    hits = [Counter(step.line for step in game.trace.steps if step.line) for game in games]
    lines = list(dict.fromkeys(line for counts in hits for line in counts))
    possible = dict.fromkeys([*(Clock([line]) for line in lines), *_groups(games, lines, code)])

    def miss(clock: Clock) -> int:
        """How far its ticks are from the seconds that each game lasted, by the program's count."""
        total = 0
        for game, counts in zip(games, hits, strict=True):
            count, printed = sum(counts[line] for line in clock), game.trace.printed
            lasted = printed if printed and 0 < printed < 100 else game.truth.answer
            total += max(0, abs(min(count, 100) - lasted) - 1) if count else 100
        return total

    likely = sorted(possible, key=miss)[:_MOST_CLOCKS]
    if not all(game.is_right for game in games):  # its count may mean nothing
        last_lines = [step.line for step in games[0].trace.steps[-80:] if step.line]
        likely += [Clock([line]) for line in list(dict.fromkeys(last_lines))[-2 * _MOST_CLOCKS :]]
    outline, order = Outline(code), {line: place for place, line in enumerate(lines)}

    def rank(clock: Clock) -> tuple[bool, int, int]:
        first = min(clock & order.keys(), key=order.__getitem__)
        repeats = any(sum(counts[line] for line in clock) > 1 for counts in hits)
        return not (repeats or outline.is_in_loop(first)), order[first], len(clock)

    return sorted(set(likely), key=rank)


def _groups(games: Sequence[Game], lines: list[int], code: Sequence[str]) -> Iterator[Clock]:
    """A program with two loops has no one such line, but has the same line twice, or a counter."""
    same_text: defaultdict[str, set[int]] = defaultdict(set)
    for line, text in enumerate(code, start=1):
        same_text["".join(text.split())].add(line)
    counting: defaultdict[str, set[int]] = defaultdict(set)
    for game in games:
        for step, after in pairwise(game.trace.steps):
            for name, value in after.values.items() if after.values is not step.values else ():
                before = step.values.get(name)
                if type(value) is int and type(before) is int and value == before + 1:
                    counting[name].add(step.line)
    for group in (*same_text.values(), *counting.values()):
        if len(group.intersection(lines)) > 1:
            yield Clock(group)
