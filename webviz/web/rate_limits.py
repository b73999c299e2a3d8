"""What one client address may ask for. Every route is under these without being listed."""

import time

from flask import Flask, g, request
from flask_limiter import ApplicationLimit, Limiter
from flask_limiter.util import get_remote_address
from limits import parse_many

from webviz.settings import Settings, bad_setting
from webviz.web.guards import is_write

WORK_LIMIT = "30000/minute"  # milliseconds of processor time: half of one core
HEAVY_LIMIT = "120/minute"  # for each kind of reply that can take a second or more
_HEAVY_ENDINGS = ("gif", "/log", ".zip")


def _start_clock() -> None:
    g.work_started = time.thread_time()


def _milliseconds_worked() -> int:
    return max(1, round(1000 * (time.thread_time() - g.work_started)))


def _heavy_kind() -> str:
    return next((ending for ending in _HEAVY_ENDINGS if request.path.endswith(ending)), "")


def init_app(app: Flask, settings: Settings) -> None:
    try:
        parse_many(settings.save_limit)
    except ValueError:
        raise bad_setting("WEBVIZ_SAVE_LIMIT", Settings.save_limit) from None
    limits = [
        ApplicationLimit(settings.save_limit, scope="writes", exempt_when=lambda: not is_write()),
        ApplicationLimit(
            HEAVY_LIMIT,
            scope=lambda _: f"heavy{_heavy_kind()}",
            exempt_when=lambda: not _heavy_kind(),
        ),
        ApplicationLimit(
            WORK_LIMIT, scope="work", cost=_milliseconds_worked, deduct_when=lambda _: True
        ),
    ]
    app.before_request(_start_clock)
    Limiter(
        get_remote_address,
        app=app,
        application_limits=[*limits],
        storage_uri="memory://",
        headers_enabled=True,
    )
