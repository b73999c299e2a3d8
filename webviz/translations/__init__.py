"""The Korean catalogues: `messages` for Python and templates, `browser` for JavaScript.

The .po files are compiled in memory, so there is no build step and no stale .mo file.
"""

import locale
import os
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations

LANGUAGES = ("en", "ko")


@cache
def catalog(language: str, domain: str) -> Catalog:
    if language == "en":
        return Catalog()
    with (Path(__file__).parent / language / f"{domain}.po").open("rb") as source:
        return read_po(source)


@cache
def as_dict(language: str, domain: str) -> dict[str, str]:
    return {str(entry.id): str(entry.string) for entry in catalog(language, domain) if entry.id}


@cache
def as_gettext(language: str) -> NullTranslations:
    compiled = BytesIO()
    write_mo(compiled, catalog(language, "messages"))
    compiled.seek(0)
    return Translations(compiled)


def terminal_language() -> str:
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and names its locale "Korean_Korea".
    name = next(filter(None, variables), None) or locale.getlocale()[0] or ""
    return "ko" if name.lower().startswith("ko") else "en"


def translate_for_terminal(template: str) -> str:
    return as_dict(terminal_language(), "messages").get(template, template)
