"""The shape of a source file, read from its text alone, so that it serves every language."""

import re
from collections.abc import Sequence

from webviz.replay.program.nesting import has_braces, nesting_of

_NAME = re.compile(r"[^\W\d]\w*")
_TEST = re.compile(
    r"[\s{}]*(?:else\s+)?(?:if|elif|while|for|switch(?=\s*\()|(?:case|default)(?=.*:))\b"
)
_LOOP = re.compile(r"\s*(?:\w+:\s*)?(?:while|for|do)\b")
_ELSE = re.compile(r"\s*\}?\s*(?:else|elif)\b")
_FUNCTION = re.compile(r"\s*(?:def|class)\b|[^=;]*\w\s+\w+\s*\([^;]*$")
_ASSIGNS = re.compile(r"(?<![=!<>])=(?!=)|\+\+|--")
_STEPPED = re.compile(r"(?:\+\+|--)(\w+)")
_TYPES = frozenset({"int", "char", "bool", "boolean", "auto", "const", "static", "final", "pair"})
_SUBSCRIPT = re.compile(r"\[[^\[\]]*\]")


class Outline:
    def __init__(self, code: Sequence[str]) -> None:
        """`code` is the source's lines, less comments."""
        nesting = nesting_of(code)
        self.has_braces = has_braces(code)
        self._parents, self._chains = nesting.parents, nesting.chains
        self.lines = sorted(self._parents)
        self._code = [text.replace("->", ".") if self.has_braces else text for text in code]
        self._children: dict[int, list[int]] = {line: [] for line in (0, *self.lines)}
        for line in self.lines:
            self._children[self._parents[line]].append(line)
            rest = range(line + 1, nesting.ends.get(line, line) + 1)
            self._code[line - 1] += "".join(f" {self.text(n).strip()}" for n in rest)

    def text(self, line: int) -> str:
        return self._code[line - 1] if 0 < line <= len(self._code) else ""

    def outside_brackets(self, line: int) -> str:
        return _SUBSCRIPT.sub("", self.text(line))

    def names(self, line: int) -> set[str]:
        return self.names_in(self.text(line))

    @staticmethod
    def names_in(text: str) -> set[str]:
        return set(_NAME.findall(text))

    def is_test(self, line: int) -> bool:
        return bool(_TEST.match(self.text(line)))

    def is_loop(self, line: int) -> bool:
        return bool(_LOOP.match(self.text(line)))

    def action(self, line: int) -> str:
        """What the line does, after any test that it opens with."""
        text = self.text(line).rstrip(" {")
        if not _TEST.match(text):
            return (
                ""
                if _FUNCTION.match(text) and "return" not in text
                else _ELSE.sub("", text).lstrip(": ")
            )
        depth = 0
        for place, char in enumerate(text):
            depth += (char in "([") - (char in ")]")
            if not depth and (char == ":" or (char == ")" and self.has_braces)):
                return text[place + 1 :]
        return ""

    def targets(self, line: int) -> set[str]:
        """The variables that it assigns to, roughly."""
        action = self.action(line)
        found: set[str] = set()
        for part in _ASSIGNS.split(_SUBSCRIPT.sub("", _SUBSCRIPT.sub("", action)))[:-1]:
            names = _NAME.findall(part)
            found.update(names[-1:] if found and ";" in action else names)
        return (found | set(_STEPPED.findall(action))) - _TYPES if self.has_braces else found

    def ancestors(self, line: int) -> list[int]:
        found = []
        while line := self._parents.get(line, 0):
            found.append(line)
        return found

    def is_in_loop(self, line: int) -> bool:
        return any(map(self.is_loop, self.ancestors(line)))

    def guard(self, line: int) -> int | None:
        """The nearest test that decides whether the line runs."""
        for each in [line] * bool(self.action(line)) + self.ancestors(line):
            test = each if self.is_test(each) else self._chains.get(each)
            if test and self.is_test(test):
                return test
        return None

    def earlier_tests(self, line: int) -> list[int]:
        """Those of which it is the else."""
        found = []
        while line := self._chains.get(line, 0):
            found.append(line)
        return found

    def below(self, line: int) -> list[int]:
        found = list(self._children.get(line, ()))
        for each in found:
            found += self._children[each]
        return found

    def branches(self, test: int) -> list[int]:
        """The test's line, what is under it, and its else branches."""
        heads = [test]
        for line, before in self._chains.items():
            heads += [line] if before in heads else []
        return [line for head in heads for line in (head, *self.below(head))]

    def around(self, lines: set[int]) -> set[int]:
        """Those lines, and the branches beside them that did not run."""
        return lines | {
            each for line in lines if self.is_test(line) for each in self.branches(line)
        }

    def leaves(self, test: int, leaving: re.Pattern[str]) -> bool:
        return any(leaving.search(self.text(line)) for line in (test, *self._children[test]))

    def may_leave(self, test: int, leaving: re.Pattern[str]) -> bool:
        return any(leaving.search(self.text(line)) for line in self.branches(test))
