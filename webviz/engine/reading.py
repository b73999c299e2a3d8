"""Reading a case from pasted text."""

from dataclasses import replace

from webviz.engine.case import MAX_INPUT_BYTES, Case
from webviz.engine.grammar import Reader
from webviz.engine.messages import N_, InputError, Message
from webviz.engine.tokens import MAX_DIGITS, Token, tokenize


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
    reader = Reader(tokenize(text))
    case = reader.read_case()
    expected, rest = _split_answer(reader.rest())
    warnings = case.warnings
    if unread := [token for token in rest if token.kind in ("number", "word")]:
        warnings += (_unread_warning(rest, unread[0].line),)
    return replace(case, expected=expected, warnings=warnings)


def _starts_case(tokens: list[Token]) -> bool:
    try:
        Reader(tokens).read_case()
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
        if token.kind == "heading" or token.text.upper() in ("L", "D"):
            return None  # any later label belongs to another case
        previous = tokens[index - 1] if index else None
        qualified = previous and previous.kind == "word" and previous.line == token.line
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
    shares_line = any(
        token.line == number.line and token.kind in ("number", "word") for token in following
    )
    return len(number.text) <= MAX_DIGITS and not shares_line


def _unread_warning(rest: list[Token], line: int) -> Message:
    if _starts_case(rest):
        template = N_("Another case starts here. Only the first one is played.")
        return Message("another_case", template, line)
    return Message("unread_text", N_("The case is complete, so this text was not read."), line)
