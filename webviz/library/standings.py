"""The table of people by cases, as one visitor may see it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from webviz.library.access import ANYONE, Role, Visitor, admit
from webviz.library.database import Database
from webviz.library.groups import Entry, Group, entries_of
from webviz.library.tables import CommentRow, PersonRow, ResultRow

Cell = dict[str, int | bool | None]


class Bar(NamedTuple):
    guess: int | None  # None for those who gave up
    people: int
    right: bool
    mistakes: list[str]


@dataclass(frozen=True)
class Standings:
    group: Group
    role: Role
    joining: bool
    names: dict[str, str]  # by id, in the order of joining
    cells: dict[str, dict[str, Cell]]  # by person, then by case
    spreads: dict[str, list[Bar]]
    comments: dict[str, int]
    locked: set[str]


def locked_cases(session: Session, visitor: Visitor, entries: Iterable[Entry]) -> set[str]:
    """The one rule: a member sees nothing of a quiz until they have guessed or given up."""
    if visitor.role != "person":
        return set()
    seen = select(ResultRow.case_id).where(
        ResultRow.person_id == visitor.person_id, ResultRow.state.is_not(None)
    )
    return {entry.id for entry in entries if entry.quiz} - set(session.scalars(seen))


def standings(database: Database, group_id: str, key: str) -> Standings:
    with database.reading(snapshot=True) as session:
        visitor = admit(session, group_id, key, ANYONE, lock=False)
        group = Group(group_id, visitor.group.name, entries_of(session, group_id))
        locked, joining = locked_cases(session, visitor, group.entries), visitor.group.joining
        people = select(PersonRow.id, PersonRow.name).filter_by(group_id=group_id)
        names = {row.id: row.name for row in session.execute(people.order_by(PersonRow.created_at))}
        results = select(*ResultRow.__table__.columns).where(ResultRow.group_id == group_id)
        rows = session.execute(results).all()
        counts = select(CommentRow.case_id, func.count()).where(CommentRow.group_id == group_id)
        comments = dict(session.execute(counts.group_by(CommentRow.case_id)).all())
    answers = {entry.id: entry.answer for entry in group.entries}
    cells: dict[str, dict[str, Cell]] = {person: {} for person in names}
    guesses: defaultdict[str, Counter[tuple[int | None, str]]] = defaultdict(Counter)
    for row in rows:
        is_own = row.person_id == visitor.person_id
        if row.case_id not in answers or (row.case_id in locked and not is_own):
            continue
        cell: Cell = {} if row.passed is None else {"passed": row.passed}
        if row.state == "answered":
            cell |= {"guess": row.guess, "right": row.guess == answers[row.case_id]}
            guesses[row.case_id][row.guess, row.mistakes] += 1
        if cell:
            cells[row.person_id][row.case_id] = cell
    spreads = {case: _spread(counted, answers[case]) for case, counted in guesses.items()}
    shown = {case: comments[case] for case in comments.keys() & answers.keys() - locked}
    return Standings(group, visitor.role, joining, names, cells, spreads, shown, locked)


def _spread(guesses: Counter[tuple[int | None, str]], answer: int) -> list[Bar]:
    bars: dict[int | None, Bar] = {}
    for (guess, mistakes), people in guesses.items():  # a later release may know more mistakes
        before = bars.get(guess, Bar(guess, 0, guess == answer, []))
        known = list(dict.fromkeys([*before.mistakes, *mistakes.split()]))
        bars[guess] = before._replace(people=before.people + people, mistakes=known)
    return sorted(bars.values(), key=lambda bar: (bar.guess is None, bar.guess or 0))
