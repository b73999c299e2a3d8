"""Turning a paste into numbers, words and labels, with the noise around them dropped."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from webviz.engine.messages import N_, InputError, excerpt

MAX_DIGITS = 15  # what JavaScript can hold exactly

# "answer" is a label such as 정답; "output" is weaker, as it may head a program's wrong output.
Kind = Literal["number", "word", "heading", "answer", "output"]


class Token(NamedTuple):
    kind: Kind
    text: str
    line: int

    @property
    def value(self) -> int:
        if len(self.text) > MAX_DIGITS:
            raise InputError(
                "number_too_large",
                N_("“{found}” is too large. A number can have {limit} digits at most."),
                self.line,
                found=excerpt(self.text),
                limit=MAX_DIGITS,
            )
        return int(self.text)


# Not NFKC, which would also read 10² as 102.
_PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x2212: ord("-")}
_INVISIBLE = re.compile(
    r"[\u00ad\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\u2800\u3164\ufeff\x1a]"
    r"|&nbsp;|</?(?:br|p|pre|code)\s?/?>|\\[nrt]"
)
_FENCE = re.compile(r"(?:```|~~~)[`~]*(?:[A-Za-z][\w+#-]*$)?")
_CLEAN_LINE = re.compile(r"[0-9]+(?: [0-9]+| [LD])?")
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=0[0-9]{2}\b)|(?<=[0-9]),(?=[0-9]{3} [LDld]\W*$)")
_NAMED_COUNT = re.compile(r"(?<![0-9] )\b[NKL] ?[=:]", re.IGNORECASE)
_REMARK = re.compile(r"#|//|/\*|<-|->|=>|[←→]|\((?=[^\W\d]{2})")
_ORDINAL = re.compile(r"#[0-9]{1,3}|[0-9]{1,3}[.)]|\[[0-9]{1,3}\]")
_DIGIT = re.compile(r"[0-9]")
_TURN = re.compile(r"[0-9][ ,;:/|'\"]{0,3}[LD]\b", re.IGNORECASE)
_LABEL = re.compile(
    r"""(?<![^\W\d])
    (?:[0-9]{1,4}번\ ?)?
    (?P<sample>(?:예제|예시|sample|example)\ ?(?:[0-9]{1,4}\ ?(?=[입출io]))?)?
    (?: (?P<answer>정답|답|기댓값|기대값|(?:예상|기대|올바른|맞는|실제)\ ?(?:출력|결과|답)
            |(?:expected|correct)(?:\ (?:output|answer))?|answer|ans|ac)
      | (?P<output>출력값?|결과|output|out|result)
      | (?P<heading>입력값?|예제|예시|반례|테스트\ ?케이스|테스트|케이스
            |input|in|test\ ?case|test|case|tc|sample|example)
    )(?:\ ?예(?:제|시))?(?:[은는이]|\ is)?(?![^\W\d])
    # A number belongs to the label when the label goes on after it, or names a sample.
    (?: \ ?\#?[0-9]{1,4}(?=\ ?(?:번|복사|copy|:|\)\ ?\w))번?
      | \ ?\#[0-9]{1,4}
      | (?(sample)\ ?[0-9]{1,4}\b|(?!))
      | (?(heading)\ ?[0-9]{1,4}(?=\W*$)|(?!))
    )?
    (?:\ ?(?:복사|copy))?""",
    re.IGNORECASE | re.VERBOSE,
)
_ANSWER_UNIT = re.compile(r"(?<=[0-9]) ?(?:초|seconds?|secs?)? ?(?:입니다|이다|임)?\.?(?=\W*$)")
# Whatever is not a separator stays in a token, so that "3.5" or "3+4" is refused, not split.
_CHUNK = re.compile(r"""[^\s,;:|/\\()\[\]{}<>'"`*#%=~“”‘’、•·「」【】]+""")
_NUMBER = re.compile(r"[-+]?[0-9]+")
_JOINED_TURN = re.compile(r"([0-9]+)([LDRldr])")


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    started = False
    for (number, line), (_, next_line) in pairwise([*_plain_lines(text), (0, "")]):
        found = list(_line_tokens(line, number))
        if not started:
            # "#1" numbers the case, unless the next line shows that it is a commented N.
            is_ordinal = _ORDINAL.fullmatch(line) and not _ORDINAL.fullmatch(next_line)
            found = [] if is_ordinal else _without_title(found, line)
            started = any(token.kind == "number" for token in found)
        tokens += found
    return tokens


def _plain_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers, in plain characters."""
    for number, pasted in enumerate(text.splitlines(), start=1):
        if "\0" in pasted:
            raise InputError(
                "not_text",
                N_("This is not plain text. If it comes from a file, save the file as UTF-8."),
                number,
            )
        if line := " ".join(_INVISIBLE.sub(" ", pasted).translate(_PLAIN_FORMS).split()):
            yield number, line


def _line_tokens(line: str, number: int) -> Iterator[Token]:
    if _CLEAN_LINE.fullmatch(line):
        yield from _data_tokens(line, number)
        return
    line = _NAMED_COUNT.sub(" ", _THOUSANDS.sub("", _FENCE.sub(" ", line)))
    has_digits = bool(_DIGIT.search(line))
    position = 0
    for label in _LABEL.finditer(line := _without_remark(line)):
        yield from _data_tokens(line[position : label.start()], number, has_digits)
        kind: Kind = "answer" if label["answer"] else "output" if label["output"] else "heading"
        yield Token(kind, label[0], number)
        position = label.end()
    rest = _ANSWER_UNIT.sub("", line[position:]) if position else line
    yield from _data_tokens(rest, number, has_digits)


def _without_remark(line: str) -> str:
    """Drop a comment that follows data, unless it gives the answer."""
    first_digit = _DIGIT.search(line)
    remark = first_digit and _REMARK.search(line, first_digit.end())
    if not remark:
        return line
    comment = line[remark.end() :]
    gives_answer = any(label["answer"] or label["output"] for label in _LABEL.finditer(comment))
    if _TURN.search(line[: remark.start()]) and gives_answer:
        return f"{line[: remark.start()]} {comment}"
    return line[: remark.start()]


def _data_tokens(text: str, line: int, keep_words: bool = True) -> Iterator[Token]:
    """On a line with no digits, words are prose or a heading; only a lone L or D is data."""
    for chunk in _CHUNK.findall(text):
        if _NUMBER.fullmatch(chunk):
            yield Token("number", chunk, line)
        elif joined := _JOINED_TURN.fullmatch(chunk):
            yield Token("number", joined[1], line)
            yield Token("word", joined[2], line)
        elif chunk.strip("-_.!–—") and (keep_words or text.strip().upper() in ("L", "D")):
            yield Token("word", chunk, line)


def _without_title(tokens: list[Token], line: str) -> list[Token]:
    """Above the data, a line with words in it is a title, such as "백준 3190 뱀"."""
    data = [token for token in tokens if token.kind in ("number", "word")]
    words = [token for token in data if token.kind == "word"]
    opens_with_numbers = [token.kind for token in data[:3]] == ["number"] * 3
    if opens_with_numbers or _TURN.search(
        line
    ):  # a whole case on one line, perhaps after a few words
        start = next((i for i, token in enumerate(tokens) if token.kind == "number"), 0)
        return tokens[start:]
    if words and line[0].isdigit() and " " not in line and "번" not in line:
        return data  # a mistyped N, such as "1O": the reader will say so
    return [] if words else data
