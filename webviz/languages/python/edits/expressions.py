"""Edits inside one expression: an operator, a constant, a name, an order or a type."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from webviz.analysis.repair.edit import Edit
from webviz.languages.python.edits.program import Program, integer
from webviz.languages.python.edits.vocabulary import Vocabulary, grid_cell, names_in, unique
from webviz.program.patch import Patch

_OPERATOR = re.compile(r"#.*|(not\s+in|is\s+not|[a-z]+|[-+*/%<>=!&|^]+)")
_INSTEAD: dict[str, dict[str, float]] = {
    "<": {"<=": 1, ">": 2.5, ">=": 2.5, "==": 4, "!=": 4},
    "<=": {"<": 1, ">=": 2.5, ">": 2.5, "==": 3, "!=": 4},
    ">": {">=": 1, "<": 2.5, "<=": 2.5, "==": 4, "!=": 4},
    ">=": {">": 1, "<=": 2.5, "<": 2.5, "==": 3, "!=": 4},
    "==": {"!=": 1.5, ">=": 3.5, "<=": 3.5, ">": 4.5, "<": 4.5},
    "!=": {"==": 1.1, ">": 4, "<": 4},
    "in": {"not in": 1.5},
    "not in": {"in": 1.5},
    "is": {"==": 1, "is not": 2},
    "is not": {"!=": 1, "is": 2},
    "and": {"or": 1.2},
    "or": {"and": 1.2},
    "&": {"|": 2},
    "|": {"&": 2},
    "+": {"-": 1.2},
    "-": {"+": 1.2},
    "*": {"+": 5},
    "/": {"//": 1, "%": 2},
    "//": {"%": 1.5},
    "%": {"//": 5},
    "+=": {"-=": 1.2, "=": 2.5},
    "-=": {"+=": 1.2, "=": 3},
    "=": {"+=": 4, "-=": 5},
}
_CALLS = {
    "pop": ("popleft()", "pop(0)", "pop()"),
    "popleft": ("pop()",),
}
_RENAMED = {
    "append": ("appendleft",),
    "appendleft": ("append",),
    "extend": ("append",),
    "list": ("tuple", "set", "deque"),
    "tuple": ("list",),
    "int": ("str",),
    "str": ("int",),
    "min": ("max",),
    "max": ("min",),
}
_LIMITS = (101, 102, 10_001, 10_101, 20_001)  # just past the problem's N and X


def expression_edits(program: Program, words: Vocabulary) -> Iterator[Edit]:
    for node in program.nodes:
        for edits in (_operators, _negations, _constants, _off_by_one, _swaps, _calls, _types):
            yield from edits(program, node)
    for name in program.all(ast.Name):
        yield from _other_names(program, words, name)
    yield from _exchanged_names(program, words)
    yield from _sizes(program)
    yield from _sides(program)


def _operands(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Compare():
            return [node.left, *node.comparators]
        case ast.BoolOp():
            return node.values
        case ast.BinOp():
            return [node.left, node.right]
        case ast.AugAssign():
            return [node.target, node.value]
        case ast.Assign(targets=[ast.Name() as target]):
            return [target, node.value]
    return []


def _operators(program: Program, node: ast.AST) -> Iterator[Edit]:
    alike: dict[tuple[str, str], list[Patch]] = {}
    for left, right in pairwise(_operands(node)):
        found = _OPERATOR.finditer(program.source, program.end(left), program.start(right))
        if match := next((each for each in found if each[1]), None):
            for operator, cost in _INSTEAD.get(" ".join(match[1].split()), {}).items():
                patch = Patch(*match.span(), operator)
                alike.setdefault((match[1], operator), []).append(patch)
                yield program.edit(cost, node, patch)
    yield from (program.edit(1.5, node, *patches) for patches in alike.values() if patches[1:])


def _negations(program: Program, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.UnaryOp(op=ast.Not() | ast.USub()):
            yield program.replace(1.5, node, re.sub(r"^(not|-)\s*", "", program.text(node)))
        case ast.BoolOp(values=values):
            joint = " and " if isinstance(node.op, ast.And) else " or "
            for dropped in values:
                rest = [each for each in values if each is not dropped]
                texts = [
                    (program.atom if isinstance(each, ast.BoolOp) else program.text)(each)
                    for each in rest
                ]
                yield program.replace(3, node, joint.join(texts))
    parent = program.parents[node]
    is_test = getattr(parent, "test", None) is node or isinstance(parent, ast.BoolOp)
    if is_test and isinstance(node, ast.expr) and not isinstance(node, ast.UnaryOp):
        is_plain = isinstance(node, ast.Compare) and len(node.ops) == 1
        yield program.replace(5 if is_plain else 2, node, f"not {program.atom(node)}")


def _constants(program: Program, node: ast.AST) -> Iterator[Edit]:
    value, parent = integer(node), program.parents[node]
    if value is not None and integer(parent) is None:
        costs = dict.fromkeys(range(-1, 5), 3.5) | {
            -value: 2.2,
            value - 1: 1.7,
            value + 1: 1.7,
        }
        if isinstance(parent, ast.Subscript) and value in (0, -1):
            costs |= {-1 - value: 1.4, 2: 5, 3: 6, 4: 7}
        if value > 4:
            costs |= {limit: 2 for limit in _LIMITS if limit > value}
        for other, cost in costs.items():
            if other != value:
                yield program.replace(cost + (other < 0 and value == 0) * 0.5, node, str(other))
    match node:
        case ast.Constant(value=bool(truth)):
            yield program.replace(1.5, node, str(not truth))
        case ast.Constant(value=str(word)) if word.isalnum():
            quote = program.text(node)[-1]
            for text, cost in _other_words(program, word).items():
                yield program.replace(cost, node, f"{quote}{text}{quote}")
            if word.isdecimal():
                yield program.replace(2, node, word)
        case ast.Tuple(elts=[first, second]) | ast.List(elts=[first, second]):
            if (both := integer(first)) in (0, 1) and both == integer(second):
                other_end = "1" if both == 0 else "0"
                yield program.edit(
                    1.5, node, *(program.patch(each, other_end) for each in node.elts)
                )


def _other_words(program: Program, word: str) -> dict[str, float]:
    if word.isdecimal() and len(word) > 1:
        return {str(limit): 2 for limit in _LIMITS}
    words = (node.value for node in program.all(ast.Constant))
    costs = {each: 3.0 for each in words if isinstance(each, str) and each.isalnum()}
    if len(word) == 1:
        costs |= dict.fromkeys("LD", 1.2 if word.upper() in "LDR" else 3)
    return {other: cost for other, cost in costs.items() if other != word}


def _shifted(program: Program, node: ast.expr, by: int) -> Patch:
    """The expression plus `by`, folded into the constant that it already ends with."""
    text = program.text(node) if isinstance(node, ast.BinOp) else program.atom(node)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        last = integer(node.right)
        if last is not None and (ending := re.search(r"\s*[-+]\s*\d+$", text)):
            by += last if isinstance(node.op, ast.Add) else -last
            text = text[: ending.start()]
    if by:
        text = program.gap.join((text, "+" if by > 0 else "-", str(abs(by))))
        parent = program.parents.get(node)
        around = program.source[program.start(node) - 1], program.source[program.end(node) :][:1]
        if isinstance(parent, ast.BinOp) and around != ("(", ")"):
            text = f"({text})"
    return program.patch(node, text)


def _is_number_like(node: ast.AST) -> bool:
    kinds = (ast.Name, ast.Subscript, ast.Attribute, ast.Call, ast.BinOp)
    return isinstance(node, kinds) and not isinstance(getattr(node, "ctx", None), ast.Store)


def _off_by_one(program: Program, node: ast.AST) -> Iterator[Edit]:
    places: list[ast.expr] = []
    cost = 4.0
    match node:
        case ast.BinOp(op=ast.Add() | ast.Sub(), right=right) if amount := integer(right):
            undo = -amount if isinstance(node.op, ast.Add) else amount
            yield program.edit(1.4, node, _shifted(program, node, undo))
        case ast.Call(func=ast.Name(id="print" | "range"), args=places):
            cost = 1.8
        case ast.Return(value=ast.expr() as value):
            places, cost = [value], 2.2
        case ast.Compare(ops=[ast.In() | ast.NotIn()]):
            places = [node.left]
        case ast.Compare():
            places, cost = _operands(node), 3
        case ast.Subscript():
            places, cost = [node.slice], 2.8 if isinstance(node.ctx, ast.Store) else 4
        case ast.BinOp(op=ast.Mod()):
            places, cost = [node.left], 1.8
        case ast.BinOp(op=ast.Mult()):
            places, cost = [node.right], 2.2
        case ast.Tuple(elts=places) | ast.List(elts=places):
            cost = 3.5
        case ast.Assign() | ast.AugAssign():
            places = [node.value]
        case ast.Call(args=places):
            cost = 5
    for by in (1, -1):
        for place in filter(_is_number_like, places):
            yield program.edit(cost, node, _shifted(program, place, by))
        pair = parts[1:] if (parts := grid_cell(node)) else getattr(node, "elts", ())
        if len(pair) == 2 and all(map(_is_number_like, pair)):
            yield program.edit(2.2, node, *(_shifted(program, each, by) for each in pair))
    yield from _wrapped_heading(program, node)


def _wrapped_heading(program: Program, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.BinOp(op=ast.Add() | ast.Sub(), right=right):
            is_result = isinstance(program.parents[node], ast.Assign | ast.Return | ast.IfExp)
            cost = 2 if is_result and integer(right) else 3.5 if is_result else 6
            yield program.replace(cost, node, f"({program.text(node)}) % 4")
            if isinstance(right, ast.BinOp) and isinstance(right.op, ast.Mod):
                inner, divisor = program.text(node).rsplit("%", 1)
                yield program.replace(1, node, f"({inner.rstrip()}) %{divisor}")
        case ast.AugAssign(op=ast.Add() | ast.Sub()):
            name, sign = program.text(node.target), "+" if isinstance(node.op, ast.Add) else "-"
            yield program.replace(
                2.5, node, f"{name} = ({name} {sign} {program.atom(node.value)}) % 4"
            )
        case ast.Subscript(slice=ast.Name(id=name) as index):
            yield program.replace(6, index, f"{name} % 4")


def _swaps(program: Program, node: ast.AST) -> Iterator[Edit]:
    items: list[ast.expr] = []
    cost = 1.8
    match node:
        case ast.Tuple(elts=items) | ast.List(elts=items):
            pass
        case ast.Call(args=items):
            cost = 3
        case ast.Dict(values=items):
            cost = 2.5
        case ast.BinOp(op=ast.Sub() | ast.Add()):
            items, cost = [node.left, node.right], 3 if isinstance(node.op, ast.Sub) else 6
        case ast.IfExp():
            items = [node.body, node.orelse]
        case ast.BoolOp(values=items):
            cost = 3.5
        case ast.Subscript(value=ast.Subscript(slice=row), slice=column):
            items, cost = [row, column], 1.8 if grid_cell(node) else 4
    for first, second in combinations(items if len(items) <= 5 else (), 2):
        patches = (
            program.patch(first, program.text(second)),
            program.patch(second, program.text(first)),
        )
        yield program.edit(cost + 0.2 * len(items), node, *patches)


def _calls(program: Program, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Call(func=ast.Attribute(value=owner, attr=method) as function, args=arguments):
            queue = program.atom(owner)
            for call in _CALLS.get(method, ()):
                yield program.replace(1.2, node, f"{queue}.{call}")
            for other in _RENAMED.get(method, ()):
                yield program.replace(1.3, function, f"{queue}.{other}")
            if method in _CALLS:
                yield from (program.replace(3, node, f"{queue}[{end}]") for end in (0, -1))
            if method in ("append", "insert") and arguments:
                other = "insert(0, " if method == "append" else "append("
                yield program.replace(2.5, node, f"{queue}.{other}{program.text(arguments[-1])})")
        case ast.Call(func=ast.Name(id=name) as function):
            yield from (program.replace(3, function, other) for other in _RENAMED.get(name, ()))
        case ast.Subscript(slice=index, ctx=ast.Load()) if integer(index) in (0, -1):
            if isinstance(program.parents[node], ast.Assign):
                for call in _CALLS["pop"]:
                    yield program.replace(3, node, f"{program.atom(node.value)}.{call}")
        case ast.Subscript(slice=ast.Slice()):
            yield program.replace(2, node, program.text(node.value))


def _types(program: Program, node: ast.AST) -> Iterator[Edit]:
    """A str where an int is meant, a list for a tuple, or one list shared for a copy."""
    parent = program.parents[node]
    match node:
        case ast.Call(func=ast.Name(id="int" | "str"), args=[inner]):
            yield program.replace(3, node, program.text(inner))
        case ast.List(elts=[_, _], ctx=ast.Load()):
            yield program.replace(2.5, node, f"({program.text(node)[1:-1]})")
        case ast.Tuple(elts=[_, _], ctx=ast.Load()) if program.text(node).startswith("("):
            yield program.replace(2.5, node, f"[{program.text(node)[1:-1]}]")
        case ast.BinOp(left=ast.List(elts=[ast.BinOp() | ast.List() as row]), op=ast.Mult()):
            rows = f"[{program.text(row)} for _ in range({program.text(node.right)})]"
            yield program.replace(1, node, rows)
    if not (isinstance(node, ast.expr) and _is_number_like(node)) or isinstance(node, ast.BinOp):
        return
    text = program.text(node)
    is_operand = isinstance(parent, ast.Compare | ast.Tuple | ast.List | ast.Assign | ast.BinOp)
    is_argument = isinstance(parent, ast.Call) and node in parent.args
    if is_operand or is_argument or getattr(parent, "slice", None) is node:
        # A text can only have come from the input, so the slip is most often beside the reading.
        block = getattr(program.parents[program.statement(node)], "body", [])
        is_near_input = re.search(r"input|readline", program.text(block[0]) if block else "")
        is_equality = isinstance(parent, ast.Compare) and isinstance(parent.ops[0], ast.Eq | ast.In)
        cost = 2.4 if is_equality or is_near_input or "input" in text else 4.5
        yield program.replace(cost, node, f"int({text})")
        if is_equality:
            yield program.replace(3.5, node, f"str({text})")
            yield program.replace(6, node, f"{text}.strip()")
        if is_equality or is_argument:
            yield from (program.replace(5.5, node, f"{kind}({text})") for kind in ("list", "tuple"))


def _other_names(program: Program, words: Vocabulary, node: ast.Name) -> Iterator[Edit]:
    name, visible = node.id, words.visible(node)
    if getattr(program.parents[node], "func", None) is node:
        functions = [each.name for each in program.all(ast.FunctionDef)]
        if name in functions:
            yield from (program.replace(3, node, other) for other in functions if other != name)
        return
    if isinstance(node.ctx, ast.Store):
        yield from (program.replace(1.2, node, other) for other in words.undefined)
    if name not in visible and name not in words.undefined:
        return
    lines = {
        each.id: abs(each.lineno - node.lineno)
        for each in sorted(program.all(ast.Name), key=lambda each: -abs(each.lineno - node.lineno))
    }
    axis = words.other_axis(name)
    for other in visible:
        if other in (name, "_", "input"):
            continue
        is_same_kind = (other in words.containers) == (name in words.containers)
        cost = 4.2 + min(lines.get(other, 20), 20) / 8 if is_same_kind else 8.5
        if other in axis:
            cost = 2
        elif is_same_kind and (name, other) in words.related:
            cost = 2.2 if other in name or name in other else 3.5
        elif other in words.sizes and isinstance(program.parents[node], ast.Compare | ast.Call):
            cost = 3
        if other in words.seen_in[words.setting(node)]:
            cost = min(cost, 2.6)
        if name in words.undefined:
            cost /= 2
        yield program.replace(cost + 1.5 * isinstance(node.ctx, ast.Store), node, other)


def _exchanged_names(program: Program, words: Vocabulary) -> Iterator[Edit]:
    """Two neighbouring variables, each in the other's place."""
    variables = (node for node in program.all(ast.Name) if node.id in words.visible(node))
    for first, second in pairwise(sorted(variables, key=program.start)):
        if first.lineno == second.lineno:
            is_listed = "," in program.source[program.end(first) : program.start(second)]
            patches = program.patch(first, second.id), program.patch(second, first.id)
            yield program.edit(3 if is_listed else 5, first, *patches)


