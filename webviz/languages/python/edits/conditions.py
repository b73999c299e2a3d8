"""Checks that are missing: the body, a wall, or a turn queue that has run out."""

import ast
import re
from collections.abc import Iterator

from webviz.analysis.repair.edit import Edit
from webviz.languages.python.edits.program import Program, integer
from webviz.languages.python.edits.vocabulary import (
    TAKING,
    Vocabulary,
    grid_cell,
    names_in,
    unique,
)
from webviz.program.patch import Patch

_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def condition_edits(program: Program, words: Vocabulary) -> Iterator[Edit]:
    for node in program.all(ast.stmt):
        if isinstance(node, ast.If | ast.While) and node.test in program.parents:
            for cost, guard in _guards(program, words, node.test):
                yield _joined(program, cost, node.test, "and", guard, first=True)
            yield from _wall_checks(program, words, node)
            yield from _body_checks(program, words, node)
        elif isinstance(node, ast.Assign | ast.Expr | ast.AugAssign):
            yield from _guarded_statement(program, words, node)


def _joined(
    program: Program, cost: float, test: ast.expr, joint: str, clause: str, *, first: bool = False
) -> Edit:
    is_looser = joint == "and" and isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or)
    text = program.atom(test) if is_looser else program.text(test)
    parts = (clause, text) if first else (text, clause)
    return program.replace(cost, test, f" {joint} ".join(parts))


def _guards(program: Program, words: Vocabulary, node: ast.AST) -> Iterator[tuple[float, str]]:
    """Conditions under which the node's look-ups cannot fail."""
    for each in ast.walk(node):
        match each:
            case ast.Subscript(value=ast.Name() | ast.Attribute() as queue, slice=index):
                name, key = program.text(queue), program.text(index)
                if name in words.grids:
                    continue
                if integer(index) is not None:
                    yield 1.8, name
                else:
                    yield 1.8, f"{key} < len({name})"
                    yield 2.2, f"{key} in {name}"
            case ast.Call(func=ast.Attribute(value=queue, attr=method)) if method in TAKING:
                name = program.text(queue)
                yield 1.8, f"not {name}.empty()" if method == "get" else name


def _guarded_statement(program: Program, words: Vocabulary, node: ast.stmt) -> Iterator[Edit]:
    indent = program.indent(node)
    if indent is None or not program.own_lines(node):
        return
    start, inner = program.start(node), indent + program.indent_step()
    for cost, guard in _guards(program, words, node):
        header = f"if {guard}:{program.newline}{inner}"
        yield program.edit(cost + 1.2, node, Patch(start, start, header))


def _comparisons(test: ast.expr) -> list[ast.Compare]:
    compared = (each for each in ast.walk(test) if isinstance(each, ast.Compare))
    return [each for each in compared if isinstance(each.ops[0], _ORDERINGS)]


def _conditions_in(test: ast.expr) -> ast.expr:
    is_negated = isinstance(test, ast.UnaryOp) and isinstance(
        test.operand, ast.BoolOp | ast.Compare
    )
    return test.operand if isinstance(test, ast.UnaryOp) and is_negated else test


def _joints(test: ast.expr) -> list[str]:
    if isinstance(test, ast.BoolOp):
        return ["or" if isinstance(test.op, ast.Or) else "and"]
    return ["or", "and"]


