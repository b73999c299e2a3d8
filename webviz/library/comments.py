"""Comments on a case within a group, each pinned to a second."""

import time
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from webviz.engine.messages import N_, UserError
from webviz.library.access import ANYONE, admit
from webviz.library.cases import living_case, open_case
from webviz.library.database import Database
from webviz.library.exhibits import MAX_NOTE_LENGTH, check_text
from webviz.library.groups import case_in_group
from webviz.library.keys import is_id, new_id, wrong_key
from webviz.library.standings import locked_cases
from webviz.library.tables import CommentRow, PersonRow

MAX_CASE_COMMENTS, MAX_GROUP_COMMENTS = 500, 5000
_REPEAT_MICROSECONDS = 60_000_000  # the same words again this soon are a double click or a retry


class Draft(NamedTuple):
    second: int
    text: str
    handed_in: str | None = None  # a saved case, which holds the writer's replay


class Thread(NamedTuple):
    comments: list[dict[str, object]]
    locked: bool
    can_remove_any: bool


def add_comment(database: Database, group_id: str, key: str, case_id: str, draft: Draft) -> str:
    with database.reading() as session:
        admit(session, group_id, key, ("person",), lock=False)
        answer = case_in_group(session, group_id, case_id).answer
    _check(database, case_id, answer, draft)
    now = time.time_ns() // 1000
    with database.writing() as session:
        person_id = admit(session, group_id, key, ("person",)).person_id
        fields = {"group_id": group_id, "case_id": case_id, "person_id": person_id}
        same = select(CommentRow.id).filter_by(**fields, **draft._asdict())
        if repeat := session.scalar(same.where(CommentRow.created_at > now - _REPEAT_MICROSECONDS)):
            return repeat
        _check_room(session, group_id, case_id)
        comment_id = new_id()
        session.add(CommentRow(id=comment_id, created_at=now, **fields, **draft._asdict()))
    return comment_id


def _check(database: Database, case_id: str, answer: int, draft: Draft) -> None:
    check_text(draft.text, MAX_NOTE_LENGTH)
    if not draft.text.strip():
        raise UserError("no_text", N_("Write something first."))
    if draft.handed_in is not None:
        with database.reading() as session:
            living_case(session, draft.handed_in)
    if not 0 <= draft.second <= answer:  # a wrong game may go on for longer
        last = open_case(database, draft.handed_in or case_id).last_second
        if not 0 <= draft.second <= last:
            template = N_("The game runs from second 0 to {last}, so a comment must too.")
            raise UserError("comment_out_of_range", template, last=last)


def _check_room(session: Session, group_id: str, case_id: str) -> None:
    in_group = select(func.count()).where(CommentRow.group_id == group_id)
    on_case = in_group.where(CommentRow.case_id == case_id)
    for counted, most in ((in_group, MAX_GROUP_COMMENTS), (on_case, MAX_CASE_COMMENTS)):
        if session.scalars(counted).one() >= most:
            template = N_(
                "A case can have {case} comments at most, and a group {group}. Delete some first."
            )
            limits = {"case": MAX_CASE_COMMENTS, "group": MAX_GROUP_COMMENTS}
            raise UserError("too_many_comments", template, None, **limits)


def read_comments(database: Database, group_id: str, key: str, case_id: str) -> Thread:
    with database.reading() as session:
        visitor = admit(session, group_id, key, ANYONE, lock=False)
        if locked_cases(session, visitor, [case_in_group(session, group_id, case_id)]):
            return Thread([], locked=True, can_remove_any=False)
        shown = (CommentRow.id, PersonRow.name, CommentRow.second, CommentRow.text)
        rows = session.execute(
            select(*shown, CommentRow.person_id.label("person"), CommentRow.handed_in)
            .join(PersonRow, PersonRow.id == CommentRow.person_id)
            .where(CommentRow.group_id == group_id, CommentRow.case_id == case_id)
            .order_by(CommentRow.second, CommentRow.created_at)
        )
        return Thread([dict(row) for row in rows.mappings()], False, visitor.role == "owner")


def delete_comment(database: Database, group_id: str, key: str, comment_id: str) -> None:
    """One that is gone already is no fault: two people may delete it at once."""
    with database.writing() as session:
        visitor = admit(session, group_id, key, ("owner", "person"))
        row = session.get(CommentRow, comment_id) if is_id(comment_id) else None
        if row and row.group_id == group_id:
            if visitor.role == "person" and row.person_id != visitor.person_id:
                raise wrong_key()
            session.delete(row)
