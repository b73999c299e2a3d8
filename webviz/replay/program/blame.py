"""The lines most likely to have caused a symptom. A suspicion, and worded as one."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from webviz.replay.program.outline import Outline
from webviz.replay.program.roles import Roles

# For each symptom, the roles to look at in turn. A "!" keeps only the lines that ran just then.
_SUSPECTS: dict[str, str] = {}


class Blamed(NamedTuple):
    line: int
    role: str


def crash_roles(outline: Outline, line: int, ran: list[int]) -> Roles:
    """The line at which it stopped, and the last lines to set what that line names."""
    names = outline.names(line)
    setters = [each for each in reversed(ran) if each != line and outline.targets(each) & names]
    guards = [each for each in [outline.guard(line)] if each and each != line]
    return {"last": [line], "setter": list(dict.fromkeys(setters)), "guard": guards}


def suspects(symptom: str, roles: Roles, ran: Collection[int]) -> list[Blamed]:
    """All of them, the likeliest first."""
    found: dict[int, Blamed] = {}
    for blamed in _in_order(_SUSPECTS.get(symptom, "").split(), roles, ran):
        found.setdefault(blamed.line, blamed)
    return list(found.values())


def _in_order(wanted: list[str], roles: Roles, ran: Collection[int]) -> Iterator[Blamed]:
    for each in wanted:
        role = each.rstrip("!")
        lines = [line for line in roles.get(role, ()) if line in ran or role == each]
        yield from (Blamed(line, role) for line in lines[:2])
