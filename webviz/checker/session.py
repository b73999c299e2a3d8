"""Check one program, trace it and look for a fix, for both the command and the page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from webviz.analysis.blame.diagnosis import MOST_BLAMED
from webviz.analysis.watching import Watcher
from webviz.cases.ladder import Rule
from webviz.checker.naming import Name, name_of
from webviz.checker.verdict import Check, Judge
from webviz.engine.case import Case
from webviz.program.toolchain import Fix, Progress, Toolchain
from webviz.replay.value import Finding, Replay


@dataclass(frozen=True)
class Result:
    language: str
    check: Check
    replay: Replay | None = None
    name: Name | None = None
    fix: Fix | None = None

    @property
    def is_draft(self) -> bool:
        """It fails the first rule without a crash, and its trace shows no snake."""
        fault, replay = self.check.fault, self.replay
        fails_at_once = self.check.samples is not None and fault and fault.rule is Rule.STRAIGHT
        is_traced = replay and replay.listing and replay.listing.steps and not replay.found
        return bool(fails_at_once and fault and fault.verdict == "wrong" and is_traced)


class Session:
    def __init__(self, toolchain: Toolchain, progress: Progress = lambda *_: None) -> None:
        self.toolchain, self._progress = toolchain, progress
        self._judge = Judge(toolchain)
        self._watcher = Watcher(toolchain, self._judge.passes)

    def check(self) -> Result:
        """The rules in order, and the smallest case of the first that fails."""
        return self._result(self._judge.check(self._progress))

    def run_each(self, cases: Iterable[Case]) -> Iterator[Result]:
        return map(self._result, self._judge.check_each(cases))

    def _result(self, check: Check) -> Result:
        notices = (*check.notices, *self._judge.doubts(check))
        return Result(self.toolchain.language.id, replace(check, notices=notices))

    def trace(self, result: Result, picked: str | None = None) -> Result:
        """Adds the replay of the case on show. `picked` is the user's own choice of holder."""
        fault = result.check.fault or result.check.rejected
        if not fault:
            return result
        self._progress("trace", 0, 1)
        watched = self._watcher.watch(fault.case, fault.outcome, picked, result.check.notices)
        if fault.verdict == "passed":
            return replace(result, replay=watched.replay)
        name = name_of(fault, watched, self.toolchain.language, self._judge.run)
        if not name:
            return replace(result, replay=watched.replay)
        replay = replace(watched.replay, mistake=name.mistake.id, variant=name.variant)
        return replace(result, replay=replay, name=name)

    def find_fix(self, failing: Case, blamed: Sequence[int]) -> Fix | None:
        fix = self.toolchain.find_fix(failing, blamed, self._progress)
        if fix:
            fix["habits"] = self._judge.habits_of(fix["source"])
        return fix

    def fix(self, result: Result) -> Result:
        """Adds a fix, if one is found. Its lines are the best evidence, so they come first."""
        fault, replay = result.check.fault, result.replay
        fix = self.find_fix(fault.case, replay.lines if replay else ()) if fault else None
        if not fix or not replay or not replay.listing:
            return replace(result, fix=fix)
        fixed = [line for line in fix["lines"] if line > 0]
        lines = list(dict.fromkeys([*fixed, *replay.lines]))[:MOST_BLAMED]
        together = Finding("lines_fixed", {"lines": ", ".join(map(str, fixed))})
        said = [together] if fixed[1:] else [Finding("line_fixed", {"line": n}) for n in fixed]
        kept = [each for each in replay.listing.blame if each.values.get("line", lines[0]) in lines]
        listing = replace(replay.listing, blame=[*kept, *said])
        return replace(result, fix=fix, replay=replace(replay, lines=lines, listing=listing))
