"""The checker's findings in words. The command and the page both show this one report."""

from typing import TYPE_CHECKING, TypedDict
from urllib.parse import urlencode

from webviz.checker.advice import advice_for
from webviz.checker.findings import Findings
from webviz.checker.notices import NoticeJson
from webviz.engine.history import simulate
from webviz.engine.messages import N_, Translate
from webviz.replay.value import as_json

if TYPE_CHECKING:
    from webviz.checker.mending import FixJson

_SHOWN_CHARACTERS = 600

_SUMMARIES = {
    "passed": N_("Right answer."),
    "wrong": N_("Wrong answer."),
    "crashed": N_("The program crashed."),
    "timeout": N_("The program did not finish."),
}
_RIGHT_HERE = N_("The number is right, but the judge would reject the program as it is.")
_RIGHT_THROUGHOUT = N_(
    "The logic is right in {count} cases, but the judge would reject the program as it is."
)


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
    notices: list[NoticeJson]
    replay: dict[str, object] | None
    fix: "FixJson | None"


def write_report(findings: Findings, base_url: str, translate: Translate) -> Report:
    found = findings.examined
    notices = [each.as_json(translate) for each in found.notices]
    fault = found.fault or found.rejected
    if not fault:
        summary = translate(N_("No fault found in {count} cases.")).format(count=found.cases)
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
            notices=notices,
            replay=None,
            fix=None,
        )
    ids = [each.mistake.id for each in fault.named]
    query = {"input": fault.case.text()} | ({"mistake": ids[0]} if ids else {})
    if ids and fault.named[0].variant:
        query["variant"] = str(fault.named[0].variant)
    verdict, summary = fault.verdict, translate(_SUMMARIES[fault.verdict])
    if verdict == "passed" and found.rejected:
        template = _RIGHT_HERE if found.fault else _RIGHT_THROUGHOUT
        verdict, summary = "wrong", translate(template).format(count=found.cases)
    has_lines = bool(findings.replay and findings.replay.lines)
    return Report(
        verdict=verdict,
        input=fault.case.text(),
        expected=simulate(fault.case).answer,
        printed=_shortened(fault.outcome.output),
        mistakes=ids,
        url=f"{base_url}/?{urlencode(query)}",
        summary=summary,
        advice=advice_for(fault, translate, has_lines) if fault.verdict != "passed" else [],
        error=_shortened(fault.outcome.error) if fault.verdict == "crashed" else "",
        notices=notices,
        replay=as_json(findings.replay),
        fix=findings.fix,
    )


def _shortened(text: str) -> str:
    text = text.strip()
    if len(text) <= 2 * _SHOWN_CHARACTERS:
        return text
    return f"{text[:_SHOWN_CHARACTERS]}\n…\n{text[-_SHOWN_CHARACTERS:]}"