def _sizes(program: Program) -> Iterator[Edit]:
    """Both sides of a grid at once."""
    for node in program.all(ast.Assign):
        lengths = [
            each.right if isinstance(each, ast.BinOp) else each.args[-1]
            for each in ast.walk(node.value)
            if (isinstance(each, ast.BinOp) and isinstance(each.op, ast.Mult))
            or (isinstance(each, ast.Call) and names_in(each.func) == ["range"] and each.args)
        ]
        if len(lengths) < 2:
            continue
        if all(integer(length) is not None for length in lengths):
            for limit in _LIMITS[:2]:
                yield program.edit(
                    1.5, node, *(program.patch(each, str(limit)) for each in lengths)
                )
        else:
            for by in (1, 2, -1):
                yield program.edit(1.9, node, *(_shifted(program, each, by) for each in lengths))


def _sides(program: Program) -> Iterator[Edit]:
    """'L' and 'D' mixed up throughout."""
    sides = [node for node in program.all(ast.Constant) if node.value in ("L", "D")]
    if len(unique(str(node.value) for node in sides)) == 2:
        table = str.maketrans("LD", "DL")
        patches = [program.patch(node, program.text(node).translate(table)) for node in sides]
        yield Edit(1.4, tuple(program.statement(node).lineno for node in sides), tuple(patches))
