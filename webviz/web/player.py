"""The visualizer page and the simulation behind it."""

from flask import Blueprint, request

from webviz.debugger.diagnosis import mistaken_game_json
from webviz.engine.history import simulate
from webviz.engine.messages import InputError
from webviz.engine.samples import SAMPLES
from webviz.engine.serializing import game_json
from webviz.library import drafts
from webviz.web import payload
from webviz.web.language import translate
from webviz.web.pages import render_page
from webviz.web.showing import whole_showing

blueprint = Blueprint("player", __name__)


def render_player(text: str, boot: dict[str, object], **context: object) -> str:
    boot = {"samples": [sample.text() for sample in SAMPLES], **boot}
    return render_page("index.html", "page/main.js", boot, text=text, limits=drafts, **context)


@blueprint.get("/")
def index() -> str:
    try:
        draft = payload.linked_draft()
        return render_player(draft.input, whole_showing(draft))
    except InputError as error:
        backdrop = whole_showing(drafts.Draft("", SAMPLES[0]))
        problem = error.reason.as_json(translate)
        return render_player(request.args["input"], backdrop | {"error": problem})


@blueprint.post("/api/simulate")
def simulate_input() -> dict[str, object]:
    case = payload.posted_case()
    if mistake := payload.posted_mistake():
        return mistaken_game_json(simulate(case), mistake, translate)
    return game_json(simulate(case), translate)
