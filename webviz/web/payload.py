"""Reading the fields of a JSON request."""

import re
from collections.abc import Collection
from typing import Any, TypeVar

from flask import request

from webviz.debugger.catalogue import MISTAKES, Mistake, find_mistake
from webviz.engine.case import Case
from webviz.engine.messages import N_, UserError
from webviz.engine.reading import parse
from webviz.engine.samples import SAMPLES
from webviz.library.drafts import Draft, Note

T = TypeVar("T")

_JSON_NAMES = {str: "string", int: "integer", bool: "boolean", list: "array", dict: "object"}


def body() -> dict[str, Any]:
    try:
        parsed = request.get_json(force=True, silent=True)
    except RecursionError:
        parsed = None
    if not isinstance(parsed, dict):
        raise UserError("bad_request", N_("The request must be a JSON object in UTF-8."))
    return parsed


def checked(name: str, value: object, kind: type[T]) -> T:
    if type(value) is not kind:  # not isinstance: true is no integer
        template = N_("The field “{name}” must be of JSON type {kind}.")
        raise UserError("bad_field", template, name=name, kind=_JSON_NAMES[kind])
    return value


def required(name: str, kind: type[T]) -> T:
    return checked(name, body().get(name), kind)


def optional(name: str, kind: type[T]) -> T | None:
    return None if body().get(name) is None else required(name, kind)


def whole_number(name: str) -> int:
    """An integer, or one in a string, as a program's output is."""
    value = body().get(name)
    if isinstance(value, str) and re.fullmatch(r"-?\d{1,18}", value.strip()):
        return int(value)
    return checked(name, value, int)


def posted_case() -> Case:
    return parse(required("input", str))


def posted_mistake() -> Mistake | None:
    mistake_id = optional("mistake", str)
    return None if mistake_id is None else find_mistake(mistake_id)


def posted_draft() -> Draft:
    notes = (checked("notes[]", note, dict) for note in optional("notes", list) or ())
    return Draft(
        required("input", str),
        posted_case(),
        optional("title", str),
        tuple(
            Note(checked("second", note.get("second"), int), checked("text", note.get("text"), str))
            for note in notes
        ),
        bool(optional("quiz", bool)),
        posted_mistake(),
    )


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        template = N_("The field “{name}” must be one of: {choices}.")
        raise UserError("bad_field", template, name=name, choices=", ".join(choices))
    return value


def bearer_key() -> str:
    return (request.authorization and request.authorization.token) or ""


def linked_mistake() -> Mistake | None:
    """The mistake named in the address. A mangled name must not cost the reader the game."""
    return next((each for each in MISTAKES if each.id == request.args.get("mistake")), None)


def linked_draft() -> Draft:
    text = request.args.get("input", SAMPLES[0].text())
    return Draft(text, parse(text), mistake=linked_mistake())
