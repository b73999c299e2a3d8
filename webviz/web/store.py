"""The app's database, and the guards on every route that writes to it."""

import re
from contextlib import suppress
from typing import cast
from urllib.parse import urlsplit

from flask import Blueprint, Flask, current_app, request
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from limits import parse_many

from webviz.engine.messages import N_, UserError
from webviz.library.database import Database
from webviz.settings import Settings, bad_setting
from webviz.web.pages import settings

_WRITING_BLUEPRINTS = ("cases", "groups")
# Addresses, one-word names and reserved domains: nobody on the internet can own these.
_UNREGISTRABLE = re.compile(
    r"(?:[\d.]+|[^.]+|.+\.(?:localhost|local|internal|test|example(?:\.(?:com|net|org))?))(?::\d+)?"
)
_ANIMATION_LIMIT = "120/minute"  # the costliest reply: up to seconds of one core


def database() -> Database:
    return cast(Database, current_app.extensions["database"])


def _is_write() -> bool:
    changes = request.method in ("POST", "PATCH", "DELETE")
    return changes and request.blueprint in _WRITING_BLUEPRINTS


def _comes_from_another_site() -> bool:
    origin, site = request.origin, request.headers.get("Sec-Fetch-Site")
    if site:
        return site not in ("same-origin", "none")
    if not origin:
        return False  # not a browser
    # Over plain HTTP a browser sends only its origin.
    host = origin.partition("://")[2]
    if host and host == urlsplit(settings().public_url or "").netloc:
        return False
    # A site that points its own name at 127.0.0.1 looks like the same origin.
    rebound = current_app.config.get("LOOPBACK_ONLY") and not _UNREGISTRABLE.fullmatch(host)
    return host != request.host or bool(rebound)


def _guard_write() -> None:
    if not _is_write():
        return
    if _comes_from_another_site():
        template = N_(
            "Another site may not save here. If this is your own address, set WEBVIZ_PUBLIC_URL "
            "to it."
        )
        raise UserError("cross_site", template)
    # Another site cannot send this type without asking first, and is never told yes.
    if request.method != "DELETE" and not request.is_json:
        raise UserError("not_json", N_("Send the header Content-Type: application/json."))


def init_app(app: Flask, chosen: Settings) -> None:
    """Call once the blueprints are registered."""
    try:
        parse_many(chosen.save_limit)
    except ValueError:
        raise bad_setting("WEBVIZ_SAVE_LIMIT", Settings.save_limit) from None
    store = app.extensions["database"] = Database(chosen.database_url)
    with suppress(UserError):  # the player works without it, and each use tries again
        store.prepare()
    store.engine.dispose()  # a server may fork its workers after this
    app.before_request(_guard_write)
    limiter = Limiter(get_remote_address, app=app, storage_uri="memory://", headers_enabled=True)
    writes = limiter.shared_limit(chosen.save_limit, "writes", exempt_when=lambda: not _is_write())
    for name in _WRITING_BLUEPRINTS:
        writes(cast(Blueprint, app.blueprints[name]))
    limiter.shared_limit(
        _ANIMATION_LIMIT, "animations", exempt_when=lambda: not request.path.endswith("gif")
    )(cast(Blueprint, app.blueprints["exports"]))
