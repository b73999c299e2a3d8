"""Using the line breaks to find which line is at fault when the apples do not add up."""

from collections import Counter
from itertools import groupby, takewhile

from webviz.engine.messages import N_, InputError, excerpt
from webviz.engine.tokens import Token


def is_one_item_a_line(tokens: list[Token]) -> bool:
    """True of the usual layout; false of a case on one line, or with one token on each."""
    first_turn = next((i for i, token in enumerate(tokens) if token.text.isalpha()), len(tokens))
    widths = list(Counter(token.line for token in tokens[: first_turn + 2]).values())
    return len(widths) > 2 and widths[0] <= 2 and 2 in widths and max(widths) <= 3


def apple_count_error(count: Token, found: float) -> InputError:
    return InputError(
        "apple_count",
        N_("K is {count}, but the number of apples that follow is {found}. They must agree."),
        count.line,
        count=count.value,
        found=f"{found:g}",
    )


def check_apple_lines(count: Token, following: list[Token]) -> None:
    """Raise unless K lines of two numbers follow, and then something that can be L."""
    lines = [list(tokens) for _, tokens in groupby(following, key=lambda token: token.line)]
    if lines and lines[0][0].line == count.line:
        template = N_("Found “{found}” where K, the number of apples, should stand alone.")
        raise _line_error("missing_count", template, [count, *lines[0]])
    found = len(list(takewhile(_is_pair, lines)))
    stray, after = [*lines[found : found + 2], [], []][:2]
    if _is_turn(stray):
        template = N_("Found “{found}” where L, the number of turns, should stand alone.")
        raise _line_error("missing_count", template, stray)
    could_be_l = len(stray) == 1 and stray[0].kind == "number" and (not after or _is_turn(after))
    if stray and not could_be_l and (found < count.value or len(stray) > 1):
        template = N_("Found “{found}”, but an apple is a row and a column, such as “3 4”.")
        raise _line_error("bad_apple", template, stray)
    if found != count.value:
        raise apple_count_error(count, found)


def _is_pair(line: list[Token]) -> bool:
    return [token.kind for token in line] == ["number", "number"]


def _is_turn(line: list[Token]) -> bool:
    return len(line) == 2 and line[1].text.upper() in ("L", "D", "R")


def _line_error(code: str, template: str, line: list[Token]) -> InputError:
    return InputError(code, template, line[0].line, found=excerpt(" ".join(t.text for t in line)))
