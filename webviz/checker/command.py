"""`webviz check`: build a file, check it, and show the report in a terminal."""

import json
import signal
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from webviz.checker.faults import find_fault, find_small_array
from webviz.checker.languages import language_of
from webviz.checker.languages.language import read_source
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
        language, source = language_of(path), read_source(path)
        program = language.build(path, source, Path(folder))
        progress = partial(_show_progress, translate)
        fault = find_fault(partial(run_cases, program), language, progress)
        if not fault and language.build_checked:
            with suppress(UserError):  # some toolchains lack the sanitizer
                checked = language.build_checked(path, source, Path(folder))
                fault = find_small_array(partial(run_cases, checked), language, progress)
    if sys.stderr.isatty():
        print(file=sys.stderr)
    report = write_report(fault, source, base_url, translate)
    print(json.dumps(report) if as_json else _as_text(report, translate))
    return 1 if fault else 0


def _show_progress(translate: Translate, phase: str, done: int, most: int) -> None:
    line = f"{translate(_PHASES[phase])}: {done}" + (f"/{most}" if phase == "suite" else "")
    if sys.stderr.isatty():
        print(f"\r{line:<40}", end="", file=sys.stderr, flush=True)
    elif done % _LOGGED_EVERY == 1:
        print(line, file=sys.stderr)


def _as_text(report: Report, translate: Translate) -> str:
    if report["input"] is None:
        return report["summary"]
    answers = translate(N_("Right answer: {expected}\nYour program printed: {printed}"))
    link = translate(N_("Watch it (if the link is local, start `webviz serve` first):\n{url}"))
    paragraphs = (
        report["summary"],
        report["input"].rstrip(),
        answers.format_map(report),
        report["error"],
        "\n".join(report["advice"]),
        link.format_map(report),
    )
    return "\n\n".join(filter(None, paragraphs))
