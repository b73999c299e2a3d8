"""Saved cases: their pages and their API."""

from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, request

from webviz.engine.messages import UserError
from webviz.library.cases import delete_case, open_case, save_case
from webviz.library.drafts import MAX_TITLE_LENGTH
from webviz.library.groups import open_group
from webviz.web import payload
from webviz.web.pages import public_url, render_page
from webviz.web.player import render_player
from webviz.web.showing import first_showing, whole_showing
from webviz.web.store import database

blueprint = Blueprint("cases", __name__)


@blueprint.get("/c/<id>")
def page(id: str) -> str:
    draft = open_case(database(), id)
    saved = {
        "id": id,
        "title": draft.title or "",
        "quiz": draft.quiz,
        "mistake": draft.mistake and draft.mistake.id,
    }
    shown = replace(draft, mistake=payload.linked_mistake() or draft.mistake)
    return render_player(
        draft.case.text() if draft.quiz else draft.input,  # the paste may hold the answer
        first_showing(shown) | {"saved": saved},
        saved=saved,
        place=_place_in_group(id),
    )


def _place_in_group(case_id: str) -> dict[str, object] | None:
    if "g" in request.args:
        with suppress(UserError, ValueError):  # the case still opens once it has left the group
            group = open_group(database(), request.args["g"])
            return {"group": group, "index": [each.id for each in group.members].index(case_id)}
    return None


@blueprint.get("/mine")
def mine() -> str:
    return render_page("mine.html", "library/mine.js", name_length=MAX_TITLE_LENGTH)


@blueprint.post("/api/cases")
def save() -> tuple[dict[str, str], int]:
    case_id, key = save_case(database(), payload.posted_draft())
    return {"id": case_id, "url": public_url(f"/c/{case_id}"), "delete_key": key}, 201


@blueprint.get("/api/cases/<id>")
def read(id: str) -> dict[str, object]:
    draft = open_case(database(), id)
    return {
        "id": id,
        "input": draft.input,
        "title": draft.title,
        "notes": [note._asdict() for note in draft.notes],
        "quiz": draft.quiz,
        "mistake": draft.mistake and draft.mistake.id,
    }


@blueprint.get("/api/cases/<id>/game")
def game(id: str) -> dict[str, object]:
    return whole_showing(open_case(database(), id))


@blueprint.delete("/api/cases/<id>")
def delete(id: str) -> tuple[str, int]:
    delete_case(database(), id, payload.bearer_key())
    return "", 204
