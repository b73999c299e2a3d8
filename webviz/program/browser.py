"""A solution in the page's worker, where nothing can interrupt a loop.

So each run is announced, the page ends the worker when one overruns, and the job is started again
with that run among those that were cut off.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from webviz.engine.case import Case
from webviz.program.notices import Notice
from webviz.program.outcome import TIME_LIMIT, Outcome, Results
from webviz.program.records import seconds_for
from webviz.program.trace import NO_TRACE, Focus, Trace

T = TypeVar("T")
Announce = Callable[[str | None, float], None]  # what is about to run, and for how many seconds


class NotBuiltError(Exception):
    """The compiler's words, and the causes that are known."""

    def __init__(self, output: str, notices: Iterable[Notice]) -> None:
        self.output, self.notices = output, tuple(notices)


@dataclass(frozen=True)
class Watchdog:
    announce: Announce
    cut_off: Mapping[str, Mapping[str, Any]]  # by the name of each run, its outcome

    def guarded(self, name: str, seconds: float, work: Callable[[], T]) -> T | None:
        """None if that work was cut off before."""
        if name in self.cut_off:
            return None
        self.announce(name, seconds)
        result = work()
        self.announce(None, 0)
        return result

    def launch(
        self, run: Callable[[str, bool], Outcome], cases: Iterable[Case], feed_file: bool = True
    ) -> Results:
        for case in cases:
            text = case.text()
            outcome = self.guarded(text, TIME_LIMIT, lambda: run(text, feed_file))  # noqa: B023
            yield case, outcome or Outcome(**self.cut_off[text])

    def trace(self, focus: Focus, work: Callable[[], Trace]) -> Trace:
        return self.guarded("tracing", seconds_for(focus), work) or NO_TRACE
