"""All of a group's results, kept in memory and brought up to date by reading only what changed.

While a class answers, the table changes between any two looks at it, and everyone is looking.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from webviz.library.database import Database
from webviz.library.tables import CaseRow, GroupRow, ResultRow

Cell = dict[str, int | bool | None]


class Mark(NamedTuple):
    cell: Cell  # as the table shows it
    guessed: tuple[int | None, str] | None  # the guess and the mistakes that print it


@dataclass(frozen=True)
class Gradebook:
    """Never changed once made, so threads share it. It may hold people and cases that have left."""

    revision: int = -1
    marks: dict[str, dict[str, Mark]] = field(default_factory=dict)  # by case, then by person


@dataclass
class Bookmark:
    last_read: Gradebook = field(default_factory=Gradebook)


@lru_cache(maxsize=32)
def bookmark_of(database: Database, group_id: str) -> Bookmark:
    return Bookmark()


def up_to_date(session: Session, group: GroupRow, known: Gradebook) -> Gradebook:
    """`known` must be from before the session began."""
    if known.revision == group.revision:
        return known
    if known.revision > group.revision:  # the database was put back to an earlier state
        known = Gradebook()
    changes = session.execute(
        select(*ResultRow.__table__.columns, CaseRow.answer)
        .join(CaseRow)
        .where(ResultRow.group_id == group.id, ResultRow.revision > known.revision)
    ).all()
    changed = {case: dict(known.marks.get(case, {})) for case in {row.case_id for row in changes}}
    for row in changes:
        cell: Cell = {} if row.passed is None else {"passed": row.passed}
        if is_answered := row.state == "answered":
            cell |= {"guess": row.guess, "right": row.guess == row.answer}
        guessed = (row.guess, row.mistakes) if is_answered else None
        changed[row.case_id][row.person_id] = Mark(cell, guessed)
    return Gradebook(group.revision, known.marks | changed)
