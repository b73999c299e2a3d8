"""Writing and compressing JSON quickly, as a long game's replay is over 10 MB of it."""

from typing import Any

import brotli
import msgspec
from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider

_LARGE_BYTES = 1024 * 1024
_QUICK_QUALITY = 2  # on such replies, a tenth of the usual level's time for nearly the same size


class QuickJSON(DefaultJSONProvider):
    sort_keys = False
    compact = True

    def dumps(self, obj: Any, **options: Any) -> str:
        try:
            return msgspec.json.encode(obj).decode()
        except (TypeError, UnicodeError):  # it takes no subclass of str, and no lone surrogate
            return super().dumps(obj, **options)


def _compress_if_large(response: Response) -> Response:
    """Flask-Compress, which has one level for all, leaves an encoded reply alone."""
    is_text = response.mimetype in ("application/json", "text/html") and not response.is_streamed
    is_large = is_text and (response.content_length or 0) > _LARGE_BYTES
    if is_large and request.accept_encodings["br"] and not response.content_encoding:
        response.set_data(brotli.compress(response.get_data(), quality=_QUICK_QUALITY))  # type: ignore[no-untyped-call]
        response.content_encoding = "br"
    return response


def init_app(app: Flask) -> None:
    """After `Compress(app)`: the hook that is added last runs first."""
    app.after_request(_compress_if_large)
