"""What people answer: a guess, which is judged here, and a check, which they report."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import update
from sqlalchemy.orm import Session

from webviz.engine.messages import N_, UserError
from webviz.library.access import admit
from webviz.library.cases import living_case, open_case
from webviz.library.database import Database
from webviz.library.groups import case_in_group, listed
from webviz.library.keys import check_key
from webviz.library.people import person_for
from webviz.library.tables import ResultRow
from webviz.mistakes.diagnosis import printing

MAX_GUESS = 999_999_999


class Judged(NamedTuple):
    right: bool
    answer: int
    guess: int | None


def take_guess(
    database: Database, group_id: str, key: str, case_id: str, guess: int | None
) -> Judged:
    """None gives up. Only the first counts, and it is the one that is judged."""
    if guess is not None and not 0 <= guess <= MAX_GUESS:
        raise UserError("bad_guess", N_("A guess is a whole number of seconds, from 0."))
    with database.reading() as session:
        person_id = admit(session, group_id, key, ("person",), lock=False).person_id
        answer = case_in_group(session, group_id, case_id).answer
        earlier = session.get(ResultRow, (person_id, case_id))
        if earlier and earlier.state:
            return Judged(earlier.guess == answer, answer, earlier.guess)
    # Before the lock, since it plays every mistake.
    mistakes = "" if guess in (None, answer) else _mistakes_behind(database, case_id, guess)
    with database.writing() as session:
        row = _own_row(session, group_id, key, case_id)
        if not row.state:
            row.state, row.guess, row.mistakes = "answered", guess, mistakes
        return Judged(row.guess == answer, answer, row.guess)


@lru_cache(maxsize=4096)
def _mistakes_behind(database: Database, case_id: str, guess: int) -> str:
    return " ".join(printing(open_case(database, case_id).case, guess))


def excuse_author(
    database: Database, group_id: str, key: str, case_id: str, author_key: str
) -> Judged:
    with database.writing() as session:
        row, case = _own_row(session, group_id, key, case_id), living_case(session, case_id)
        check_key(author_key, case.delete_key_hash)
        row.state = row.state or "seen"
        return Judged(row.guess == case.answer, case.answer, row.guess)


def report_checks(database: Database, group_id: str, key: str, passed: Mapping[str, bool]) -> None:
    """Unlike a guess, a later one replaces it. A case that has left the group is passed over."""
    with database.writing() as session:
        person_id = admit(session, group_id, key, ("person",)).person_id
        for case_id in passed.keys() & set(session.scalars(listed(group_id))):
            _row(session, group_id, person_id, case_id).passed = passed[case_id]


def withdraw_results(database: Database, group_id: str, key: str, person_id: str) -> None:
    """That they have seen an answer is kept, or this would be a way to guess again."""
    with database.writing() as session:
        own = update(ResultRow).filter_by(
            person_id=person_for(session, group_id, key, person_id).id
        )
        session.execute(own.values(guess=None, mistakes="", passed=None))
        session.execute(own.filter_by(state="answered").values(state="seen"))


def _own_row(session: Session, group_id: str, key: str, case_id: str) -> ResultRow:
    person_id = admit(session, group_id, key, ("person",)).person_id
    return _row(session, group_id, person_id, case_in_group(session, group_id, case_id).id)


def _row(session: Session, group_id: str, person_id: str, case_id: str) -> ResultRow:
    if not (row := session.get(ResultRow, (person_id, case_id))):
        row = ResultRow(person_id=person_id, case_id=case_id, group_id=group_id, mistakes="")
        session.add(row)
    return row
