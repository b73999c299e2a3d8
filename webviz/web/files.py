"""Files from disk, compressed once and then answered from memory."""

import gzip
import mimetypes
from functools import lru_cache
from pathlib import Path
from threading import Lock

import brotli
from flask import Response, abort, request
from werkzeug.security import safe_join

# The Windows registry may map these to text/plain, which browsers refuse as modules.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
_SMALL_BYTES = 200_000  # Brotli's best takes a second for each of these
_compressing = Lock()  # a class that opens /check together should cost one compression


@lru_cache(maxsize=512)
def _encoded(path: Path, _version: str, encoding: str) -> bytes:
    data = path.read_bytes()
    if encoding == "br":
        quality = 11 if len(data) < _SMALL_BYTES else 5
        return bytes(brotli.compress(data, quality=quality))  # type: ignore[no-untyped-call]
    return gzip.compress(data, 6) if encoding == "gzip" else data


def send_compressed(folder: Path, name: str, caching: str = "no-cache") -> Response:
    path = Path(safe_join(str(folder), name) or folder)
    if "\0" in name or len(name) > 200 or not path.is_file():
        abort(404)
    status, encoding = path.stat(), request.accept_encodings.best_match(("br", "gzip")) or ""
    version = f"{status.st_mtime_ns:x}-{status.st_size:x}"
    kind = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
    response = Response(mimetype=kind, headers={"Cache-Control": caching})
    response.vary.add("Accept-Encoding")
    response.set_etag(version, weak=True)
    if response.make_conditional(request).status_code == 200:
        if status.st_size < _SMALL_BYTES:
            response.set_data(_encoded(path, version, encoding))
        else:
            with _compressing:
                response.set_data(_encoded(path, version, encoding))
        if encoding:
            response.content_encoding = encoding
    return response
