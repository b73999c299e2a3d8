"""A solution on disk: built once, and then checked, watched or mended in processes of its own."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from tempfile import mkdtemp

from webviz.cases.suite import suite
from webviz.checker.bounds import bounds_notices
from webviz.checker.examination import Examination, examine, examine_each
from webviz.checker.faults import Progress, passes_the_suite
from webviz.checker.habits import Launcher, Subject
from webviz.checker.languages.choosing import language_of
from webviz.checker.languages.language import Build, Program, read_source
from webviz.checker.languages.python import module_command
from webviz.checker.mending import FixJson
from webviz.checker.outcome import Outcome
from webviz.checker.runners.process import run_cases
from webviz.checker.runners.shared_jvm import SharedJvm
from webviz.checker.tracing.records import (
    FOCUS_FILE,
    RECORDS_FILE,
    focus_text,
    parsed_records,
    seconds_for,
    trace_of,
)
from webviz.checker.tracing.watching import Watcher
from webviz.engine.case import Case
from webviz.engine.messages import UserError
from webviz.replay.program.trace import Focus, Trace

_MEND_SECONDS = 90


class SolutionFile:
    def __init__(self, path: Path, folder: Path) -> None:
        """It is built in `folder`, and can be run for as long as that is kept."""
        self._path, self._folder = path, folder
        self.language, self.source = language_of(path), read_source(path)
        program = self._build(self.language.build, self.source)
        launch = _launcher(program)
        self._subject = Subject(self.source, self.language, launch, self._load, program.notices)

    def _build(self, how: Build, text: str) -> Program:
        return how(self._path, text, Path(mkdtemp(dir=self._folder)))

    def _load(self, text: str) -> Launcher:
        return partial(run_cases, self._build(self.language.build, text))

    def examine(self, progress: Progress) -> Examination:
        found = examine(self._subject, progress)
        if self.language.build_checked:
            with suppress(UserError):  # some toolchains lack the sanitizer
                checked = self._build(self.language.build_checked, self.source)
                run = partial(run_cases, checked, feed_file=found.feeds_file)
                cases = [found.fault.case] if found.fault else suite()
                found = replace(found, notices=(*found.notices, *bounds_notices(run, cases)))
        return found

    def examine_one(self, case: Case) -> Examination:
        [found] = examine_each(self._subject, [case])
        return found

    def watcher(self, found: Examination) -> Watcher:
        passes = partial(passes_the_suite, found.run)
        return Watcher(self.source, self.language.lexer(), self._trace, passes)

    @cached_property
    def _traced(self) -> tuple[Program, Path] | None:
        folder = Path(mkdtemp(dir=self._folder))
        with suppress(UserError):  # the verdict stands without it
            if self.language.build_traced:
                return self.language.build_traced(self._path, self.source, folder), folder
        return None

    def _trace(self, case: Case, focus: Focus) -> Trace:
        if not self._traced:
            return Trace([], "cut", None)
        program, folder = self._traced
        (folder / FOCUS_FILE).write_text(focus_text(focus), encoding="utf-8")
        (folder / RECORDS_FILE).write_bytes(b"")
        outcome = _run_once(replace(program, seconds=seconds_for(focus)), case)
        if outcome.status == "timeout":  # it waits, where no line runs; so would the next try
            self._traced = None
        with (folder / RECORDS_FILE).open("rb") as records:
            return trace_of(parsed_records(records), outcome, focus)

    def mend(self, failing: Case, blamed: Sequence[int]) -> FixJson | None:
        if not self.language.can_be_mended:
            return None
        job = self._folder / "mend.json"
        job.write_text(json.dumps({"source": self.source, "lines": blamed}), encoding="ascii")
        command = (*module_command("webviz.checker.mending"), str(job))
        if _run_once(Program(command, seconds=_MEND_SECONDS), failing).status != "finished":
            return None
        fix: FixJson | None = json.loads(job.read_bytes()).get("fix")
        return fix


def _launcher(program: Program) -> Launcher:
    return SharedJvm(program) if program.host_command else partial(run_cases, program)


def _run_once(program: Program, case: Case) -> Outcome:
    [(_, outcome)] = run_cases(program, [case])
    return outcome
