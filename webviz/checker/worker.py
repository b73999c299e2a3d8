"""What the page's Web Worker calls: the same checker, with the solution run in this process."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from webviz.checker.examination import Examination, examine, examine_each
from webviz.checker.faults import Progress
from webviz.checker.habits import Launcher, Subject
from webviz.checker.languages.python import PYTHON
from webviz.checker.languages.python_notices import browser_crash_notices, python_notices
from webviz.checker.languages.python_source import TOO_DEEP, TooDeepError
from webviz.checker.outcome import Outcome, Results
from webviz.checker.report import Report, write_report
from webviz.checker.runners.browser import Solution, describe_error
from webviz.engine.case import Case
from webviz.engine.messages import Translate
from webviz.engine.reading import parse


def perform(job_json: str, announce: Callable[[str | None], None], progress: Progress) -> str:
    """Do a job: the whole check, or with `inputs` one run on each of those.

    Nothing can interrupt a loop in here. So each run is announced, the page ends the worker
    when one overruns, and the job is started again with that input in `cut_off`.
    """
    job = json.loads(job_json)
    source: str = job["source"].removeprefix("\ufeff")

    def translate(template: str) -> str:
        return str(job["sentences"].get(template, template))

    def run(solution: Solution, cases: Iterable[Case], feed_file: bool = True) -> Results:
        for case in cases:
            text = case.text()
            if text in job["cut_off"]:
                yield case, Outcome(**job["cut_off"][text])
                continue
            announce(text)
            outcome = solution.run(text, feed_file)
            announce(None)
            yield case, outcome

    def load(text: str) -> Launcher:
        return partial(run, Solution(text))

    try:
        launch = load(source)
    except TooDeepError:
        return json.dumps({"syntax_error": translate(TOO_DEEP)})
    except SyntaxError as error:
        return json.dumps({"syntax_error": describe_error(error)})
    subject = Subject(source, PYTHON, launch, load, python_notices(source, in_browser=True))
    if job["inputs"] is not None:
        return json.dumps({"runs": list(_run_each(subject, job["inputs"], translate))})
    return json.dumps({"report": _report(examine(subject, progress), translate)})


def _report(found: Examination, translate: Translate) -> Report:
    doubts = browser_crash_notices(found.fault.outcome.error) if found.fault else ()
    return write_report(replace(found, notices=(*found.notices, *doubts)), "", translate)


def _run_each(
    subject: Subject, inputs: list[str], translate: Translate
) -> Iterator[dict[str, Any]]:
    for found in examine_each(subject, map(parse, inputs)):
        assert found.fault
        yield {**_report(found, translate), "output": found.fault.outcome.output}
        if found.fault.outcome.status == "timeout":
            return  # each further one would cost the time limit and a restart
