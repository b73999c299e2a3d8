"""Sending a file that is named after a user's title, and letting it be cached."""

import re
from io import BytesIO

from flask import Response, request, send_file

_TYPES = {"png": "image/png", "gif": "image/gif", "html": "text/html", "zip": "application/zip"}
_A_DAY = 24 * 3600  # not for ever: a deleted case should leave caches too


def download(data: bytes, title: str | None, extension: str, attachment: bool = False) -> Response:
    stem = re.sub(r"\W+", "-", title or "").strip("-")[:60] or "snake"
    return send_file(
        BytesIO(data),
        _TYPES[extension],
        as_attachment=attachment,
        download_name=f"{stem}.{extension}",
        conditional=False,
    )


def cacheable(response: Response, seconds: int = _A_DAY) -> Response:
    response.headers["Cache-Control"] = f"public, max-age={seconds}"
    response.vary.add("Accept-Language")  # a comparison is captioned in the reader's language
    response.direct_passthrough = False
    response.add_etag()
    response.make_conditional(request)
    return response
