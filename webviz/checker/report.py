"""The checker's findings in words. The command and the page both show this one report."""

import re
from typing import TypedDict
from urllib.parse import urlencode

from webviz.cases.suite import suite
from webviz.checker.faults import Fault
from webviz.checker.outcome import TIME_LIMIT, Outcome
from webviz.engine.history import simulate
from webviz.engine.messages import N_, Translate

_SHOWN_CHARACTERS = 600
_LINE_COMMENT = re.compile(r"(?://|#).*")
_OPENS_A_FILE = re.compile(
    r"\b(?:f?open|freopen|FileReader|FileInputStream|File)(?=\s*\(\s*[^\s01])|\bifstream\b"
)
_REDIRECTS_OUTPUT = re.compile(r"\bfreopen\b.*\bstdout\b|\bstdout\s*=\s*open\b")
_OUT_OF_MEMORY = re.compile(r"MemoryError|bad_alloc")

_SUMMARIES = {
    "passed": N_("Right answer."),
    "wrong": N_("Wrong answer."),
    "crashed": N_("The program crashed."),
    "timeout": N_("The program did not finish."),
}


class Report(TypedDict):
    verdict: str
    input: str | None
    expected: int | None
    printed: str | None
    mistakes: list[str]
    url: str | None
    summary: str
    advice: list[str]
    error: str


def write_report(fault: Fault | None, source: str, base_url: str, translate: Translate) -> Report:
    if not fault:
        summary = translate(N_("No fault found in {count} cases.")).format(count=len(suite()))
        return Report(
            verdict="passed",
            input=None,
            expected=None,
            printed=None,
            mistakes=[],
            url=None,
            summary=summary,
            advice=[],
            error="",
        )
    ids = [each.mistake.id for each in fault.named]
    query = {"input": fault.case.text()} | ({"mistake": ids[0]} if ids else {})
    if ids and fault.named[0].variant:
        query["variant"] = str(fault.named[0].variant)
    return Report(
        verdict=fault.verdict,
        input=fault.case.text(),
        expected=simulate(fault.case).answer,
        printed=_shortened(fault.outcome.output),
        mistakes=ids,
        url=f"{base_url}/?{urlencode(query)}",
        summary=translate(_SUMMARIES[fault.verdict]),
        advice=_advice(fault, source, translate) if fault.verdict != "passed" else [],
        error=_shortened(fault.outcome.error) if fault.verdict == "crashed" else "",
    )


def _shortened(text: str) -> str:
    text = text.strip()
    if len(text) <= 2 * _SHOWN_CHARACTERS:
        return text
    return f"{text[:_SHOWN_CHARACTERS]}\n…\n{text[-_SHOWN_CHARACTERS:]}"


def _advice(fault: Fault, source: str, translate: Translate) -> list[str]:
    lines = []
    for mistake in (each.mistake for each in fault.named):
        heading = translate(N_("Mistake: {title} ({id})")).format_map(mistake.as_json(translate))
        fix = translate(N_("Fix: {fix}")).format(fix=translate(mistake.fix))
        lines += [heading, translate(mistake.cause), fix]
    return lines or [_name_cause(fault.outcome, source, translate)]


def _name_cause(outcome: Outcome, source: str, translate: Translate) -> str:
    """With no mistake to name, the cause may lie in how the program runs."""
    words, code = outcome.output.split(), _LINE_COMMENT.sub("", source)
    if not outcome.read_input and (opening := _OPENS_A_FILE.search(code)):
        template = N_(
            "The program opens a file ({call}) instead of reading standard input. Remove that "
            "line, as you must for the judge."
        )
        return translate(template).format(call=opening[0])
    if outcome.status == "timeout":
        template = N_("It was stopped after {seconds:g} seconds. Look for a loop that never ends.")
        return translate(template).format(seconds=TIME_LIMIT)
    if outcome.status == "flooded":
        return translate(
            N_("It was stopped for too much output. Look for a print in a loop that never ends.")
        )
    if outcome.status == "out_of_memory" or _OUT_OF_MEMORY.search(outcome.error):
        return translate(N_("It ran out of memory. Look for a list or queue that only grows."))
    if outcome.status == "crashed":
        return translate(
            N_("Read its error, and check the array sizes and what happens when a queue is empty.")
        )
    if not words and _REDIRECTS_OUTPUT.search(code):
        return translate(
            N_("The program sends its output to a file (freopen or open). Remove that line.")
        )
    if not words:
        return translate(N_("It printed nothing. Every way out of the loop must print the time."))
    if len(words) > 1 or not re.fullmatch(r"-?[0-9]+", words[0]):
        return translate(
            N_(
                "There is extra output round the answer. Remove the debug prints: the judge "
                "accepts the number alone."
            )
        )
    return translate(
        N_(
            "No known mistake explains all of its answers. Watch this case and compare it with "
            "your own prints."
        )
    )
