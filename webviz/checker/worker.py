"""What the page's Web Worker calls: the same session, with the solution run in this process."""

import json
from collections.abc import Iterator
from typing import Any

from webviz.checker.report import Report, write_report
from webviz.checker.session import Result, Session
from webviz.engine.messages import Translate, UserError
from webviz.engine.reading import parse
from webviz.languages.cpp.browser import BrowserCpp, Host, NeedsBuildError
from webviz.languages.python.browser import BrowserPython
from webviz.languages.python.interpreter import describe_error
from webviz.languages.python.source import TOO_DEEP, TooDeepError
from webviz.program.browser import Announce, NotBuiltError, Watchdog
from webviz.program.toolchain import Progress, Toolchain

_last_checked: dict[str, Result] = {}  # by its source


def perform(job_json: str, announce: Announce, progress: Progress, host: Host | None = None) -> str:
    """Do a job: the whole check, with `fix` also the search for one, or a run on each of `inputs`.

    The page starts it again once a run is in `cut_off`, or the `build` it asks for is in `built`.
    """
    job = json.loads(job_json)

    def translate(template: str) -> str:
        return str(job["sentences"].get(template, template))

    try:
        answer = _answer(job, Session(_toolchain(job, announce, host), progress), translate)
    except NeedsBuildError as needed:
        answer = {"build": needed.request}
    except NotBuiltError as error:
        notices = [each.as_json(translate) for each in error.notices]
        answer = {"syntax_error": error.output, "notices": notices}
    except UserError as limit:
        answer = {"unsupported": limit.text(translate)}
    except SyntaxError as error:
        is_too_deep = isinstance(error, TooDeepError)
        answer = {"syntax_error": translate(TOO_DEEP) if is_too_deep else describe_error(error)}
    return json.dumps(answer)


def _toolchain(job: dict[str, Any], announce: Announce, host: Host | None) -> Toolchain:
    source, watchdog = job["source"].removeprefix("\ufeff"), Watchdog(announce, job["cut_off"])
    if host and job.get("language") == "cpp":
        return BrowserCpp(source, watchdog, host, job["built"])
    return BrowserPython(source, watchdog)


def _answer(job: dict[str, Any], session: Session, translate: Translate) -> dict[str, object]:
    if job.get("inputs") is not None:
        return {"runs": list(_run_each(job, session, translate))}
    # A fix needs several builds, and each starts the job again.
    if not job.get("fix") or job["source"] not in _last_checked:
        result = session.trace(session.check())
        _last_checked.clear()
        _last_checked[job["source"]] = result
    result = _last_checked[job["source"]]
    return {
        "report": write_report(session.fix(result) if job.get("fix") else result, "", translate)
    }


def _run_each(job: dict[str, Any], session: Session, translate: Translate) -> Iterator[Report]:
    for result in session.run_each(map(parse, job["inputs"])):
        traced = session.trace(result, job.get("picked")) if job.get("watched") else result
        yield write_report(traced, "", translate)
        if result.check.fault and result.check.fault.outcome.status == "timeout":
            return  # each further one would cost the time limit and a restart
