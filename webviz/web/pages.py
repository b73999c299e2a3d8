"""What every page is rendered with."""

import re

from flask import render_template

from webviz.web.assets import reachable, translated_sentences
from webviz.web.context import public_url, settings
from webviz.web.language import current_language, translate

# The player loads these only for a saved case, so its first load is spared their sentences.
_OF_A_SAVED_CASE = ("tools/group/talk.js", "tools/group/quizzing.js")
# The templates' indentation. A user's text is escaped, so it meets a tag only where it ends.
_INDENTATION = re.compile(r"\n +(?=<(?!/textarea|/pre))")


def render_page(
    template: str,
    entry: str = "pages/header.js",
    boot: dict[str, object] | None = None,
    **context: object,
) -> str:
    """`entry` is the page's JavaScript module, and `boot` the data it starts from."""
    language = current_language()
    unused = _OF_A_SAVED_CASE if template == "index.html" and "saved" not in context else ()
    page = render_template(
        template,
        language=language,
        entry=entry,
        modules=reachable(entry),
        boot={
            "sentences": translated_sentences(entry, language, unused),
            "base": public_url(""),
            **({"isForTonight": True} if settings().is_for_tonight else {}),
            **(boot or {}),
        },
        public_url=public_url,
        translate=translate,
        **context,
    )
    return _INDENTATION.sub("\n", page)
