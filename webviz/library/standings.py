"""The table of people by cases, as one visitor may see it."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import func, select

from webviz.library.access import Reader, locked_quizzes, visiting
from webviz.library.database import Database
from webviz.library.gradebook import Cell, bookmark_of, up_to_date
from webviz.library.groups import Group, group_of
from webviz.library.tables import CommentRow, PersonRow


class Bar(NamedTuple):
    guess: int | None  # None for those who gave up
    people: int
    right: bool
    mistakes: list[str]


@dataclass(frozen=True)
class Standings:
    group: Group
    reader: Reader
    names: dict[str, str]  # by id, in the order of joining
    cells: dict[str, dict[str, Cell]]  # by person, then by case
    spreads: dict[str, list[Bar]]
    comments: dict[str, int]
    locked: set[str]


def standings(database: Database, group_id: str, keys: str) -> Standings:
    bookmark = bookmark_of(database, group_id)
    known = bookmark.last_read
    with visiting(database, group_id, keys) as (session, visitor):
        group, reader = group_of(session, visitor.group), visitor.reader
        locked = locked_quizzes(session, visitor)
        people = select(PersonRow.id, PersonRow.name).filter_by(group_id=group_id)
        names = dict(session.execute(people.order_by(PersonRow.created_at)).all())
        counts = select(CommentRow.case_id, func.count()).where(CommentRow.group_id == group_id)
        comments = dict(session.execute(counts.group_by(CommentRow.case_id)).all())
        book = bookmark.last_read = up_to_date(session, visitor.group, known)
    cells: dict[str, dict[str, Cell]] = {person: {} for person in names}
    spreads: dict[str, list[Bar]] = {}
    for entry in group.entries:
        shown = {reader.person_id} if entry.id in locked else names
        guesses = []
        for person, (cell, guessed) in book.marks.get(entry.id, {}).items():
            if cell and person in shown:
                cells[person][entry.id] = cell
                if guessed:
                    guesses.append(guessed)
        if guesses:
            spreads[entry.id] = _spread(Counter(guesses), entry.answer)
    open_cases = {entry.id for entry in group.entries} - locked
    comments = {case: count for case, count in comments.items() if case in open_cases}
    return Standings(group, reader, names, cells, spreads, comments, locked)


def _spread(guesses: Counter[tuple[int | None, str]], answer: int) -> list[Bar]:
    bars: dict[int | None, Bar] = {}
    for (guess, mistakes), people in guesses.items():  # a later release may know more mistakes
        before = bars.get(guess, Bar(guess, 0, guess == answer, []))
        known = list(dict.fromkeys([*before.mistakes, *mistakes.split()]))
        bars[guess] = before._replace(people=before.people + people, mistakes=known)
    return sorted(bars.values(), key=lambda bar: (bar.guess is None, bar.guess or 0))
