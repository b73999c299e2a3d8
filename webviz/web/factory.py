"""The app factory."""

import mimetypes

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from webviz.settings import ASSETS, Settings, read_settings
from webviz.web import (
    cases,
    checking,
    editing,
    embedding,
    errors,
    exports,
    groups,
    health,
    language,
    mistakes,
    player,
    security,
    store,
)

# Room for the largest input and log with every character escaped, as JSON may.
MAX_REQUEST_BYTES = 4 * 1024 * 1024

_COMPRESSED_TYPES = [
    "text/html",
    "text/css",
    "text/javascript",
    "application/json",
    "application/wasm",
]
_FEATURES = (player, cases, groups, mistakes, checking, editing, exports, embedding, health)


class _CompactJSON(DefaultJSONProvider):
    sort_keys = False
    compact = True


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or read_settings()
    # The Windows registry may map these to text/plain, which browsers refuse as modules.
    for extension in (".js", ".mjs"):
        mimetypes.add_type("text/javascript", extension)
    mimetypes.add_type("application/wasm", ".wasm")

    app = Flask("webviz", static_folder=ASSETS / "static", template_folder=ASSETS / "templates")
    app.json = _CompactJSON(app)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    app.config.update(
        SETTINGS=settings,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_ALGORITHM_STREAMING=["br", "gzip"],
        COMPRESS_BR_LEVEL=5,
        COMPRESS_MIMETYPES=_COMPRESSED_TYPES,
    )
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies)  # type: ignore[method-assign]
    Compress(app)
    for concern in (language, security, errors):
        concern.init_app(app)
    for feature in _FEATURES:
        app.register_blueprint(feature.blueprint)
    store.init_app(app, settings)
    return app
