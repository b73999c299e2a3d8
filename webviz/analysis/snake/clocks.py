"""The loop that plays the game. One round of it is one second."""

from collections.abc import Iterator
from typing import NamedTuple

from webviz.analysis.outline import LOOPS, Outline, names_in, statements_in
from webviz.engine.history import History
from webviz.program.syntax import Kind, Node
from webviz.program.trace import Trace, Values


class Run(NamedTuple):
    """A case, played truly and by the program."""

    truth: History
    trace: Trace

    @property
    def is_right(self) -> bool:
        return self.trace.printed == self.truth.answer


class Clock(NamedTuple):
    loops: tuple[Node, ...]  # more than one where the last leg has a loop of its own; or a function
    lines: frozenset[int]  # of which one runs at the start of each round
    reach: frozenset[int]  # every line that a round can run

    def ticks(self, trace: Trace) -> list[int]:
        """The steps at which its rounds start."""
        return [place for place, step in enumerate(trace.steps) if step.line in self.lines]

    def states(self, trace: Trace) -> list[Values]:
        return [trace.steps[place].values for place in self.ticks(trace)]


def clocks(outline: Outline) -> Iterator[Clock]:
    """Each loop with those that do the same work, each loop alone, and each function."""
    loops = [node for node in outline.root.walk() if node.kind in LOOPS and _first_line(node)]
    functions = [f for named in outline.functions.values() for f in named if _first_line(f)]
    names = {
        loop: names_in(n for line in outline.reach(_body(loop)) for n in outline.nodes(line))
        for loop in loops
    }

    def are_twins(a: Node, b: Node) -> bool:
        is_nested = a.line in outline.reach(_body(b)) or b.line in outline.reach(_body(a))
        return not is_nested and len(names[a] & names[b]) > 0.55 * len(names[a] | names[b]) > 2

    groups = []
    for loop in loops:
        twins = [other for other in loops if other is loop or are_twins(loop, other)]
        groups.append(tuple(t for t in twins if not any(t in u.ancestors() for u in twins)))
    for group in dict.fromkeys([*groups, *((each,) for each in (*loops, *functions))]):
        reach = frozenset(line for each in group for line in outline.reach(each))
        yield Clock(group, frozenset(map(_first_line, group)), reach)


def _body(loop: Node) -> Node:
    return loop.parts[-1 if loop.kind is Kind.FUNCTION else 1]


def _first_line(loop: Node) -> int:
    """Of the first statement that runs just once a round, or 0."""
    once = (each for each in statements_in(_body(loop)) if each.kind not in LOOPS)
    return next((s.line for s in once if names_in(s.walk()) and s.line != loop.line), 0)
