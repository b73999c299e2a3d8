"""A C++ syntax tree as plain JSON, which tree-sitter gives alike in Python and in the browser."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

Tree = Sequence[Any]  # [type, field name or None, start, end, children]

_ARGUMENTS = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_LOOP_MACRO = re.compile(r"#\s*define\s+(\w+)\([^)]*\)\s*(?:for|while)\s*\(.*\)\s*$", re.MULTILINE)
_STATEMENT_MACRO = re.compile(r"#\s*define\s+(\w+)\s.*;\s*$", re.MULTILINE)
_NEW_POINTERS = re.compile(r"(\bnew\s+[\w:<>, ]+)(\*[\s*]*)(?=\[)")


def ascii_copy(source: str) -> str:
    """The text to parse. In it, offsets in bytes, in UTF-16 and in characters all agree.

    What is common and would mislead the grammar is replaced by plainer text of the same length.
    """
    text = re.sub(r"[^\0-\x7f]", "z", source.replace("\ufeff", " "))
    for name in _LOOP_MACRO.findall(text):
        text = re.sub(rf"(#\s*define.*)|\b{name}\s*{_ARGUMENTS}", _as_a_test, text)
    for name in _STATEMENT_MACRO.findall(text):
        text = re.sub(rf"(?m)^[ \t]*{name}(?=[ \t\r]*$)", lambda use: " " * len(use[0]), text)
    return _NEW_POINTERS.sub(lambda new: new[1] + " " * len(new[2]), text)


def _as_a_test(use: re.Match[str]) -> str:
    """`rep(i, n)` takes a body, as `if (z)` does."""
    return use[0] if use[1] or len(use[0]) < len("if(z)") else f"{'if(z':{len(use[0]) - 1}})"


def parse_cpp(source: str) -> Tree:
    import tree_sitter  # the browser has neither, and brings its own tree
    import tree_sitter_cpp

    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))
    root: list[Any] = []
    waiting: list[tuple[tree_sitter.Node, str | None, list[Any]]] = [
        (parser.parse(ascii_copy(source).encode()).root_node, None, root)
    ]
    for node, field, siblings in waiting:
        children: list[Any] = []
        siblings.append([node.type, field, node.start_byte, node.end_byte, children])
        waiting += [
            (child, node.field_name_for_child(place), children)
            for place, child in enumerate(node.children)
        ]
    tree: Tree = root[0]
    return tree


@dataclass(frozen=True)
class Node:
    """A tree with its source. It has no comments."""

    source: str
    tree: Tree

    @property
    def type(self) -> str:
        return str(self.tree[0])

    @property
    def start(self) -> int:
        return int(self.tree[2])

    @property
    def end(self) -> int:
        return int(self.tree[3])

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.count("\n", 0, self.start) + 1

    @property
    def children(self) -> list["Node"]:
        return [Node(self.source, child) for child in self.tree[4] if child[0] != "comment"]

    def fields(self, name: str) -> list["Node"]:
        return [child for child in self.children if child.tree[1] == name]

    def field(self, name: str) -> "Node | None":
        return next(iter(self.fields(name)), None)

    def walk(self) -> Iterator["Node"]:
        found = [self]
        for node in found:
            yield node
            found += node.children

    @property
    def is_unfinished(self) -> bool:
        """Its end was guessed, as after a macro that stands for the head of a loop."""
        node = self
        while node.type != "ERROR" and (children := node.children):
            node = children[-1]
        return node.type == "ERROR" or node.start == node.end

    @property
    def is_sound(self) -> bool:
        """The parser understood its own parts, whatever is deeper within them."""
        return all(part.type != "ERROR" and part.start < part.end for part in self.children)
