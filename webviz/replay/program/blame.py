"""The lines most likely to have caused a symptom. A suspicion, and worded as one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webviz.replay.program.outline import Outline
from webviz.replay.program.roles import Roles

# For each symptom, the roles to look at in turn. A "!" keeps only the lines that ran just then.
_SUSPECTS = {
    "start": "empty queue_start start_mark start",
    "crash": "last odd empty wall_test! turn! side_test! setter board_made guard",
    "endless": "last guard empty loop! setter",
    "count": "print! empty count_start count!",
    "bad_move": "odd empty pop! push! move! start table",
    "jumps": "odd empty move! table start push!",
    "starts_astray": "odd first_heading table move! start",
    "turns_early": "count_start turn_test turn_read count! start",
    "turns_unasked": "odd turn_test turn_taken empty turn! move! start",
    "turns_wrong_way": "odd turn! side_test turn_taken table",
    "misses_first_turn": "odd empty side_test! turn! turn_test turn_start turn_read side_test",
    "misses_turn": "odd empty turn_taken turn! side_test turn_test",
    "eats_twice": "eat empty apple_test mark! clear",
    "keeps_tail": "odd empty apple_test! pop apple_placed clear mark!",
    "misses_apple": "apple_test! apple_placed empty clear! pop",
    "bad_tail": "odd pop! empty push! queue_start clear! body_test! mark!",
    "through_wall": "wall_test! wall_placed body_test! loop!",
    "through_body": "empty body_test! wall_test! mark pop",
    "through_tail": "empty body_test! wall_test! mark! pop! start_mark",
    "start_unmarked": "start_mark empty queue_start board_made body_test!",
    "body_unmarked": "empty mark clear apple_test!",
    "stale_mark": "clear empty pop! mark!",
    "stops_after_turn": "odd empty side_test turn! turn_taken! move! table wall_test!",
    "stops_at_once": "odd wall_test! empty first_heading body_test! start board_made move!",
    "stops_at_edge": "odd wall_test! empty body_test! wall_placed turn_taken! turn! move!",
    "stops_early": "odd empty wall_test! body_test! turn_taken! turn! loop! move!",
}


class Blamed(NamedTuple):
    line: int
    role: str


def crash_roles(outline: Outline, line: int, ran: list[int]) -> Roles:
    """The line at which it stopped, and the last lines to set what that line names."""
    names = outline.names(line)
    setters = [each for each in reversed(ran) if each != line and outline.targets(each) & names]
    guards = [each for each in [outline.guard(line)] if each and each != line]
    roles = {"last": [line], "setter": list(dict.fromkeys(setters)), "guard": guards}
    reads_a_board = "][" in outline.text(line)
    return roles if reads_a_board else roles | {"wall_test": []}


def last_tests(outline: Outline, ran: Sequence[int]) -> list[Blamed]:
    """All there is to go by when a game ends too soon, and no snake was found."""
    tests = (line for line in reversed(ran) if outline.is_test(line) and not outline.is_loop(line))
    return [Blamed(line, "last_test") for line in dict.fromkeys(tests)]


def fatal_role(roles: Roles, ran: Sequence[int]) -> str:
    """What ended a game too soon. If the snake moved after the last test, a loop ran out."""
    leads = {"wall_test": "", "body_test": "body_test!"}
    leads |= dict.fromkeys(("push", "mark", "queue_read"), "loop!")
    found = (leads[role] for line in reversed(ran) for role in leads if line in roles.get(role, ()))
    return next(found, "")


def suspects(symptom: str, roles: Roles, ran: Sequence[int], first: str = "") -> list[Blamed]:
    """All of them, the likeliest first. `first` has roles that other evidence points to."""
    found: dict[int, Blamed] = {}
    for blamed in _in_order(f"{first} {_SUSPECTS.get(symptom, '')}".split(), roles, ran):
        found.setdefault(blamed.line, blamed)
    return list(found.values())


def _in_order(wanted: list[str], roles: Roles, ran: Sequence[int]) -> Iterator[Blamed]:
    last_ran = {line: place for place, line in enumerate(ran, start=1)}
    for each in wanted:
        role = each.rstrip("!")
        lines = [line for line in roles.get(role, ()) if line in last_ran or role == each]
        lines.sort(key=lambda line: -last_ran.get(line, 0))
        yield from (Blamed(line, role) for line in lines[:2])
