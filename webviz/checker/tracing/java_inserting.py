"""Putting a call to Recorder.java before each Java statement, with no line moved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from webviz.checker.languages.java_source import restore_names

_RECORDER, _CALL = "webviz.Recorder", "webviz$call"
_METHODS = ("method_declaration", "constructor_declaration")
_CLOSURES = ("lambda_expression", "class_body")
_LOOPS = ("while_statement", "for_statement", "do_statement")
_SILENT = ("line_comment", "block_comment", "switch_label", "explicit_constructor_invocation")
_ZEROS = {"boolean_type": "false", "integral_type": "0", "floating_point_type": "0"}


@dataclass(frozen=True)
class _Scope:
    method: str
    captured: frozenset[str]  # by a lambda or an inner class, so they must stay effectively final
    names: tuple[str, ...] = ()

    def adding(self, *names: str) -> "_Scope":
        return replace(self, names=(*self.names, *(name for name in names if name != "_")))

    def step(self, node: Node) -> str:
        labels = restore_names(" ".join(f"{name}@{self.method}" for name in self.names))
        values = f"new java.lang.Object[]{{{','.join(self.names)}}}"
        return f'{_CALL}.at({node.start_point[0] + 1},"{labels}",{values})'


def traced_java(source: str) -> str:
    """`source` has compiled as it is."""
    code = source.encode(errors="replace")
    inserter = _Inserter()
    tree = Parser(Language(tree_sitter_java.language())).parse(code)
    for node in _descendants(tree.root_node):
        if node.type in _METHODS and not _only_stores(node):
            inserter.method(node)
        elif node.type == "class_declaration" and _can_have_statics(node):
            watch = f"static{{{_RECORDER}.watchStatics({_field_text(node, 'name')}.class);}}"
            inserter.insert(node.end_byte - 1, watch)
    parts, done = [], 0
    for offset, text in sorted(inserter.insertions, key=lambda each: each[0]):
        parts += [code[done:offset], text.encode()]
        done = offset
    return b"".join([*parts, code[done:]]).decode()


class _Inserter:
    def __init__(self) -> None:
        self.insertions: list[tuple[int, str]] = []  # those at one offset stay in this order

    def insert(self, offset: int, text: str) -> None:
        self.insertions.append((offset, text))

    def method(self, node: Node) -> None:
        if not (body := node.child_by_field_name("body")):
            return
        first = [c for c in body.children if c.type in ("{", "explicit_constructor_invocation")]
        owner = "null" if "static" in _modifiers(node) else "this"
        self.insert(first[-1].end_byte, f"{_RECORDER} {_CALL}=new {_RECORDER}({owner});try{{")
        closures = [each for each in _descendants(body) if each.type in _CLOSURES]
        captured = {_text(n) for c in closures for n in _descendants(c) if n.type == "identifier"}
        name = _field_text(node, "name")
        parameters = [
            _field_text(each, "name")
            for group in node.children_by_field_name("parameters")
            for each in group.named_children
            if each.type == "formal_parameter" and not (name == "main" and owner == "null")
        ]
        self._statements(body, _Scope(name, frozenset(captured)).adding(*parameters))
        self.insert(body.end_byte - 1, f"}}finally{{{_CALL}.leave();}}")

    def _statements(self, block: Node, scope: _Scope) -> None:
        for node in block.named_children:
            if node.type not in _SILENT:
                scope = self._statement(node, scope)

    def _statement(self, node: Node, scope: _Scope) -> _Scope:
        """Gives the scope that follows it."""
        inner = node
        while inner.type == "labeled_statement":  # a label must stay on its loop
            inner = inner.named_children[-1]
        if inner.type not in (*_LOOPS, "block"):
            self.insert(node.start_byte, f"{scope.step(inner)};")
        if inner.type == "local_variable_declaration":
            return self._declared(inner, scope)
        self._within(inner, scope)
        return scope

    def _within(self, node: Node, scope: _Scope) -> None:
        if node.type == "block":
            self._statements(node, scope)
        elif node.type == "if_statement":
            for branch in ("consequence", "alternative"):
                self._branch(node.child_by_field_name(branch), scope)
        elif node.type in _LOOPS:
            self._loop(node, scope)
        elif node.type == "enhanced_for_statement":
            scope = scope.adding(_field_text(node, "name"))
            self._branch(node.child_by_field_name("body"), scope, f"{scope.step(node)};")
        elif node.type == "switch_block_statement_group":
            self._statements(node, scope)
        elif node.type == "switch_rule":
            self._branch(node.named_children[-1], scope)
        elif node.type.startswith(("try", "catch", "finally", "switch", "synchronized")):
            for child in node.named_children:
                self._within(child, scope)

    def _branch(self, node: Node | None, scope: _Scope, opening: str = "") -> None:
        if node:
            self.insert(node.start_byte, "{" + opening)
            self._statement(node, scope)
            self.insert(node.end_byte, "}")

    def _loop(self, node: Node, scope: _Scope) -> None:
        for start in node.children_by_field_name("init"):
            if start.type == "local_variable_declaration":
                scope = self._declared(start, scope)
        body, condition = node.child_by_field_name("body"), node.child_by_field_name("condition")
        if not condition or _may_be_constant(condition):  # javac must still see that it is
            self._branch(body, scope, f"{scope.step(node)};")
            return
        inset = condition.type == "parenthesized_expression" and node.type != "for_statement"
        step = scope.step(condition if node.type == "do_statement" else node)
        self.insert(condition.start_byte + inset, f"{step}&&(")
        self.insert(condition.end_byte - inset, ")")
        self._branch(body, scope)

    def _declared(self, node: Node, scope: _Scope) -> _Scope:
        """A variable with no value yet is given one, since javac lets nothing read it before."""
        [kind] = node.children_by_field_name("type")
        for each in node.children_by_field_name("declarator"):
            name = _field_text(each, "name")
            if not each.child_by_field_name("value"):
                if "final" in _modifiers(node) or name in scope.captured:
                    continue
                is_array = each.child_by_field_name("dimensions")
                self.insert(each.end_byte, f"={_ZEROS.get('' if is_array else kind.type, 'null')}")
            scope = scope.adding(name)
        return scope


def _descendants(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.named_children)


def _text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _field_text(node: Node, field: str) -> str:
    return _text(node.child_by_field_name(field))


def _modifiers(node: Node) -> set[str]:
    return {word.type for c in node.children if c.type == "modifiers" for word in c.children}


def _can_have_statics(node: Node) -> bool:
    return "static" in _modifiers(node) or not node.parent or node.parent.type == "program"


def _may_be_constant(condition: Node) -> bool:
    """Literals alone, or one name alone."""
    kinds = [n.type for n in _descendants(condition) if n.type != "parenthesized_expression"]
    return kinds == ["identifier"] or "identifier" not in kinds


def _only_stores(node: Node) -> bool:
    """A constructor such as a cell's, whose lines would only crowd out the game's."""
    body = node.child_by_field_name("body")
    if node.type != "constructor_declaration" or not body:
        return False
    storing = ("expression_statement", "assignment_expression", "field_access", "identifier")
    allowed = (*storing, *_SILENT, "constructor_body", "this", "super", "argument_list")
    return all(each.type in allowed for each in _descendants(body))
