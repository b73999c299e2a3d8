"""What every page is rendered with."""

from flask import render_template

from webviz.web.assets import reachable, translated_sentences
from webviz.web.context import public_url
from webviz.web.language import current_language, translate


def render_page(
    template: str,
    entry: str = "pages/header.js",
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
