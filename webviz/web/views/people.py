"""A group's people, and their guesses, checks and comments."""

from flask import Blueprint
from msgspec import Struct

from webviz.library import comments, people, results
from webviz.library.standings import Bar, standings
from webviz.mistakes.catalogue import find_mistake
from webviz.web.bodies import bearer_key, body
from webviz.web.context import database
from webviz.web.language import translate
from webviz.web.views.groups import NameBody, listing

blueprint = Blueprint("people", __name__, url_prefix="/api/groups/<id>")

_DONE = ("", 204)


class GuessBody(Struct):
    guess: int | None  # null gives up
    author_key: str | None = None


class ChecksBody(Struct):
    passed: dict[str, bool]


class CommentBody(Struct):
    second: int
    text: str
    handed_in: str | None = None


@blueprint.post("/people")
def join(id: str) -> tuple[dict[str, str], int]:
    person_id, key = people.join(database(), id, body(NameBody).name)
    return {"id": person_id, "key": key}, 201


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
    return {"id": comments.add_comment(database(), id, bearer_key(), case_id, draft)}, 201


@blueprint.get("/cases/<case_id>/comments")
def thread(id: str, case_id: str) -> dict[str, object]:
    return comments.read_comments(database(), id, bearer_key(), case_id)._asdict()


@blueprint.delete("/comments/<comment_id>")
def delete_comment(id: str, comment_id: str) -> tuple[str, int]:
    comments.delete_comment(database(), id, bearer_key(), comment_id)
    return _DONE


@blueprint.get("/results")
def table(id: str) -> dict[str, object]:
    seen = standings(database(), id, bearer_key())
    return {
        "people": [
            {"id": person, "name": name, "cases": seen.cells[person]}
            for person, name in seen.names.items()
        ],
        "spreads": {case: list(map(_bar_json, bars)) for case, bars in seen.spreads.items()},
        "locked": sorted(seen.locked),
        "comments": seen.comments,
        "role": seen.role,
        "joining": seen.joining,
        "group": listing(seen.group),
    }


def _bar_json(bar: Bar) -> dict[str, object]:
    titles = [translate(find_mistake(each).title) for each in bar.mistakes]
    return {"guess": bar.guess, "count": bar.people, "right": bar.right, "mistakes": titles}
