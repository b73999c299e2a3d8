"""Only this site may write. A route that is not a GET writes, unless it is marked otherwise."""

import re
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Flask, current_app, request

from webviz.engine.messages import N_, UserError
from webviz.web.context import own_host, settings

View = TypeVar("View", bound=Callable[..., object])

# Addresses, one-word names and reserved domains: nobody on the internet can own these.
_UNREGISTRABLE = re.compile(
    r"(?:[\d.]+|[^.]+|.+\.(?:localhost|local|internal|test|example(?:\.(?:com|net|org))?))(?::\d+)?"
)
_storing_nothing: set[object] = set()


def stores_nothing(view: View) -> View:
    """For a POST that only computes: anyone may call it, and it is not counted as a save."""
    _storing_nothing.add(view)
    return view


def is_write() -> bool:
    view = current_app.view_functions.get(request.endpoint or "")
    reads = request.method in ("GET", "HEAD", "OPTIONS")
    return not reads and view is not None and view not in _storing_nothing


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
    return not host or host != own_host() or bool(rebound)


def _guard_write() -> None:
    if not is_write():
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


def init_app(app: Flask) -> None:
    app.before_request(_guard_write)
