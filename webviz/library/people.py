"""A group's people: a nickname and a key each, and no account."""

import time
import unicodedata

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from webviz.engine.messages import N_, UserError
from webviz.library.access import Role, admit, group_row
from webviz.library.database import Database
from webviz.library.exhibits import check_text
from webviz.library.keys import hash_key, is_id, new_id, new_key, wrong_key
from webviz.library.tables import CommentRow, PersonRow, ResultRow

MAX_PEOPLE = 200
MAX_NICKNAME_LENGTH = 20
_BLANK_LETTERS = "\u1160\u2800"  # Hangul's filler and Braille's blank, the usual invisible names


def join(database: Database, group_id: str, name: str) -> tuple[str, str]:
    """Returns the person's id and key."""
    person_id, key = new_id(), new_key()
    with database.writing() as session:
        if not group_row(session, group_id, lock=True).joining:
            raise UserError("joining_closed", N_("This group is closed to new people."))
        others = _names(session, group_id)
        if len(others) >= MAX_PEOPLE:
            template = N_("A group can have {limit} people at most.")
            raise UserError("too_many_people", template, limit=MAX_PEOPLE)
        row = PersonRow(id=person_id, group_id=group_id, key_hash=hash_key(key))
        row.name, row.created_at = _checked(name, others), time.time_ns() // 1000
        session.add(row)
    return person_id, key


def rename_person(database: Database, group_id: str, key: str, person_id: str, name: str) -> None:
    with database.writing() as session:
        person = person_for(session, group_id, key, person_id)
        person.name = _checked(name, _names(session, group_id) - {_as_seen(person.name)})


def remove_person(database: Database, group_id: str, key: str, person_id: str) -> None:
    """With their results and comments."""
    with database.writing() as session:
        person = person_for(session, group_id, key, person_id)
        for table in (CommentRow, ResultRow):
            session.execute(delete(table).filter_by(person_id=person.id))
        session.delete(person)


def person_for(session: Session, group_id: str, key: str, person_id: str) -> PersonRow:
    """That person, if the key is their own or the owner's."""
    allowed: tuple[Role, ...] = ("owner", "person")
    visitor = admit(session, group_id, key, allowed)
    if visitor.role == "person" and visitor.person_id != person_id:
        raise wrong_key()
    person = session.get(PersonRow, person_id) if is_id(person_id) else None
    if not person or person.group_id != group_id:
        raise UserError("not_found", N_("That person is not in this group."))
    return person


def _names(session: Session, group_id: str) -> set[str]:
    return set(map(_as_seen, session.scalars(select(PersonRow.name).filter_by(group_id=group_id))))


def _as_seen(name: str) -> str:
    """Equal for names that a reader would not tell apart."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in letters if c.isprintable() and c not in f" {_BLANK_LETTERS}")


def _checked(name: str, taken: set[str]) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    check_text(name, MAX_NICKNAME_LENGTH)
    if not _as_seen(name):
        raise UserError("no_name", N_("Choose a nickname."))
    if _as_seen(name) in taken:
        raise UserError("name_taken", N_("Someone in this group has that nickname already."))
    return name
