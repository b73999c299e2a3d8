"""The page that checks a solution in the browser, and the files that its worker loads."""

import json
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, Response, current_app, request, send_from_directory

import webviz
from webviz.debugger.outcome import TIME_LIMIT
from webviz.library.groups import open_group
from webviz.settings import ASSETS
from webviz.web.downloads import download
from webviz.web.language import current_language
from webviz.web.pages import render_page, settings
from webviz.web.security import policy_header
from webviz.web.store import database
from webviz.web.translations import as_dict

blueprint = Blueprint("checking", __name__)

_PINNED = json.loads((ASSETS / "package.json").read_bytes())["dependencies"]["pyodide"]
_CDN = f"https://cdn.jsdelivr.net/pyodide/v{_PINNED}/full/"
_RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)


def _serves_pyodide() -> bool:
    return (settings().pyodide_dir / _RUNTIME_FILES[0]).is_file()


@blueprint.get("/check")
def page() -> str:
    group = open_group(database(), request.args["g"]) if "g" in request.args else None
    members = group.members if group else ()
    cases = [
        {"id": m.id, "title": m.title, "quiz": m.quiz, "input": m.case.text()} for m in members
    ]
    return render_page("check.html", "check/page.js", {"cases": cases}, group=group)


@blueprint.get("/check/worker.js")
def worker() -> Response:
    """A worker runs under the policy that came with its script, so only this one is wider."""
    sources = "'self'" if _serves_pyodide() else f"'self' {_CDN}"
    response = current_app.send_static_file("check/worker.js")
    response.headers.update(
        policy_header(script_src=f"{sources} 'wasm-unsafe-eval'", connect_src=sources)
    )
    return response


@blueprint.get("/check/setup.json")
def setup() -> dict[str, object]:
    return {
        "runtime": "/check/pyodide/" if _serves_pyodide() else _CDN,
        "time_limit": TIME_LIMIT,
        "sentences": as_dict(current_language(), "messages"),
    }


@blueprint.get("/check/pyodide/<name>")
def runtime(name: str) -> Response:
    return send_from_directory(settings().pyodide_dir, name if name in _RUNTIME_FILES else "")


@blueprint.get("/check/webviz.zip")
def packages() -> Response:
    return download(_zipped_packages(), "webviz", "zip")


@cache
def _zipped_packages() -> bytes:
    root = Path(webviz.__file__).parent
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for pattern in ("__init__.py", "engine/*.py", "debugger/*.py"):
            for path in root.glob(pattern):
                archive.write(path, path.relative_to(root.parent))
    return buffer.getvalue()
