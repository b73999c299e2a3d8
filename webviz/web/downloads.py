"""Sending a file that is named after a user's title."""

import re
from io import BytesIO

from flask import Response, send_file

_TYPES = {"png": "image/png", "gif": "image/gif", "html": "text/html", "zip": "application/zip"}


def download(data: bytes, title: str | None, extension: str, attachment: bool = False) -> Response:
    stem = re.sub(r"\W+", "-", title or "").strip("-")[:60] or "snake"
    return send_file(
        BytesIO(data),
        _TYPES[extension],
        as_attachment=attachment,
        download_name=f"{stem}.{extension}",
        conditional=False,
    )