def _wall_checks(program: Program, words: Vocabulary, node: ast.If | ast.While) -> Iterator[Edit]:
    test = _conditions_in(node.test)
    compared = _comparisons(test)
    sides = [side for each in compared for side in (each.left, *each.comparators)]
    limits = unique(
        [*words.sizes, *(program.text(side) for side in sides if _is_size(words, side))]
    )
    axes = [program.text(side) for side in sides if names_in(side) and not _is_size(words, side)]
    mirrored = [other for axis in axes for other in words.other_axis(axis)]
    for cell in words.cells:
        if {cell.first, cell.second} & set(axes):
            mirrored += cell[:2]
    for axis in unique([*axes, *mirrored])[:4]:
        outside = [f"{axis} < 0", f"{axis} < 1"]
        inside = [f"{axis} >= 0", f"{axis} >= 1"]
        for limit in limits[:2]:
            outside += [f"{axis} >= {limit}", f"{axis} > {limit}"]
            inside += [f"0 <= {axis} < {limit}", f"1 <= {axis} <= {limit}"]
        cost = 2.4 if len(sides) > 2 else 4
        for joint in _joints(test):
            for clause in outside if joint == "or" else inside:
                if clause not in program.text(test):
                    yield _joined(program, cost, test, joint, clause, first=True)
        if not isinstance(test, ast.BoolOp) or isinstance(test.op, ast.Or):
            for clause in inside[2:]:
                yield _joined(program, cost + 1, test, "or", f"not {clause}", first=True)
    for each in compared:
        if len(each.ops) == 1 and isinstance(each.ops[0], ast.Lt | ast.LtE):
            text = program.text(each)
            chains = [f"{text} {sign} {limit}" for sign in ("<", "<=") for limit in limits[:1]]
            for chain in (
                chains if integer(each.left) is not None else (f"0 <= {text}", f"0 < {text}")
            ):
                yield program.replace(2.3, each, chain)


def _is_size(words: Vocabulary, node: ast.expr) -> bool:
    return any(name in ("len", "n", "N", *words.sizes) for name in names_in(node))


def _collisions(
    program: Program, words: Vocabulary, node: ast.If | ast.While
) -> Iterator[tuple[float, str, str]]:
    """Ways to ask whether the head is on the body: the cost, the question, and its opposite."""
    text, scope = program.text(node.test), program.scope(node)
    cells = [cell[:2] for cell in words.cells_near(node)[:2]]
    sides = [side for each in _comparisons(node.test) for side in (each.left, *each.comparators)]
    axes = unique(
        program.text(side) for side in sides if names_in(side) and not _is_size(words, side)
    )
    if len(axes) == 2 and (axes[0], axes[1]) not in cells:
        cells.append((axes[0], axes[1]))
    members = [member for member, where in words.members if where is scope]
    members += [form.format(*cell) for cell in cells for form in ("({}, {})", "[{}, {}]")]
    for member in unique(members):
        is_tested = any(name in names_in(node.test) for name in re.findall(r"\w+", member))
        for queue, methods in words.queues.items():
            cost = (2.0 if is_tested else 4.0) + (not set(methods) & set(TAKING))
            yield cost, f"{member} in {queue}", f"{member} not in {queue}"
    for first, second in cells:
        for grid in words.grids:
            cell, cost = f"{grid}[{first}][{second}]", 2.2 if first in text else 4
            for value in words.values(grid):
                yield cost, f"{cell} == {value}", f"{cell} != {value}"
                yield cost + 2, f"{cell} != {value}", f"{cell} == {value}"


def _body_checks(program: Program, words: Vocabulary, node: ast.If | ast.While) -> Iterator[Edit]:
    test = _conditions_in(node.test)
    ending = next((block for block in (node.body, node.orelse) if _ends_game(block)), None)
    is_wall_check = len(_comparisons(test)) > 1
    if not (is_wall_check or ending or any(map(grid_cell, ast.walk(test)))):
        return
    step, after = program.indent_step(), program.slot_after(node)
    lines = [step + line for each in ending or () for line in program.unindented(each)]
    for cost, hit, clear in _collisions(program, words, node):
        cost += 0 if is_wall_check else 1.5 if ending else 3
        for joint in _joints(test):
            yield _joined(program, cost, test, joint, hit if joint == "or" else clear)
        if test is not node.test:
            yield _joined(program, cost + 0.5, node.test, "or", hit)
        inside = program.slot_before(node.body[0]) if ending is node.orelse else after
        if ending and inside:
            yield from program.insert(cost + 1, inside, f"if {hit}:", *lines)


def _ends_game(block: list[ast.stmt]) -> bool:
    last = block[-1] if 0 < len(block) <= 3 else None
    if isinstance(last, ast.Expr):
        return "exit" in ast.unparse(last) or "quit" in ast.unparse(last)
    return isinstance(last, ast.Break | ast.Return)
