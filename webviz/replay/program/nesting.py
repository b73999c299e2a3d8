"""Which line of a source file is under which: by its braces if it has them, else by indentation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

_ELSE = re.compile(r"\s*(?:else|elif)\b")
_TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|::|\S""")
_HEADS = ("if", "for", "while", "switch", "catch")
_BEFORE_VALUES = ("=", "]", ",", "return")  # after which a brace opens no block


@dataclass
class Nesting:
    parents: dict[int, int] = field(default_factory=dict)  # of each line that starts a statement
    chains: dict[int, int] = field(default_factory=dict)  # from an else to the test before it
    ends: dict[int, int] = field(default_factory=dict)  # of statements over several lines


def has_braces(code: Sequence[str]) -> bool:
    ends = [text.rstrip()[-1] for text in code if text.strip()]
    closes_blocks = 4 * ends.count("}") > ends.count(":")  # some write Python with semicolons
    return closes_blocks and 2 * sum(end in ";{}" for end in ends) > len(ends)


def nesting_of(code: Sequence[str]) -> Nesting:
    if has_braces(code):
        try:
            return _Braces(code).nesting
        except RecursionError:
            pass
    return _by_indentation(code)


def _by_indentation(code: Sequence[str]) -> Nesting:
    nesting, open_lines, last_child = Nesting(), [(-1, 0)], dict[int, int]()
    for line, text in enumerate((text.expandtabs(4) for text in code), start=1):
        if text.strip(" {}"):
            depth = len(text) - len(text.lstrip())
            while open_lines[-1][0] >= depth:
                open_lines.pop()
            parent = nesting.parents[line] = open_lines[-1][1]
            if _ELSE.match(text) and parent in last_child:
                nesting.chains[line] = last_child[parent]
            last_child[parent] = line
            open_lines.append((depth, line))
    return nesting


class _Braces:
    def __init__(self, code: Sequence[str]) -> None:
        self.nesting = Nesting()
        self._unread = [
            (token, line)
            for line, text in enumerate(code, start=1)
            if not text.lstrip().startswith("#")
            for token in _TOKEN.findall(text)
        ][::-1]
        self._line = 0  # of the token last taken
        while self._unread:
            self._block(0)

    def _next(self) -> str:
        return self._unread[-1][0] if self._unread else "}"

    def _take(self) -> str:
        token, self._line = self._unread.pop() if self._unread else ("}", self._line)
        return token

    def _start(self, parent: int) -> int:
        line = self._unread[-1][1]
        self.nesting.parents.setdefault(line, parent)
        return line

    def _block(self, parent: int) -> None:
        """From after its opening brace."""
        under = parent
        while self._next() != "}":
            if self._next() in ("case", "default", "public", "private") and self._is_label():
                under = self._start(parent)
                while self._take() not in (":", "}"):
                    pass
            else:
                self._statement(under)
        self._take()

    def _is_label(self) -> bool:
        ahead = (token for token, _ in reversed(self._unread))
        return next((token for token in ahead if token in (":", ";", "{", "(")), "") == ":"

    def _statement(self, parent: int) -> None:
        first = self._next()
        if first == "{":
            self._take()
            self._block(parent)
        elif first in (*_HEADS, "do", "try"):
            self._headed(self._start(parent), parent)
        elif first != "}":
            self._plain(self._start(parent))

    def _headed(self, line: int, parent: int) -> None:
        keyword = self._take()
        if keyword in _HEADS:
            self._bracketed()
            self.nesting.ends[line] = self._line
        self._statement(line)
        if keyword == "if" and self._next() == "else":
            other = self._start(parent)
            self._take()
            if other != line:
                self.nesting.chains.setdefault(other, line)
            self._statement(other)

    def _bracketed(self) -> None:
        depth = 0
        while self._unread:
            token = self._take()
            depth += (token in ("(", "{")) - (token in (")", "}"))
            if depth <= 0:
                return

    def _plain(self, line: int) -> None:
        """A simple statement, or the heading of a function or a class and then its block."""
        last = ""
        while last != ";" and self._next() != "}":
            if self._next() == "(" or (self._next() == "{" and last in _BEFORE_VALUES):
                self._bracketed()
                last = ")"
            elif (last := self._take()) == "{":
                return self._block(line)
        self.nesting.ends[line] = self._line
        return None
