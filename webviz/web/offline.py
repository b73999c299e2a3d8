"""One HTML file that holds the page's own modules and styles, and a game."""

import json
from base64 import b64encode
from hashlib import sha256

from flask import Response

from webviz.library.drafts import Draft
from webviz.web.downloads import download
from webviz.web.modules import STATIC_IMPORT, reachable, resolve, source_of
from webviz.web.pages import render_page
from webviz.web.showing import first_showing, whole_showing

_ENTRY = "standalone/offline.js"


def _data_url(kind: str, text: str) -> str:
    return f"data:{kind};charset=utf-8;base64,{b64encode(text.encode()).decode()}"


def _inline_module(module: str) -> str:
    # A data: URL has no folder, so relative imports become names in the import map.
    source = STATIC_IMPORT.sub(lambda m: f'{m[1]}{resolve(module, m[2])}"', source_of(module))
    return _data_url("text/javascript", source)


def offline_player(draft: Draft, second: int) -> Response:
    import_map = json.dumps({"imports": {m: _inline_module(m) for m in reachable(_ENTRY)[1:]}})
    digest = b64encode(sha256(import_map.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src data: 'sha256-{digest}'; style-src data:; img-src data:"
    )
    solution = whole_showing(draft) if draft.quiz else None
    page = render_page(
        "offline.html",
        _ENTRY,
        first_showing(draft) | {"second": second, "solution": solution, "base": ""},
        title=draft.title,
        text=draft.case.text(),
        policy=policy,
        import_map=import_map,
        script=_inline_module(_ENTRY),
        icon_url=_data_url("image/svg+xml", source_of("icon.svg")),
        style=_data_url("text/css", source_of("css/base.css") + source_of("css/player.css")),
    )
    response = download(page.encode(), draft.title, "html")
    response.headers["Content-Security-Policy"] = f"{policy}; frame-ancestors 'none'"
    return response
