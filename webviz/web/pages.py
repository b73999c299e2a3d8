"""What every page is rendered with, and how links to this server are written."""

from typing import cast

from flask import current_app, render_template, request

from webviz.settings import Settings
from webviz.web.language import current_language, translate
from webviz.web.modules import reachable, translated_sentences


def settings() -> Settings:
    return cast(Settings, current_app.config["SETTINGS"])


def public_url(path: str) -> str:
    return (settings().public_url or request.host_url.rstrip("/")) + path


def render_page(
    template: str,
    entry: str = "site/header.js",
    boot: dict[str, object] | None = None,
    **context: object,
) -> str:
    """`entry` is the page's JavaScript module, and `boot` the data it starts from."""
    language = current_language()
    return render_template(
        template,
        language=language,
        entry=entry,
        modules=reachable(entry),
        boot={
            "sentences": translated_sentences(entry, language),
            "base": public_url(""),
            **(boot or {}),
        },
        public_url=public_url,
        translate=translate,
        **context,
    )
