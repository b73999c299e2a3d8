"""What the page's Web Worker calls: the same checker, with the solution run in this process."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from webviz.cases.suite import suite
from webviz.checker.bounds import bounds_notices
from webviz.checker.examination import DEEP_GAME, TOO_DEEP_HERE, Examination, examine, examine_each
from webviz.checker.faults import Progress, passes_the_suite
from webviz.checker.findings import Findings, investigate
from webviz.checker.habits import Launcher, Subject
from webviz.checker.languages.cpp import CPP
from webviz.checker.languages.cpp_browser import NotBuiltError
from webviz.checker.languages.python import PYTHON
from webviz.checker.languages.python_notices import browser_crash_notices, python_notices
from webviz.checker.languages.python_source import TOO_DEEP, TooDeepError
from webviz.checker.notices import Notice
from webviz.checker.outcome import TIME_LIMIT, Outcome, Results
from webviz.checker.report import Report, write_report
from webviz.checker.runners.browser import Solution, describe_error
from webviz.checker.runners.wasi import CompiledSolution, Host, NeedsBuildError
from webviz.checker.tracing.python_tracer import trace_here
from webviz.checker.tracing.records import seconds_for
from webviz.checker.tracing.watching import Watcher
from webviz.engine.case import Case
from webviz.engine.history import simulate
from webviz.engine.messages import N_
from webviz.engine.reading import parse
from webviz.replay.program.trace import Focus, Trace, Tracer

Announce = Callable[[str | None, float], None]  # what is about to run, and for how many seconds

_TRACING = "tracing"
_MENDING, _MEND_SECONDS = "mending", 60
_NOT_HERE = N_(
    "The browser’s compiler lacks something that this program uses. That is our limit, not a "
    "fault in your code."
)


class _Runnable(Protocol):
    def run(self, text: str, feed_file: bool = True) -> Outcome: ...


def perform(job_json: str, announce: Announce, progress: Progress, host: Host | None = None) -> str:
    """Do a job: the whole check, one run on each of `inputs`, or with `mend` the search for a fix.

    Nothing can interrupt a loop in here. So each run is announced, the page ends the worker
    when one overruns, and the job is started again with that run in `cut_off`. It is also
    started again once a `build` that it asks for is in `built`.
    """
    job = json.loads(job_json)
    if host and job.get("language") == "cpp":
        return json.dumps(_CppJob(job, announce, progress, host).result())
    return json.dumps(_Job(job, announce, progress).result())


class _Job:
    _language = PYTHON

    def __init__(self, job: dict[str, Any], announce: Announce, progress: Progress) -> None:
        self._job, self._announce, self._progress = job, announce, progress
        self._source: str = job["source"].removeprefix("\ufeff")

    def result(self) -> dict[str, object]:
        if wanted := self._job.get("mend"):
            return {"fix": self._mend(parse(wanted["input"]), wanted["lines"])}
        try:
            launch = self._load(self._source)
        except TooDeepError:
            return {"syntax_error": self._translate(TOO_DEEP)}
        except SyntaxError as error:
            return {"syntax_error": describe_error(error)}
        return self._checked(launch, python_notices(self._source, in_browser=True))

    def _checked(self, launch: Launcher, notices: tuple[Notice, ...]) -> dict[str, object]:
        subject = Subject(self._source, self._language, launch, self._load, notices)
        if self._job.get("inputs") is not None:
            return {"runs": list(self._run_each(subject))}
        return {"report": self._report(examine(subject, self._progress), watched=True)}

    def _translate(self, template: str) -> str:
        return str(self._job["sentences"].get(template, template))

    def _load(self, text: str) -> Launcher:
        return partial(self._run, Solution(text))

    def _run(self, solution: _Runnable, cases: Iterable[Case], feed_file: bool = True) -> Results:
        for case in cases:
            text = case.text()
            if text in self._job["cut_off"]:
                yield case, Outcome(**self._job["cut_off"][text])
                continue
            self._announce(text, TIME_LIMIT)
            outcome = solution.run(text, feed_file)
            self._announce(None, 0)
            yield case, outcome

    def _tracer(self) -> Tracer:
        return partial(trace_here, self._source)

    def _doubts(self, examined: Examination) -> Iterable[Notice]:
        """Where the browser may differ from the judge."""
        return browser_crash_notices(examined.fault.outcome.error) if examined.fault else ()

    def _trace(self, case: Case, focus: Focus) -> Trace:
        if _TRACING in self._job["cut_off"]:
            return Trace([], "cut", None)
        self._progress("trace", 0, 1)
        tracer = self._tracer()
        self._announce(_TRACING, seconds_for(focus))
        trace = tracer(case, focus)
        self._announce(None, 0)
        return trace

    def _mend(self, failing: Case, blamed: list[int]) -> object:
        from webviz.checker.mending import mend  # slow to import, and seldom asked for

        if _MENDING in self._job["cut_off"]:
            return None

        def progress(done: int, most: int) -> None:
            self._progress("mend", done, most)

        self._announce(_MENDING, _MEND_SECONDS)
        return mend(self._source, failing, blamed, progress)

    def _report(self, examined: Examination, watched: bool) -> Report:
        found = Findings(replace(examined, notices=(*examined.notices, *self._doubts(examined))))
        if watched and (examined.fault or examined.rejected):
            passes = partial(passes_the_suite, examined.run)
            watcher = Watcher(self._source, self._language.lexer(), self._trace, passes)
            found = investigate(found.examined, watcher, self._job.get("picked"))
        return write_report(found, "", self._translate)

    def _run_each(self, subject: Subject) -> Iterator[Report]:
        for examined in examine_each(subject, map(parse, self._job["inputs"])):
            yield self._report(examined, self._job.get("watched", False))
            if examined.fault and examined.fault.outcome.status == "timeout":
                return  # each further one would cost the time limit and a restart


class _TooDeepHereError(Exception):
    """The one case that was asked for cannot be judged in a browser."""


class _CppJob(_Job):
    _language = CPP

    def __init__(
        self, job: dict[str, Any], announce: Announce, progress: Progress, host: Host
    ) -> None:
        super().__init__(job, announce, progress)
        self._host = host

    def result(self) -> dict[str, object]:
        try:
            self._solution = CompiledSolution(self._source, self._host, self._job["built"])
            return self._checked(partial(self._run, self._solution), self._solution.notices)
        except NeedsBuildError as needed:
            return {"build": needed.request}
        except _TooDeepHereError:
            return {"unsupported": self._translate(TOO_DEEP_HERE)}
        except NotBuiltError as error:
            if error.is_ours:
                return {"unsupported": self._translate(_NOT_HERE)}
            notices = [each.as_json(self._translate) for each in error.notices]
            return {"syntax_error": error.output, "notices": notices}

    def _load(self, text: str) -> Launcher:
        try:
            return partial(self._run, CompiledSolution(text, self._host, self._job["built"]))
        except NotBuiltError as error:
            raise SyntaxError(error.output) from None

    def _tracer(self) -> Tracer:
        return self._solution.tracer()

    def _doubts(self, examined: Examination) -> Iterable[Notice]:
        fault = examined.fault
        if fault and fault.outcome.out_of_depth and simulate(fault.case).answer >= DEEP_GAME:
            raise _TooDeepHereError
        return bounds_notices(examined.run, [fault.case] if fault else suite())
