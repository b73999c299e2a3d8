"""A case with its title and notes, and the checks it must pass to be stored or exported."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from webviz.debugger.catalogue import Mistake
from webviz.engine.case import Case
from webviz.engine.history import simulate
from webviz.engine.messages import N_, UserError

MAX_TITLE_LENGTH = 100
MAX_NOTE_LENGTH = 500
MAX_NOTES = 100

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # PostgreSQL takes no NUL, UTF-8 no lone surrogate


class Note(NamedTuple):
    second: int
    text: str


@dataclass(frozen=True)
class Draft:
    input: str
    case: Case
    title: str | None = None
    notes: tuple[Note, ...] = ()
    quiz: bool = False
    mistake: Mistake | None = None


def check_text(text: str, limit: int | None = None) -> None:
    if _UNSTORABLE.search(text):
        template = N_("The text holds a broken character (NUL or a lone surrogate). Remove it.")
        raise UserError("bad_character", template)
    if limit and len(text) > limit:
        template = N_("“{start}…” has {length} characters, and the limit is {limit}.")
        raise UserError("too_long", template, start=text[:12], length=len(text), limit=limit)


def check_draft(draft: Draft) -> int:
    """Returns the answer."""
    check_text(draft.input)
    check_text(draft.title or "", MAX_TITLE_LENGTH)
    if len(draft.notes) > MAX_NOTES:
        raise UserError(
            "too_many_notes", N_("A case can have {limit} notes at most."), limit=MAX_NOTES
        )
    answer = simulate(draft.case).answer
    last = max(answer, draft.mistake.model.play(draft.case).answer) if draft.mistake else answer
    for second, text in draft.notes:
        check_text(text, MAX_NOTE_LENGTH)
        if not 0 <= second <= last:
            template = N_(
                "A note is at second {second}, but the game runs from 0 to {last}. Remove it."
            )
            raise UserError("note_out_of_range", template, second=second, last=last)
    return answer
