"""The editor's requests: one edit, or a random case. Each reply carries the new game."""

from collections.abc import Callable
from random import Random

from flask import Blueprint

from webviz import editor
from webviz.debugger.generating import ENDINGS, SCALES, steered_case
from webviz.editor import Edited
from webviz.engine.case import Case
from webviz.engine.history import simulate
from webviz.engine.reading import parse
from webviz.engine.rules import STEP
from webviz.engine.serializing import game_json
from webviz.web.language import translate
from webviz.web.payload import body, one_of, posted_case, required

blueprint = Blueprint("editing", __name__)

_EDITS: dict[str, Callable[[Case], Edited]] = {
    "resize": lambda case: editor.resize(case, required("size", int)),
    "apple": lambda case: editor.toggle_apple(case, (required("row", int), required("col", int))),
    "steer": lambda case: editor.steer(
        case, required("second", int), one_of("heading", body().get("heading"), STEP)
    ),
    "remove-turn": lambda case: editor.remove_turn(case, required("second", int)),
    "move-turn": lambda case: editor.move_turn(case, required("second", int), required("to", int)),
    "clear": editor.clear,
}


def _reply(edited: Edited) -> dict[str, object]:
    text = edited.case.text()
    return {
        "input": text,
        "game": game_json(simulate(parse(text)), translate),  # read back, for limits and warnings
        "second": edited.second,
        "notice": edited.notice and edited.notice.text(translate),
    }


@blueprint.post("/api/edit")
def edit() -> dict[str, object]:
    return _reply(_EDITS[one_of("action", body().get("action"), _EDITS)](posted_case()))


@blueprint.post("/api/random")
def random_case() -> dict[str, object]:
    scale = one_of("scale", body().get("scale"), SCALES)
    ending = one_of("ending", body().get("ending"), ENDINGS)
    return _reply(Edited(steered_case(Random(), scale, ending), 0))
