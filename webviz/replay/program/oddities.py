"""Lines that are unlike a right program's, whatever the case. They are suspected first."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from webviz.replay.program.outline import Outline

_TAKES_THE_LAST = re.compile(r"(\w+)\.(?:pop\(\)|pop_back\(|(?:poll|remove)Last\()")
_TAKES_THE_FIRST = re.compile(r"(\w+)\.(?:popleft|pop_front|(?:poll|remove)First)\(")
_AT_THE_BACK = {"append", "push_back", "emplace_back", "add", "addLast", "offer", "offerLast"}
_AT_THE_FRONT = {"appendleft", "push_front", "emplace_front", "addFirst", "offerFirst"}
_ADDS = re.compile(r"(\w+)\.((?:append|insert|push|emplace|add|offer)\w*)\(")
_CELL = re.compile(r"\[([^\[\]]+)\]\[([^\[\]]+)\]")
_ONE_CHOICE = re.compile(r"if\s*\(?\s*([\w.]+)\s*([=!]=)\s*('?\w+'?)\s*[):]")
_STEP = re.compile(r"([\w.\[\]]+?)(?:([+-])\2|([+-])=1|=[\w.\[\]]+([+-])1)(?:;|$)")
_REORDERS = re.compile(r"revers|::-1|sort")
_SIDE_LENGTH = re.compile(r"(?:range\(|\] ?\* ?\(?)([A-Za-z_]\w*) ?([+-] ?\d+)?")
_DECLARES_A_BOARD = re.compile(r"\b(?:new|int|char|bool)\s+\w+\s*\[[^\]]+\]\[")
_DECLARED_SIDE = re.compile(r"\[([A-Za-z_]\w*) ?([+-] ?\d+)?\]")


def odd_lines(outline: Outline, roles: Mapping[str, set[int]]) -> set[int]:
    code = "\n".join(map(outline.text, outline.lines))
    offsets = {name for line in roles["table"] for name in outline.targets(line)}
    out_of_step = _transposed(outline) | _repeated_steps(outline)

    def is_odd(line: int) -> bool:
        text = outline.text(line)
        if line in roles["table"]:
            return _is_not_four_steps(text.partition("=")[2])
        steps_back = line in roles["move"] and offsets & set(re.findall(r"-=?\s*(\w+)", text))
        return bool(
            steps_back
            or re.search(r"% ?[235]\b(?!\s*[=!]=)|[+-]= ?0\b", text)
            or _uses_a_queue_as_a_stack(text, code)
            or _is_not_square(text)
            or (outline.has_braces and _may_go_negative(text, code))
            or line in out_of_step
            or _repeats_a_choice(outline, line)
        )

    return set(filter(is_odd, outline.lines))


def _is_not_four_steps(table: str) -> bool:
    steps = [int(n.replace(" ", "")) for n in re.findall(r"(?<!\w)-? ?\d+", table)]
    if len(steps) < 3 or max(steps) > 2 or re.search(r"[^\W\d]\s*[:\[(]|['\"]", table):
        return False
    if len(steps) in (5, 10) and not any(steps[: len(steps) // 5]):
        steps = steps[len(steps) // 5 :]  # directions that count from 1
    return not (len(steps) % 4 == sum(steps) == 0 and 2 * steps.count(0) == len(steps))


def _uses_a_queue_as_a_stack(text: str, code: str) -> bool:
    """Both the body and the turns are first in, first out."""
    for takes, same_end in ((_TAKES_THE_LAST, _AT_THE_BACK), (_TAKES_THE_FIRST, _AT_THE_FRONT)):
        if (taken := takes.search(text)) and not _REORDERS.search(code):
            adds = [how for name, how in _ADDS.findall(code) if name == taken[1]]
            return bool(adds) and set(adds) <= same_end
    return False


def _may_go_negative(text: str, code: str) -> bool:
    """Outside Python, -1 % 4 is -1."""
    turned = re.search(r"\(\s*([\w.]+)\s*-\s*1\s*\)\s*%\s*4", text)
    return turned is not None and not re.search(rf"\b{turned[1]}\s*(?:<\s*0|==\s*-1)", code)


def _transposed(outline: Outline) -> set[int]:
    """Lines with `[x][y]`, in a program that says `[y][x]` more often."""
    cells = {line: _CELL.findall(outline.text(line).replace(" ", "")) for line in outline.lines}
    uses = Counter(cell for of_line in cells.values() for cell in of_line)
    return {
        line
        for line, of_line in cells.items()
        if any(uses[a, b] == 1 < uses[b, a] for a, b in of_line)
    }


def _repeated_steps(outline: Outline) -> set[int]:
    """Of four branches that each step one way, two that step the same way."""
    choices: defaultdict[tuple[int, ...], dict[int, tuple[str, str]]] = defaultdict(dict)
    for line in outline.lines:
        step, guard = _STEP.match("".join(outline.action(line).split())), outline.guard(line)
        if step and guard and not outline.is_loop(guard):
            way = step[1], step[2] or step[3] or step[4]
            choices[tuple(outline.ancestors(guard))][line] = way
    return {
        line
        for ways in choices.values()
        if len(ways) == 4 and len({*ways.values()}) == 3 and len(dict(ways.values())) == 2
        for line, way in ways.items()
        if [*ways.values()].count(way) > 1
    }


def _repeats_a_choice(outline: Outline, line: int) -> bool:
    """In a chain of tests of one variable, a value comes twice, or a `!=` hides the rest."""
    own = _ONE_CHOICE.search(outline.text(line))
    if not own:
        return False
    chain = [each for each in outline.branches(line) if line in outline.earlier_tests(each)]
    tests = (_ONE_CHOICE.search(outline.text(each)) for each in outline.earlier_tests(line) + chain)
    others = [test for test in tests if test and test[1] == own[1] and test[2] == "=="]
    if own[2] == "!=":
        return len(others) > 1 or any(test[3] != own[3] for test in others)
    return any(test[3] == own[3] for test in others)


def _is_not_square(text: str) -> bool:
    pattern = _DECLARED_SIDE if _DECLARES_A_BOARD.search(text) else _SIDE_LENGTH
    sides = [(name, extra.replace(" ", "")) for name, extra in pattern.findall(text)]
    return len(sides) == 2 and sides[0][0] == sides[1][0] and sides[0] != sides[1]
