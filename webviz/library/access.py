"""Who a key is to a group. Every change to a group is made under the lock on its row."""

from typing import Literal, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from webviz.engine.messages import N_, UserError
from webviz.library.keys import fits, hash_key, is_id, wrong_key
from webviz.library.tables import GroupRow, PersonRow

Role = Literal["owner", "editor", "person"]
EDITORS: tuple[Role, ...] = ("owner", "editor")
ANYONE: tuple[Role, ...] = (*EDITORS, "person")


class Visitor(NamedTuple):
    group: GroupRow
    role: Role
    person_id: str  # empty unless the role is "person"


def group_row(session: Session, group_id: str, lock: bool = False) -> GroupRow:
    row = session.get(GroupRow, group_id, with_for_update=lock or None) if is_id(group_id) else None
    if not row:
        raise UserError("not_found", N_("No group is saved at this link."))
    if row.deleted:
        raise UserError("deleted", N_("Its owner has deleted this group."))
    return row


def admit(
    session: Session, group_id: str, key: str, roles: tuple[Role, ...], lock: bool = True
) -> Visitor:
    visitor = _identify(session, group_row(session, group_id, lock), key)
    if not visitor or visitor.role not in roles:
        raise wrong_key()
    return visitor


def _identify(session: Session, group: GroupRow, key: str) -> Visitor | None:
    # In a group made before there were owners, the edit key is the owner's.
    if fits(key, group.owner_key_hash or group.edit_key_hash):
        return Visitor(group, "owner", "")
    if fits(key, group.edit_key_hash):
        return Visitor(group, "editor", "")
    holder = select(PersonRow.id).filter_by(group_id=group.id, key_hash=hash_key(key))
    person_id = session.scalar(holder)
    return Visitor(group, "person", person_id) if person_id else None
