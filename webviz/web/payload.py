"""Reading the fields of a JSON request."""

from typing import Any, TypeVar

from flask import request

from webviz.engine.case import Case
from webviz.engine.messages import N_, UserError
from webviz.engine.reading import parse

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


def posted_case() -> Case:
    return parse(required("input", str))
