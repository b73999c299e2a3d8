"""Pictures and the offline player, of saved and unsaved cases."""

from flask import Blueprint, Response, request

from webviz.engine.history import simulate
from webviz.engine.messages import N_, UserError
from webviz.library.cases import open_case
from webviz.library.drafts import Draft, check_draft
from webviz.library.groups import open_group
from webviz.pictures import files
from webviz.pictures.files import Scene
from webviz.web import payload
from webviz.web.downloads import download
from webviz.web.offline import offline_player
from webviz.web.store import database

blueprint = Blueprint("exports", __name__)

_A_DAY = 24 * 3600  # not for ever: a deleted case should leave caches too


def _scene(draft: Draft) -> Scene:
    ghost = draft.mistake.model.play(draft.case) if draft.mistake else None
    return Scene(simulate(draft.case), ghost, draft.quiz)


def _animation(draft: Draft, start: int | None, end: int | None) -> Response:
    scene = _scene(draft)
    first, last = scene.clamp(start or 0), scene.clamp(end)
    if first > last:
        raise UserError("bad_range", N_("The range must start before it ends."))
    seconds = files.sampled_seconds(first, last)
    response = download(files.animation(scene, seconds), draft.title, "gif")
    response.headers.update({"Webviz-Frames": len(seconds), "Webviz-Seconds": last - first + 1})
    return response


def _cacheable(response: Response, seconds: int = _A_DAY) -> Response:
    response.headers["Cache-Control"] = f"public, max-age={seconds}"
    response.direct_passthrough = False
    response.add_etag()
    response.make_conditional(request)
    return response


@blueprint.get("/c/<id>.png")
def saved_picture(id: str) -> Response:
    draft = open_case(database(), id)
    scene, second, size = _scene(draft), request.args.get("t", type=int), request.args.get("size")
    if size == "preview":
        picture = files.preview([scene], second)
    else:
        picture = (files.thumbnail if size == "thumbnail" else files.still)(scene, second)
    return _cacheable(download(picture, draft.title, "png"))


@blueprint.get("/c/<id>.gif")
def saved_animation(id: str) -> Response:
    start, end = (request.args.get(name, type=int) for name in ("from", "to"))
    return _cacheable(_animation(open_case(database(), id), start, end))


@blueprint.get("/c/<id>.html")
def saved_player(id: str) -> Response:
    return offline_player(open_case(database(), id), request.args.get("t", 0, type=int))


@blueprint.get("/g/<id>.png")
def group_preview(id: str) -> Response:
    group = open_group(database(), id)
    scenes = [Scene(simulate(each.case), secret=each.quiz) for each in group.members[:3]]
    return _cacheable(download(files.preview(scenes), group.name, "png"), seconds=300)


@blueprint.post("/api/export/<any(png, gif, html):format>")
def export(format: str) -> Response:
    draft, second = payload.posted_draft(), payload.optional("t", int)
    check_draft(draft)
    if format == "png":
        return download(files.still(_scene(draft), second), draft.title, "png")
    if format == "gif":
        return _animation(draft, payload.optional("from", int), payload.optional("to", int))
    return offline_player(draft, second or 0)
