"""Choosing the reader's language: `?lang=`, then the remembered choice, then the browser's."""

from babel.support import NullTranslations
from flask import Flask, Response, request
from flask_babel import Babel, Domain

from webviz.translations import LANGUAGES, as_gettext

_A_YEAR = 365 * 24 * 3600


def current_language() -> str:
    accepted = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    choices = (request.args.get("lang"), request.cookies.get("lang"), *accepted)
    return next((choice for choice in choices if choice and choice in LANGUAGES), "en")


def translate(template: str) -> str:
    return as_gettext(current_language()).gettext(template)


class _InMemoryDomain(Domain):
    def get_translations(self) -> NullTranslations:
        return as_gettext(current_language())


def _remember_choice(response: Response) -> Response:
    if response.mimetype not in ("text/html", "application/json"):
        return response
    response.vary.update(("Accept-Language", "Cookie"))
    chosen = request.args.get("lang")
    if chosen and chosen in LANGUAGES and response.mimetype == "text/html":
        response.set_cookie("lang", chosen, max_age=_A_YEAR, httponly=True, samesite="Lax")
    return response


def init_app(app: Flask) -> None:
    Babel(app, locale_selector=current_language).domain_instance = _InMemoryDomain()  # type: ignore[no-untyped-call]
    app.after_request(_remember_choice)
