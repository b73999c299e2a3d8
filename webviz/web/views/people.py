"""A group's people, and their guesses, checks and comments."""

import gzip
from collections.abc import Callable

import msgspec
from flask import Blueprint, Response, request
from msgspec import Struct

from webviz.library import comments, people, results
from webviz.library.access import Reader, reader_of
from webviz.library.gradebook import Bar
from webviz.library.standings import Standings, standings
from webviz.mistakes.catalogue import find_mistake
from webviz.web.bodies import bearer_key, body
from webviz.web.context import database
from webviz.web.language import current_language, translate
from webviz.web.rate_limits import polled
from webviz.web.views.groups import NameBody, listing

blueprint = Blueprint("people", __name__, url_prefix="/api/groups/<id>")

_DONE = ("", 204)


class JoinBody(NameBody):
    retry_key: str | None = None


class GuessBody(Struct):
    guess: int | None  # null gives up
    author_key: str | None = None


class ChecksBody(Struct):
    passed: dict[str, bool]


class CommentBody(Struct):
    second: int
    text: str
    handed_in: str | None = None
    retry_key: str | None = None


@blueprint.post("/people")
def join(id: str) -> tuple[dict[str, str], int]:
    sent = body(JoinBody)
    person_id, key = people.join(database(), id, sent.name, sent.retry_key)
    return {"id": person_id, "key": key}, 201


@blueprint.get("/standing")
def standing(id: str) -> dict[str, object]:
    reader, name, locked, guesses = people.standing(database(), id, bearer_key())
    return {"name": name, "locked": sorted(locked), "guesses": guesses, **_reader_json(reader)}


@blueprint.patch("/people/<person_id>")
def rename(id: str, person_id: str) -> tuple[str, int]:
    people.rename_person(database(), id, bearer_key(), person_id, body(NameBody).name)
    return _DONE


@blueprint.delete("/people/<person_id>")
def remove(id: str, person_id: str) -> tuple[str, int]:
    people.remove_person(database(), id, bearer_key(), person_id)
    return _DONE


@blueprint.delete("/people/<person_id>/results")
def withdraw(id: str, person_id: str) -> tuple[str, int]:
    results.withdraw_results(database(), id, bearer_key(), person_id)
    return _DONE


@blueprint.post("/cases/<case_id>/guesses")
def guess(id: str, case_id: str) -> dict[str, object]:
    sent, key = body(GuessBody), bearer_key()
    if sent.author_key is not None:
        return results.excuse_author(database(), id, key, case_id, sent.author_key)._asdict()
    return results.take_guess(database(), id, key, case_id, sent.guess)._asdict()


@blueprint.put("/checks")
def checks(id: str) -> tuple[str, int]:
    results.report_checks(database(), id, bearer_key(), body(ChecksBody).passed)
    return _DONE


@blueprint.post("/cases/<case_id>/comments")
def comment(id: str, case_id: str) -> tuple[dict[str, str], int]:
    sent = body(CommentBody)
    draft = comments.Draft(sent.second, sent.text, sent.handed_in)
    comment_id = comments.add_comment(database(), id, bearer_key(), case_id, draft, sent.retry_key)
    return {"id": comment_id}, 201


@blueprint.get("/cases/<case_id>/comments")
@polled
def thread(id: str, case_id: str) -> Response:
    def read() -> tuple[Reader, dict[str, object]]:
        reader, said, locked = comments.read_comments(database(), id, bearer_key(), case_id)
        can_remove_any = reader.role == "owner" and not locked
        return reader, {"comments": said, "locked": locked, "can_remove_any": can_remove_any}

    return _unless_unchanged(id, read)


@blueprint.delete("/comments/<comment_id>")
def delete_comment(id: str, comment_id: str) -> tuple[str, int]:
    comments.delete_comment(database(), id, bearer_key(), comment_id)
    return _DONE


@blueprint.get("/results")
@polled
def table(id: str) -> Response:
    return _unless_unchanged(id, lambda: _table_json(standings(database(), id, bearer_key())))


def _table_json(seen: Standings) -> tuple[Reader, dict[str, object]]:
    named = {each for bars in seen.spreads.values() for bar in bars for each in bar.mistakes}
    titles = {each: translate(find_mistake(each).title) for each in named}

    def bar_json(bar: Bar) -> dict[str, object]:
        mistakes = [titles[each] for each in bar.mistakes]
        return {"guess": bar.guess, "count": bar.people, "right": bar.right, "mistakes": mistakes}

    return seen.reader, {
        "people": [
            {"id": person, "name": name, "cases": seen.cells[person]}
            for person, name in seen.names.items()
        ],
        "spreads": {case: list(map(bar_json, bars)) for case, bars in seen.spreads.items()},
        "locked": sorted(seen.locked),
        "comments": seen.comments,
        "joining": seen.group.joining,
        "group": listing(seen.group),
    }


def _reader_json(reader: Reader) -> dict[str, object]:
    person = {"id": reader.person_id, "name": reader.nickname} if reader.person_id else None
    return {"role": reader.role, "person": person}


def _unless_unchanged(
    group_id: str, read: Callable[[], tuple[Reader, dict[str, object]]]
) -> Response:
    """304, and no reading, while the group is at the revision that this reader has already."""
    reader = reader_of(database(), group_id, bearer_key()) if request.if_none_match else None
    if reader and request.if_none_match.contains_weak(_tag(reader)):
        response = Response(status=304, mimetype="application/json")
    else:
        reader, reply = read()
        response = _quick_json(reply | _reader_json(reader))
    response.set_etag(_tag(reader), weak=True)  # it stands for every encoding
    response.headers["Cache-Control"] = "private, no-cache"
    response.vary.add("Authorization")
    return response


def _quick_json(reply: dict[str, object]) -> Response:
    """The usual encoder and compression would be most of a large table's cost."""
    response = Response(msgspec.json.encode(reply), mimetype="application/json")
    if request.accept_encodings["gzip"]:
        response.data = gzip.compress(response.data, compresslevel=1)
        response.content_encoding = "gzip"
    return response


def _tag(reader: Reader) -> str:
    return f"{reader.revision}-{reader.role}-{reader.person_id}-{current_language()}"
