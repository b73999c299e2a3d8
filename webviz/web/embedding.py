"""The compact player for an <iframe>: the only view that another site may frame."""

from flask import Blueprint, Response

from webviz.library.cases import open_case
from webviz.library.drafts import Draft
from webviz.web import payload
from webviz.web.pages import render_page
from webviz.web.security import policy_header
from webviz.web.showing import first_showing
from webviz.web.store import database

blueprint = Blueprint("embedding", __name__)


def _render(draft: Draft, case_id: str | None) -> str:
    boot = first_showing(draft) | {"id": case_id}
    return render_page("embed.html", "standalone/embed.js", boot, title=draft.title)


@blueprint.get("/embed")
def unsaved() -> str:
    return _render(payload.linked_draft(), None)


@blueprint.get("/embed/<id>")
def saved(id: str) -> str:
    return _render(open_case(database(), id), id)


@blueprint.after_request
def allow_framing(response: Response) -> Response:
    """Errors too, so that a blog shows why a deleted case is gone."""
    response.headers.update(policy_header(frame_ancestors=None))
    return response
