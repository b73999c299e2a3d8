"""The visualizer page and the simulation behind it."""

from flask import Blueprint, request

from webviz.engine.history import simulate
from webviz.engine.messages import InputError
from webviz.engine.reading import parse
from webviz.engine.samples import SAMPLES
from webviz.engine.serializing import game_json
from webviz.web import payload
from webviz.web.language import translate
from webviz.web.pages import render_page

blueprint = Blueprint("player", __name__)


def render_player(text: str, boot: dict[str, object], **context: object) -> str:
    boot = {"samples": [sample.text() for sample in SAMPLES], **boot}
    return render_page("index.html", "page/main.js", boot, text=text, **context)


@blueprint.get("/")
def index() -> str:
    text = request.args.get("input", SAMPLES[0].text())
    try:
        return render_player(text, {"game": game_json(simulate(parse(text)), translate)})
    except InputError as error:
        backdrop = game_json(simulate(SAMPLES[0]))
        return render_player(text, {"game": backdrop, "error": error.reason.as_json(translate)})


@blueprint.post("/api/simulate")
def simulate_input() -> dict[str, object]:
    return game_json(simulate(payload.posted_case()), translate)
