"""Python as the one syntax tree."""

import ast
from collections.abc import Iterable
from itertools import pairwise

from webviz.languages.python.source import parsed, prepare_python
from webviz.program.syntax import Kind, Node, statement_of

_OPERATORS = {
    "Add": "+", "Sub": "-", "Mult": "*", "Mod": "%", "USub": "-", "UAdd": "+",
    "And": "&&", "Or": "||", "Not": "!", "In": "in", "NotIn": "not in",
    "Eq": "==", "NotEq": "!=", "Is": "==", "IsNot": "!=",
    "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=",
}  # fmt: skip


def parse_python(source: str) -> Node:
    module = parsed(prepare_python(source))
    return _made(Kind.BLOCK, 0, module.body if module else ())


def _made(kind: Kind, line: int, parts: Iterable[ast.AST | Node] = (), word: object = None) -> Node:
    read = [part if isinstance(part, Node) else _read(part, line) for part in parts]
    return Node(kind, line, read, word)


def _operator(operator: ast.AST) -> str:
    return _OPERATORS.get(name := type(operator).__name__, name)


def _read(node: ast.AST, line: int) -> Node:
    line = getattr(node, "lineno", line)
    return _statement(node, line) if isinstance(node, ast.stmt) else _expression(node, line)


def _statement(node: ast.stmt, line: int) -> Node:
    def block(statements: Iterable[ast.AST | Node]) -> Node:
        return _made(Kind.BLOCK, line, statements)

    def assigning(targets: list[ast.expr], value: ast.expr, operator: str = "") -> Node:
        each = (_made(Kind.ASSIGN, line, (target, value), operator) for target in targets)
        return _made(Kind.SIMPLE, line, each)

    match node:
        case ast.FunctionDef():
            names = (Node(Kind.NAME, line, word=each.arg) for each in node.args.args)
            return _made(Kind.FUNCTION, line, (*names, block(node.body)), node.name)
        case ast.If():
            return _made(Kind.IF, line, (node.test, block(node.body), block(node.orelse)))
        case ast.While():
            return block((_made(Kind.LOOP, line, (node.test, block(node.body))), *node.orelse))
        case ast.For():
            loop = _made(Kind.EACH, line, (node.iter, block(node.body), node.target))
            return block((loop, *node.orelse))
        case ast.Match():
            bodies = (statement for each in node.cases for statement in each.body)
            return _made(Kind.CASE, line, (node.subject, block(bodies)))
        case ast.Return():
            return _made(Kind.RETURN, line, filter(None, [node.value]))
        case ast.Break() | ast.Continue():
            return _made(Kind.BREAK if isinstance(node, ast.Break) else Kind.CONTINUE, line)
        case ast.Assign():
            return assigning(node.targets, node.value)
        case ast.AnnAssign(value=ast.expr() as value):
            return assigning([node.target], value)
        case ast.AugAssign():
            return assigning([node.target], node.value, _operator(node.op))
    kind = Kind.BLOCK if hasattr(node, "body") else Kind.SIMPLE
    return statement_of(_made(kind, line, _children(node)))


def _expression(node: ast.AST, line: int) -> Node:
    match node:
        case ast.Name():
            return Node(Kind.NAME, line, word=node.id)
        case ast.Constant():
            return Node(Kind.LITERAL, line, word=node.value)
        case ast.Subscript():
            return _made(Kind.INDEX, line, (node.value, node.slice))
        case ast.Attribute():
            return _made(Kind.FIELD, line, [node.value], node.attr)
        case ast.Call(func=ast.Attribute() as method):
            return _made(Kind.CALL, line, (method.value, *node.args), method.attr)
        case ast.Call(func=ast.Name() as function):
            return _made(Kind.CALL, line, (Node(Kind.OTHER, line), *node.args), function.id)
        case ast.BinOp() | ast.UnaryOp() | ast.BoolOp():
            return _made(Kind.OPERATION, line, _children(node), _operator(node.op))
        case ast.IfExp():
            return _made(Kind.OPERATION, line, (node.test, node.body, node.orelse), "?")
        case ast.Compare():
            links = zip(pairwise((node.left, *node.comparators)), node.ops, strict=True)
            tests = [_made(Kind.OPERATION, line, pair, _operator(op)) for pair, op in links]
            return _made(Kind.OPERATION, line, tests, "&&") if tests[1:] else tests[0]
        case ast.List() | ast.Tuple():
            return _made(Kind.LIST, line, node.elts)
    return _made(Kind.OTHER, line, _children(node))


def _children(node: ast.AST) -> list[ast.AST]:
    marks = ast.expr_context | ast.operator | ast.unaryop | ast.boolop
    return [child for child in ast.iter_child_nodes(node) if not isinstance(child, marks)]
