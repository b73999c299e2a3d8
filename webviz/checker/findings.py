"""A verdict with what tracing adds to it: the replay, and only the names that fit the snake."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from webviz.checker.examination import Examination
from webviz.checker.naming import named, narrowed, roles_to_suspect
from webviz.checker.tracing.watching import MOST_BLAMED, Watcher
from webviz.replay.value import Finding, Replay

if TYPE_CHECKING:
    from webviz.checker.mending import FixJson


@dataclass(frozen=True)
class Findings:
    examined: Examination
    replay: Replay | None = None
    suspects: list[int] = field(default_factory=list)
    fix: "FixJson | None" = None

    def with_fix(self, fix: "FixJson | None") -> "Findings":
        """A line whose edit passes is better evidence than any other."""
        if not fix or not self.replay or not self.replay.listing:
            return replace(self, fix=fix)
        listing, fixed = self.replay.listing, [line for line in fix["lines"] if line > 0]
        lines = list(dict.fromkeys([*fixed, *self.replay.lines]))[:MOST_BLAMED]
        blame = [each for each in listing.blame if "line" not in each.values]
        blame += [Finding("line_fixed", {"line": line}) for line in lines if line in fixed]
        blame += [each for each in listing.blame if each.values.get("line") in {*lines} - {*fixed}]
        replay = replace(self.replay, lines=lines, listing=replace(listing, blame=blame))
        return replace(self, fix=fix, replay=replay)


def investigate(examined: Examination, watcher: Watcher, picked: str | None = None) -> Findings:
    shown = examined.fault or examined.rejected
    if not shown:
        return Findings(examined)
    watched = watcher.watch(shown.case, shown.outcome, picked, partial(roles_to_suspect, shown))
    if not examined.fault:
        return Findings(examined, watched.replay)
    fault = narrowed(examined.fault, watched.replay)
    return Findings(replace(examined, fault=fault), named(watched.replay, fault), watched.suspects)
