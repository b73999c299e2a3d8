"""The language of a file. It imports them all, which the browser's worker does not."""

from pathlib import Path

from webviz.checker.languages.cpp import CPP
from webviz.checker.languages.java import JAVA
from webviz.checker.languages.language import Language
from webviz.checker.languages.python import PYTHON
from webviz.engine.messages import N_, UserError

LANGUAGES = (PYTHON, CPP, JAVA)


def language_of(path: Path) -> Language:
    for language in LANGUAGES:
        if path.suffix.lower() in language.suffixes:
            return language
    template = N_("{name} cannot be checked: the file must end in .py, .cpp, .cc, .c or .java.")
    raise UserError("unknown_language", template, name=path.name)
