"""Lines that are unlike a right program's, whatever the case. They are suspected first."""

import re
from collections.abc import Mapping

from webviz.replay.program.outline import Outline

_TAKES_THE_LAST = re.compile(r"(\w+)\.(?:pop\(\)|pop_back\(|(?:poll|remove)Last\()")
_REORDERS = re.compile(r"revers|::-1|sort")
_SIDE_LENGTH = re.compile(r"(?:range\(|\] ?\* ?\(?)([A-Za-z_]\w*) ?([+-] ?\d+)?")


def odd_lines(outline: Outline, roles: Mapping[str, set[int]]) -> set[int]:
    code = "\n".join(map(outline.text, outline.lines))
    offsets = {name for line in roles["table"] for name in outline.targets(line)}

    def is_odd(line: int) -> bool:
        text = outline.text(line)
        if line in roles["table"]:
            return _is_not_four_steps(text.partition("=")[2])
        steps_back = line in roles["move"] and offsets & set(re.findall(r"-=?\s*(\w+)", text))
        return bool(
            steps_back
            or re.search(r"% ?[235]\b|[+-]= ?0\b", text)
            or _uses_a_queue_as_a_stack(text, code)
            or _is_not_square(text)
        )

    return set(filter(is_odd, outline.lines))


def _is_not_four_steps(table: str) -> bool:
    steps = [int(n.replace(" ", "")) for n in re.findall(r"(?<!\w)-? ?\d+", table)]
    if len(steps) < 3 or re.search(r"[^\W\d]\s*[:\[(]|['\"]", table):
        return False
    return not (len(steps) % 4 == sum(steps) == 0 and 2 * steps.count(0) == len(steps))


def _uses_a_queue_as_a_stack(text: str, code: str) -> bool:
    """Both the body and the turns are first in, first out."""
    taken = _TAKES_THE_LAST.search(text)
    if not taken or _REORDERS.search(code):
        return False
    adds = set(re.findall(rf"\b{taken[1]}\.(append\w*|insert|push_\w+|add\w*|offer\w*)\(", code))
    return bool(adds) and adds <= {"append", "push_back", "add", "addLast", "offer", "offerLast"}


def _is_not_square(text: str) -> bool:
    sides = [(name, extra.replace(" ", "")) for name, extra in _SIDE_LENGTH.findall(text)]
    return len(sides) == 2 and sides[0][0] == sides[1][0] and sides[0] != sides[1]
