"""What the page's Web Worker calls: the same checker, with the solution run in this process."""

import json
from collections.abc import Callable, Generator, Iterable
from typing import Any

from webviz.checker.faults import Fault, Progress, find_fault
from webviz.checker.languages.python import PYTHON
from webviz.checker.outcome import Outcome, Runner
from webviz.checker.report import write_report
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
    try:
        solution = Solution(source)
    except (SyntaxError, ValueError) as error:
        return json.dumps({"syntax_error": describe_error(error)})

    def translate(template: str) -> str:
        return str(job["sentences"].get(template, template))

    def run(cases: Iterable[Case]) -> Generator[tuple[Case, Outcome], None, None]:
        for case in cases:
            text = case.text()
            if text in job["cut_off"]:
                yield case, Outcome(**job["cut_off"][text])
                continue
            announce(text)
            outcome = solution.run(text)
            announce(None)
            yield case, outcome

    if job["inputs"] is not None:
        return json.dumps({"runs": list(_run_each(run, job["inputs"], source, translate))})
    fault = find_fault(run, PYTHON, progress)
    return json.dumps({"report": write_report(fault, source, "", translate)})


def _run_each(
    run: Runner, inputs: list[str], source: str, translate: Translate
) -> Iterable[dict[str, Any]]:
    for case, outcome in run(map(parse, inputs)):
        yield {
            **write_report(Fault(case, outcome), source, "", translate),
            "output": outcome.output,
        }
        if outcome.status == "timeout":
            return  # each further one would cost the time limit and a restart
