"""Groups: their page, their zip and their API."""

from flask import Blueprint, Response

from webviz.debugger.archive import zip_cases
from webviz.library import groups
from webviz.web import payload
from webviz.web.downloads import download
from webviz.web.pages import public_url, render_page
from webviz.web.store import database

blueprint = Blueprint("groups", __name__)


@blueprint.get("/g/<id>")
def page(id: str) -> str:
    group = _listing(id)
    return render_page("group.html", "library/group.js", {"group": group}, group=group)


@blueprint.get("/g/<id>.zip")
def archive(id: str) -> Response:
    group = groups.open_group(database(), id)
    files = ((f"{n:02}", each.case, each.answer) for n, each in enumerate(group.members, start=1))
    return download(zip_cases(files), group.name, "zip", attachment=True)


@blueprint.post("/api/groups")
def create() -> tuple[dict[str, str], int]:
    group_id, key = groups.create_group(database(), payload.required("name", str))
    url = public_url(f"/g/{group_id}")
    # After the #, a browser sends the key to no server, log or referrer.
    return {"id": group_id, "url": url, "edit_key": key, "edit_url": f"{url}#key={key}"}, 201


@blueprint.get("/api/groups/<id>")
def read(id: str) -> dict[str, object]:
    if key := payload.bearer_key():
        groups.verify_key(database(), id, key)
    return _listing(id)


@blueprint.post("/api/groups/<id>/cases")
def add(id: str) -> dict[str, object]:
    groups.add_case(database(), id, payload.bearer_key(), payload.required("case_id", str))
    return _listing(id)


@blueprint.patch("/api/groups/<id>/cases/<case_id>")
def move(id: str, case_id: str) -> dict[str, object]:
    groups.move_case(database(), id, payload.bearer_key(), case_id, payload.optional("before", str))
    return _listing(id)


@blueprint.delete("/api/groups/<id>/cases/<case_id>")
def remove(id: str, case_id: str) -> dict[str, object]:
    groups.remove_case(database(), id, payload.bearer_key(), case_id)
    return _listing(id)


def _listing(group_id: str) -> dict[str, object]:
    group = groups.open_group(database(), group_id)
    cases = [
        {"id": m.id, "title": m.title, "quiz": m.quiz, "answer": None if m.quiz else m.answer}
        for m in group.members
    ]
    return {"id": group.id, "name": group.name, "cases": cases}
