"""Reading a case from pasted text."""

from dataclasses import replace
from itertools import islice

from webviz.engine.case import MAX_INPUT_BYTES, Case
from webviz.engine.messages import N_, InputError
from webviz.engine.reading.grammar import Reader
from webviz.engine.reading.preamble import later_starts, tokenize
from webviz.engine.reading.tokens import DATA, ENOUGH_TOKENS, MAX_DIGITS, Token
from webviz.engine.reading.warnings import warning


def input_too_large() -> InputError:
    return InputError(
        "too_large",
        N_("The input is larger than {limit} KB. Paste one case only."),
        limit=MAX_INPUT_BYTES // 1024,
    )


def parse(text: str) -> Case:
    """Read the first case in the text, or raise InputError naming the line and the cause."""
    if len(text) > MAX_INPUT_BYTES or len(text.encode(errors="replace")) > MAX_INPUT_BYTES:
        raise input_too_large()
    case, rest = _first_case(tokenize(text))
    expected, rest = _split_answer([token for token in rest if token.kind != "prose"])
    warnings = case.warnings
    if unread := [token for token in rest if token.kind in DATA]:
        code = "another_case" if _starts_case(rest) else "unread_text"
        warnings += (warning(code, unread[0].line),)
    return replace(case, expected=expected, warnings=warnings)


def _first_case(tokens: list[Token]) -> tuple[Case, list[Token]]:
    """The case and what follows it. If no start works, the one that got furthest is reported."""
    errors = []
    for start in (0, *later_starts(tokens)):
        reader = Reader(tokens[start:])
        try:
            return reader.read_case(), reader.rest()
        except InputError as error:
            errors.append(error)
    raise max(reversed(errors), key=lambda error: error.line or 0)


def _starts_case(tokens: list[Token]) -> bool:
    data = (token for token in tokens if token.kind in DATA)
    try:
        Reader(list(islice(data, ENOUGH_TOKENS))).read_case()
    except InputError:
        return False
    return True


def _split_answer(tokens: list[Token]) -> tuple[int | None, list[Token]]:
    """Take the expected answer out of what follows a case."""
    found = _labelled_answer(tokens, "answer") or _labelled_answer(tokens, "output")
    if not found and _is_lone_number(tokens, 0) and not _starts_case(tokens):
        following = tokens[1:2]
        if not following or following[0].kind != "number" or _starts_case(tokens[1:]):
            found = slice(0, 1)
    if not found:
        return None, tokens
    return tokens[found.stop - 1].value, tokens[: found.start] + tokens[found.stop :]


def _labelled_answer(tokens: list[Token], kind: str) -> slice | None:
    for index, token in enumerate(tokens):
        if token.kind == "heading" or (token.kind == "word" and token.text.upper() in ("L", "D")):
            return None  # any later label belongs to another case
        previous = tokens[index - 1] if index else None
        qualified = previous and previous.kind in ("word", "name") and previous.line == token.line
        if token.kind == kind and not qualified and _is_lone_number(tokens, index + 1):
            # In "Output 1" with one number under it, the 1 only counts the sample.
            numbered = (
                tokens[index + 1].line == token.line
                and token.kind == "output"
                and _is_lone_number(tokens, index + 2)
                and not _starts_case(tokens[index + 2 :])
            )
            return slice(index, index + (3 if numbered else 2))
    return None


def _is_lone_number(tokens: list[Token], index: int) -> bool:
    if index >= len(tokens) or tokens[index].kind != "number":
        return False
    number, *following = tokens[index : index + 2]
    shares_line = any(token.line == number.line and token.kind in DATA for token in following)
    return len(number.text) <= MAX_DIGITS and not shares_line
