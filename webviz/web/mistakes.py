"""The catalogue of mistakes, and finding one from a wrong number or a debug log."""

from flask import Blueprint, Response

from webviz.debugger.archive import zip_cases
from webviz.debugger.catalogue import MISTAKES, find_mistake
from webviz.debugger.diagnosis import diagnose, separating_case
from webviz.debugger.logs import CHOICES, compare_log
from webviz.engine.history import simulate
from webviz.engine.samples import SAMPLES
from webviz.web import payload
from webviz.web.downloads import download
from webviz.web.language import translate
from webviz.web.pages import render_page

blueprint = Blueprint("mistakes", __name__)


@blueprint.get("/mistakes")
def page() -> str:
    return render_page(
        "mistakes.html", "site/mistakes.js", mistakes=MISTAKES, samples=SAMPLES, simulate=simulate
    )


@blueprint.get("/mistakes.zip")
def archive() -> Response:
    files = ((each.id, each.example, simulate(each.example).answer) for each in MISTAKES)
    return download(zip_cases(files), "snake-mistakes", "zip", attachment=True)


@blueprint.get("/api/mistakes")
def catalogue() -> dict[str, object]:
    return {"mistakes": [mistake.as_json(translate) for mistake in MISTAKES]}


@blueprint.post("/api/diagnose")
def diagnose_number() -> dict[str, object]:
    return diagnose(payload.posted_case(), payload.whole_number("printed"))


@blueprint.post("/api/separate")
def separate() -> dict[str, object]:
    ids = (payload.checked("mistakes[]", each, str) for each in payload.required("mistakes", list))
    mistakes = [find_mistake(each) for each in dict.fromkeys(ids)]
    case = separating_case(mistakes)
    prints = {mistake.id: mistake.prints(case) for mistake in mistakes}
    return {"input": case.text(), "answer": simulate(case).answer, "prints": prints}


@blueprint.post("/api/log")
def log() -> dict[str, object]:
    reading = payload.optional("reading", dict) or {}
    chosen = {
        name: payload.one_of(name, reading[name], choices)
        for name, choices in CHOICES.items()
        if name in reading
    }
    return compare_log(simulate(payload.posted_case()), payload.required("log", str), chosen)
