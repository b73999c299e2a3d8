"""Compiles a program so that it reports to the meter in every loop, call and allocation."""

import ast
import re
import warnings
from functools import lru_cache
from types import CodeType
from typing import Any

from webviz.languages.python.edits.meter import Meter

FILE_NAME = "solution.py"
_METER = "_webviz_meter"
_REPEATING = (ast.While, ast.For, ast.FunctionDef)
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
_GROWING = {ast.Mult: "times", ast.Pow: "power", ast.LShift: "shift"}
_ENDLESS = ("count", "cycle", "repeat")
_WAITING = ("sleep", "set_trace", "breakpoint")
# Most statements hold nothing to guard, and their text shows that faster than their tree does.
_WORTH_A_LOOK = re.compile(
    r"\*|<<|\+(?!=? ?\d)|.\bfor\b|lambda|extend|\.get|\.put|"
    + "|".join(rf"{name}\s*\(" for name in (*_ENDLESS, *_WAITING))
)


def parse(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source, FILE_NAME)


def compile_bounded(source: str, *, coverage: bool = False) -> CodeType | None:
    """None if it is not Python. With `coverage`, the meter also learns which lines ran."""
    try:
        tree = parse(source)
        _bound_block(tree.body, re.split(r"\r\n?|\n", source), coverage)
        futures = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
        prelude = parse(f"from {Meter.__module__} import METER as {_METER}").body
        tree.body = [*futures, *prelude, *(node for node in tree.body if node not in futures)]
        with warnings.catch_warnings(action="ignore"):
            return compile(tree, FILE_NAME, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@lru_cache(maxsize=1024)
def _is_worth_a_look(header: str) -> bool:
    return bool(_WORTH_A_LOOK.search(header.strip()))


def _place(node: Any) -> dict[str, Any]:
    return {"lineno": node.lineno, "col_offset": node.col_offset}


def _method(name: str, at: ast.AST) -> ast.expr:
    place = _place(at)
    return ast.Attribute(ast.Name(_METER, ast.Load(), **place), name, ast.Load(), **place)


def _call(name: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
    return ast.Call(_method(name, at), list(arguments), [], **_place(at))


def _bound_block(block: list[Any], lines: list[str], coverage: bool) -> None:
    for node in block:
        if isinstance(node, ast.stmt):
            body = getattr(node, "body", None)
            last = body[0].lineno if body else node.end_lineno
            header = lines[node.lineno - 1 : last]
            if _is_worth_a_look(" ".join(header)):
                _guard_children(node)
        for name in _BLOCKS:
            if inner := getattr(node, name, None):
                _bound_block(inner, lines, coverage)
        if isinstance(node, _REPEATING):
            node.body.insert(0, ast.Expr(_call("step", node), **_place(node)))
    if coverage and block and isinstance(block[0], ast.stmt):
        block[:] = [each for node in block for each in (_reach(node), node)]


def _reach(node: ast.stmt) -> ast.stmt:
    line = ast.Constant(node.lineno, **_place(node))
    return ast.Expr(_call("reach", node, line), **_place(node))


def _guard_children(node: ast.AST) -> None:
    for name in node._fields:
        child = getattr(node, name, None)
        if isinstance(child, ast.expr):
            setattr(node, name, _guarded(child))
        elif isinstance(child, list) and name not in _BLOCKS:
            child[:] = [_guarded(each) if isinstance(each, ast.AST) else each for each in child]
    if isinstance(node, ast.comprehension):
        node.ifs.insert(0, _call("step", node.iter))
    elif isinstance(node, ast.Lambda):
        node.body = ast.BoolOp(ast.And(), [_call("step", node), node.body], **_place(node))
    elif isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add):
        node.value = _call("sized", node, node.value)
    elif isinstance(node, ast.AugAssign) and type(node.op) in _GROWING:
        # A dry run, which raises before the real one can take too much.
        target = ast.parse(ast.unparse(node.target), mode="eval").body
        pair = [_call(_GROWING[type(node.op)], node, target, node.value), node.value]
        both = ast.Tuple(pair, ast.Load(), **_place(node))
        node.value = ast.Subscript(
            both, ast.Constant(1, **_place(node)), ast.Load(), **_place(node)
        )


def _guarded(node: Any) -> Any:
    if isinstance(node, ast.Name | ast.Constant):
        return node
    _guard_children(node)
    if isinstance(node, ast.BinOp):
        if type(node.op) in _GROWING:
            return _call(_GROWING[type(node.op)], node, node.left, node.right)
        if isinstance(node.op, ast.Add):
            return _call("sized", node, node)
    elif isinstance(node, ast.Starred) and isinstance(node.ctx, ast.Load):
        node.value = _call("sized", node, node.value)
    elif isinstance(node, ast.Call):
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        if name in _ENDLESS:
            return _call("counted", node, node)
        if name in _WAITING:
            node.func = _method("skip", node)
        elif name in ("get", "put") and len(node.args) == (name == "put") and not node.keywords:
            node.func = _call("impatient", node, node.func)
        elif name in ("extend", "extendleft") and len(node.args) == 1:
            node.args = [_call("sized", node, *node.args)]
    return node
