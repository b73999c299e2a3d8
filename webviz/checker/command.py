"""`webviz check`: build a file, check it, and show the report in a terminal."""

import json
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from webviz.cases.suite import suite
from webviz.checker.bounds import bounds_notices
from webviz.checker.examination import Examination, examine
from webviz.checker.faults import Progress
from webviz.checker.habits import Launcher, Subject
from webviz.checker.languages import language_of
from webviz.checker.languages.language import Build, Program, read_source
from webviz.checker.report import Report, write_report
from webviz.checker.runners.process import run_cases
from webviz.engine.messages import N_, Translate, UserError

_PHASES = {"suite": N_("Running cases"), "shrink": N_("Shrinking the failing case")}
_LOGGED_EVERY = 50


def check_file(path: Path, as_json: bool, base_url: str, translate: Translate) -> int:
    # Solutions run in sessions of their own, so these must unwind to reach them.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with TemporaryDirectory(prefix="webviz-", ignore_cleanup_errors=True) as folder:
        found = examine_file(path, Path(folder), partial(_show_progress, translate))
    if sys.stderr.isatty():
        print(file=sys.stderr)
    report = write_report(found, base_url, translate)
    print(json.dumps(report) if as_json else _as_text(report, translate))
    return 0 if report["verdict"] == "passed" else 1


def examine_file(path: Path, folder: Path, progress: Progress) -> Examination:
    """Its `run` works for as long as the folder, which it is built in, is kept."""
    language, source = language_of(path), read_source(path)

    def build(how: Build, text: str) -> Program:
        return how(path, text, Path(mkdtemp(dir=folder)))

    def load(text: str) -> Launcher:
        return partial(run_cases, build(language.build, text))

    program = build(language.build, source)
    subject = Subject(source, language, partial(run_cases, program), load, program.notices)
    found = examine(subject, progress)
    if language.build_checked:
        with suppress(UserError):  # some toolchains lack the sanitizer
            checked = build(language.build_checked, source)
            run = partial(run_cases, checked, feed_file=found.feeds_file)
            cases = [found.fault.case] if found.fault else suite()
            found = replace(found, notices=(*found.notices, *bounds_notices(run, cases)))
    return found


def _show_progress(translate: Translate, phase: str, done: int, most: int) -> None:
    line = f"{translate(_PHASES[phase])}: {done}" + (f"/{most}" if phase == "suite" else "")
    if sys.stderr.isatty():
        print(f"\r{line:<40}", end="", file=sys.stderr, flush=True)
    elif done % _LOGGED_EVERY == 1:
        print(line, file=sys.stderr)


def _as_text(report: Report, translate: Translate) -> str:
    notice = translate(N_("Notice: {message}"))
    notices = [notice.format_map(each) for each in report["notices"]]
    if report["input"] is None:
        return "\n\n".join([report["summary"], *notices])
    answers = translate(N_("Right answer: {expected}\nYour program printed: {printed}"))
    link = translate(N_("Watch it (if the link is local, start `webviz serve` first):\n{url}"))
    paragraphs = (
        report["summary"],
        report["input"].rstrip(),
        answers.format_map(report),
        report["error"],
        "\n".join(report["advice"]),
        *notices,
        link.format_map(report),
    )
    return "\n\n".join(filter(None, paragraphs))
