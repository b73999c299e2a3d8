"""A parsed program that knows where each node is in its text, and where a statement can go."""

import ast
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from webviz.analysis.repair.edit import Edit
from webviz.languages.python.edits.bounding import parse
from webviz.program.patch import Patch

Node = TypeVar("Node", bound=ast.AST)

LINE_END = re.compile(r"\r\n?|\n")
_ATOMS = (ast.Name, ast.Constant, ast.Subscript, ast.Attribute, ast.Call, ast.List)
# What reaches outside the program is never edited: "r" must not become "w".
_OUTSIDE = re.compile(r"\b(open|os|shutil|subprocess|Path|__name__)\b")


@dataclass(frozen=True)
class Slot:
    """The gap before `block[index]`, or after the block's last statement."""

    owner: ast.AST
    block: list[ast.stmt]
    index: int

    @property
    def neighbour(self) -> ast.stmt:
        return self.block[min(self.index, len(self.block) - 1)]

    @property
    def is_last(self) -> bool:
        return self.index == len(self.block)


class Program:
    def __init__(self, source: str) -> None:
        self.source = source
        self.tree = parse(source)
        self.starts = [0, *(match.end() for match in LINE_END.finditer(source))]
        self.newline = match[0] if (match := LINE_END.search(source)) else "\n"
        is_tight = len(re.findall(r"\w[-+]\w", source)) > len(re.findall(r"\w [-+] \w", source))
        self.gap = "" if is_tight else " "  # round an operator
        self.parents: dict[ast.AST, ast.AST] = {}
        self.nodes = list(self._walk(self.tree))
        self.slots = [
            Slot(owner, block, index)
            for owner in (self.tree, *self.all(ast.stmt), *self.all(ast.ExceptHandler))
            for name in ("body", "orelse")
            if (block := getattr(owner, name, None)) and not self.is_elif(block[0])
            for index in range(len(block) + 1)
        ]

    def _walk(self, node: ast.AST) -> Iterator[ast.AST]:
        for child in ast.iter_child_nodes(node):
            if self._is_editable(child):
                self.parents[child] = node
                yield child
                yield from self._walk(child)

    def _is_editable(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Call | ast.Compare):
            subject = node.func if isinstance(node, ast.Call) else node.left
            return not _OUTSIDE.match(self.text(subject).removeprefix("io."))
        if isinstance(node, ast.Expr):
            return not isinstance(node.value, ast.Constant)
        return not isinstance(node, ast.JoinedStr | ast.Import | ast.ImportFrom | ast.expr_context)

    def all(self, kind: type[Node]) -> list[Node]:
        return [node for node in self.nodes if isinstance(node, kind)]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def scope(self, node: ast.AST) -> ast.AST:
        """The function that this is, or is in; or else the module."""
        around = (node, *self.ancestors(node))
        return next((each for each in around if isinstance(each, ast.FunctionDef)), self.tree)

    def statement(self, node: ast.AST) -> ast.stmt:
        return next(each for each in (node, *self.ancestors(node)) if isinstance(each, ast.stmt))

    def is_elif(self, node: ast.AST) -> bool:
        return isinstance(node, ast.If) and self.source.startswith("elif", self.start(node))

    def line_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset)

    def line_start(self, line: int) -> int:
        return self.starts[line - 1] if line <= len(self.starts) else len(self.source)

    def _offset(self, line: int, column: int) -> int:
        start = self.starts[line - 1]  # the parser counts columns in UTF-8 bytes
        return start + len(self.source[start : start + column].encode()[:column].decode())

    def start(self, node: Any) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self._offset(node.end_lineno, node.end_col_offset)

    def text(self, node: ast.AST) -> str:
        return self.source[self.start(node) : self.end(node)]

    def atom(self, node: ast.AST) -> str:
        """The node's text, safe beside any operator."""
        return self.text(node) if isinstance(node, _ATOMS) else f"({self.text(node)})"

    def indent(self, node: ast.stmt) -> str | None:
        """None if something else comes first on the statement's line."""
        before = self.source[self.line_start(node.lineno) : self.start(node)]
        return None if before.strip() else before

    def indent_step(self) -> str:
        indents = (self.indent(node) for node in self.all(ast.stmt))
        return next(filter(None, indents), "    ")

    def line_after(self, node: ast.stmt) -> int:
        return self.line_start((node.end_lineno or node.lineno) + 1)

    def own_lines(self, node: ast.stmt) -> Patch | None:
        """The whole lines of a statement that shares them with no other."""
        start, end = self.line_start(node.lineno), self.line_after(node)
        rest = self.source[self.end(node) : end].strip("; \t\r\n")
        if self.indent(node) is None or rest[:1] not in ("", "#"):
            return None
        return Patch(start, end, self.source[start:end])

    def patch(self, node: ast.AST, text: str) -> Patch:
        return Patch(self.start(node), self.end(node), text)

    def edit(self, cost: float, node: ast.AST, *patches: Patch) -> Edit:
        return Edit(cost, (self.statement(node).lineno,), patches)

    def replace(self, cost: float, node: ast.AST, text: str) -> Edit:
        return self.edit(cost, node, self.patch(node, text))

    def new_lines(self, offset: int, indent: str, lines: list[str]) -> Patch:
        text = self.newline.join(indent + line if line else "" for line in lines)
        if offset and self.source[offset - 1] not in "\r\n":
            return Patch(offset, offset, self.newline + text)
        return Patch(offset, offset, text + self.newline)

    def fill(self, slot: Slot, lines: list[str]) -> Patch | None:
        """Puts lines in a slot, if they can stand there."""
        beside, indent = slot.neighbour, self.indent(slot.neighbour)
        if indent is not None and isinstance(beside, ast.Pass):
            return self.patch(beside, (self.newline + indent).join(lines))
        if indent is not None:
            # Straight after the statement before, so a comment stays with the line it is about.
            above = slot.block[slot.index - 1] if slot.index else None
            offset = self.line_after(above) if above else self.line_start(beside.lineno)
            return self.new_lines(offset, indent, lines)
        if len(lines) > 1 or "#" in lines[0]:
            return None
        if slot.is_last:
            return Patch(self.end(beside), self.end(beside), f"; {lines[0]}")
        return Patch(self.start(beside), self.start(beside), f"{lines[0]}; ")

    def insert(self, cost: float, slot: Slot, *lines: str) -> Iterator[Edit]:
        if patch := self.fill(slot, list(lines)):
            yield Edit(cost, (slot.neighbour.lineno,), (patch,))

    def slot_before(self, node: ast.AST) -> Slot | None:
        return next((slot for slot in self.slots if slot.neighbour is node), None)

    def slot_after(self, node: ast.AST) -> Slot | None:
        slot = self.slot_before(node)
        return slot and Slot(slot.owner, slot.block, slot.index + 1)

    def unindented(self, node: ast.stmt) -> list[str]:
        """A statement's lines, comments and all, ready to be put at another depth."""
        own = self.own_lines(node)
        lines = LINE_END.split(own.text.rstrip("\r\n") if own else self.text(node))
        return [line.removeprefix(self.indent(node) or "") for line in lines]


def integer(node: ast.AST) -> int | None:
    """The value of an integer literal, with its sign."""
    match node:
        case ast.Constant(value=int(value)) if not isinstance(value, bool):
            return value
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(value))):
            return -value
        case ast.UnaryOp(op=ast.UAdd(), operand=ast.Constant(value=int(value))):
            return value
    return None
