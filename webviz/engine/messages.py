"""Sentences for the user, kept as templates so that an outer layer can translate them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

Translate = Callable[[str], str]


def N_(template: str) -> str:
    """Mark a template for the translation catalogue (gettext's customary name)."""
    return template


@dataclass(frozen=True)
class Message:
    code: str
    template: str
    line: int | None = None
    values: Mapping[str, int | str] = field(default_factory=dict)

    def text(self, translate: Translate = str) -> str:
        sentence = translate(self.template).format_map(self.values)
        if self.line is None:
            return sentence
        return translate(N_("Line {line}: {sentence}")).format(line=self.line, sentence=sentence)

    def as_json(self, translate: Translate = str) -> dict[str, object]:
        return {"code": self.code, "line": self.line, "message": self.text(translate)}


class UserError(Exception):
    """A refusal that is explained to the user in a sentence, never by a traceback."""

    def __init__(self, code: str, template: str, line: int | None = None, **values: int | str):
        super().__init__(code, template, line)
        self.code = code
        self.line = line
        self.reason = Message(code, template, line, values)

    def text(self, translate: Translate = str) -> str:
        return self.reason.text(translate)

    def __str__(self) -> str:
        return self.text()


class InputError(UserError, ValueError):
    """The input has no single meaning, or is past a limit. `line` counts from 1, or is None."""


def excerpt(text: str) -> str:
    """Enough of the user's text to recognise it, safe to print on one line."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:24])
    return shown + "…" if len(text) > 24 else shown
