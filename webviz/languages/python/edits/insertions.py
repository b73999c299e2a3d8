"""Statements that are missing, written in the program's own names."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise, product

from webviz.analysis.repair.edit import Edit
from webviz.languages.python.edits.program import Program, Slot, integer
from webviz.languages.python.edits.vocabulary import (
    ADDING,
    TAKING,
    Vocabulary,
    grid_cell,
    names_in,
    unique,
)

Idea = tuple[float, str]  # a cost and a statement

_POPS = ("popleft()", "pop(0)", "pop()")
_JUMPS = (ast.Break, ast.Continue, ast.Return)


def insertion_edits(program: Program, words: Vocabulary) -> Iterator[Edit]:
    for edits in (_start, _eaten_apple, _tail, _other_axis, _definitions, _globals, _anywhere):
        yield from edits(program, words)


def _start(program: Program, words: Vocabulary) -> Iterator[Edit]:
    """Marks the start cell, or puts it in the body."""
    for node in program.all(ast.Assign):
        name, slot = program.text(node.targets[0]), program.slot_after(node)
        if slot is None:
            continue
        for corner in (0, 1):
            if name in words.grids:
                loops = [each for each in slot.block[slot.index :] if _is_loop(each)]
                later = [program.slot_before(each) for each in loops[-1:]]
                for value in words.values(name):
                    for cost, place in zip((1, 2), (slot, *later), strict=False):
                        line = f"{name}[{corner}][{corner}] = {value}"
                        yield from program.insert(cost, place or slot, line)
            if name in words.queues:
                add = "add" if "add" in words.queues[name] else "append"
                for cell in (f"({corner}, {corner})", f"[{corner}, {corner}]"):
                    yield from program.insert(2, slot, f"{name}.{add}({cell})")


def _is_loop(node: ast.AST) -> bool:
    return isinstance(node, ast.While | ast.For)


def _eaten_apple(program: Program, words: Vocabulary) -> Iterator[Edit]:
    """Changes, in a branch, the very thing that the branch has just tested."""
    for node in program.all(ast.If):
        lines = []
        for each in ast.walk(node.test):
            if (parts := grid_cell(each)) and (grid := program.text(parts[0])) in words.grids:
                lines += [f"{program.text(each)} = {value}" for value in words.values(grid)]
            elif isinstance(each, ast.Compare) and isinstance(each.ops[0], ast.In | ast.NotIn):
                member, queue = program.text(each.left), program.atom(each.comparators[0])
                lines += [f"{queue}.remove({member})", f"{queue}.pop({member})"]
        for cost, block in ((1.3, node.body), (2, node.orelse)):
            if block and (slot := program.slot_before(block[0])):
                for line in lines:
                    yield from program.insert(cost, slot, line)
        if not node.orelse and (indent := program.indent(node)) is not None:
            for cost, line in (*_removals(words), (2.5, "break")):
                otherwise = ["else:", program.indent_step() + line]
                patch = program.new_lines(program.line_after(node), indent, otherwise)
                yield program.edit(cost + (0.3 if lines else 2), node, patch)


def _clearings(words: Vocabulary, row: str, column: str, whole: str) -> Iterator[Idea]:
    for grid in words.grids:
        for value in words.values(grid):
            cost = 1.3 if value in ("0", "False") else 2.5
            yield cost, f"{grid}[{row}][{column}] = {value}"
            yield cost + 1, f"{grid}[{column}][{row}] = {value}"
    for queue, methods in words.queues.items():
        if "add" in methods:
            yield 1.5, f"{queue}.remove({whole})"


def _tail(program: Program, words: Vocabulary) -> Iterator[Edit]:
    """Clears the cell that was just taken from a queue."""
    for node in program.all(ast.stmt):
        if not (slot := program.slot_after(node)):
            continue
        match node:
            case ast.Assign(targets=[target], value=ast.Call() | ast.Subscript()):
                name = program.text(target)
                if isinstance(target, ast.Tuple | ast.List) and len(target.elts) > 1:
                    row, column = map(program.text, target.elts[:2])
                    ideas = _clearings(words, row, column, f"({row}, {column})")
                else:
                    ideas = _clearings(words, f"{name}[0]", f"{name}[1]", name)
                is_taken = re.search(r"pop|get|\[(0|-1)\]$", program.text(node.value))
                for cost, line in ideas if is_taken else ():
                    yield from program.insert(cost, slot, line)
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=queue, attr=method))):
                before = program.slot_before(node)
                if method in TAKING and before:
                    end = -1 if program.text(node).endswith("pop()") else 0
                    tail = f"{program.text(queue)}[{end}]"
                    for cost, line in _clearings(words, f"{tail}[0]", f"{tail}[1]", tail):
                        yield from program.insert(cost + 0.3, before, line)


def _other_axis(program: Program, words: Vocabulary) -> Iterator[Edit]:
    """`ny = y + dy[d]` beside `nx = x + dx[d]`."""

    def mirror(match: re.Match[str]) -> str:
        return next(iter(words.other_axis(match[0])), match[0])

    for node in program.all(ast.stmt):
        if isinstance(node, ast.Assign | ast.AugAssign) and (slot := program.slot_after(node)):
            line = re.sub(r"\w+", mirror, program.text(node))
            flipped = re.sub(r"\[([01])\]", lambda match: f"[{1 - int(match[1])}]", line)
            for each in unique([line, flipped]):
                if each not in program.source and "\n" not in each:
                    yield from program.insert(2.5, slot, each)


def _definitions(program: Program, words: Vocabulary) -> Iterator[Edit]:
    """Gives a value to a name that is read before it has one."""
    firsts = {node.id: node for node in reversed(program.all(ast.Name))}
    unset = [
        name
        for name, node in firsts.items()
        if name in words.undefined
        or (name in words.bound[program.scope(node)] and _is_read_first(program, node))
    ]
    for name in unset:
        statement = program.statement(firsts[name])
        around = (statement, *program.ancestors(statement))
        slots = [slot for each in around if (slot := program.slot_before(each))]
        together = [other for other in reversed(unset) if other in names_in(statement)]
        pops = [f"{queue}.{pop}" for queue in words.queues for pop in _POPS]
        ends = [f"{queue}[{end}]" for queue in words.queues for end in (0, -1)]
        starts = ["0", "1", "2", "3", "[]", "{}", "deque()", "False", "True", "int(input())"]
        bodies = [f"[{cell}]" for cell in ("(0, 0)", "(1, 1)", "[0, 0]", "[1, 1]")]
        if name in words.queues:
            starts += [*bodies, *(f"deque({body})" for body in bodies)]
        lines = [f"{name} = {value}" for value in (*starts, *pops, *ends)]
        if len(together) == 2 and together[0] == name:
            reads = ["map(int, input().split())", "input().split()", "0, 0", "1, 1"]
            for pair in (together, together[::-1]):
                lines += [f"{', '.join(pair)} = {value}" for value in (*reads, *pops, *ends)]
        if len(unset) == 2 and name == unset[-1]:
            numbers = product(range(4), repeat=2)
            lines += [f"{name}, {unset[0]} = {first}, {second}" for first, second in numbers]
        for slot in slots[:1] + slots[1:][-2:]:
            for line in lines:
                yield from program.insert(1.5 if name in words.undefined else 2.5, slot, line)


def _is_read_first(program: Program, node: ast.Name) -> bool:
    around = [node, *program.ancestors(node)]
    scope, statement = program.scope(node), program.statement(node)
    if isinstance(scope, ast.FunctionDef) and node.id in (each.arg for each in scope.args.args):
        return False
    if any(hasattr(each, "generators") for each in around):
        return False
    is_updated = isinstance(statement, ast.AugAssign) or (
        isinstance(statement, ast.Assign) and node.id in names_in(statement.value)
    )
    return is_updated or isinstance(node.ctx, ast.Load)


def _globals(program: Program, words: Vocabulary) -> Iterator[Edit]:
    for function in program.all(ast.FunctionDef):
        parameters = [each.arg for each in function.args.args]
        names = [name for name in unique(words.bound[function]) if name not in parameters]
        shared = [name for name in names if name in words.bound[program.tree]]
        if shared and (slot := program.slot_before(function.body[0])):
            for each in unique([*shared, ", ".join(shared)]):
                yield from program.insert(2.5, slot, f"global {each}")


def _removals(words: Vocabulary) -> Iterator[Idea]:
    for queue, methods in words.queues.items():
        cost = 3.5 if set(methods) & set(TAKING) else 2
        yield from ((cost, f"{queue}.{pop}") for pop in _POPS)


def _updates(program: Program, words: Vocabulary, scope: ast.AST) -> Iterator[Idea]:
    """Advances a clock or an index, or moves the head to its new cell."""
    for node in program.all(ast.Assign):
        target = node.targets[0]
        pairs = zip(
            getattr(target, "elts", [target]),
            getattr(node.value, "elts", [node.value]),
            strict=False,
        )
        for part, value in pairs:
            name = program.text(part)
            if integer(value) is not None and isinstance(part, ast.Name | ast.Attribute):
                is_stuck = sum(each.count(name) for each in words.bound.values()) <= 1
                yield (1.5 if is_stuck else 3.8), f"{name} += 1"
                yield (3.5 if is_stuck else 5.5), f"{name} -= 1"
                yield 5, f"{name} %= 4"
                for sign in "+-":
                    yield 4.5, f"{name} = ({name} {sign} 1) % 4"
                yield from ((5.5, f"{name} = {number}") for number in range(4))
            elif isinstance(value, ast.Constant) and isinstance(value.value, bool):
                yield 3, f"{name} = {not value.value}"
    steps = [
        (old, new)
        for node in program.all(ast.Assign)
        if program.scope(node) is scope
        for target in node.targets
        for part, value in zip(
            getattr(target, "elts", [target]),
            getattr(node.value, "elts", [node.value]),
            strict=False,
        )
        if isinstance(value, ast.BinOp) and not isinstance(value.op, ast.Mult)
        for old in (program.text(value.left), program.text(value.right))
        if old.isidentifier() and old != (new := program.text(part))
    ]
    for old, new in steps:
        yield 2.5, f"{old} = {new}"
    for (old, new), (other_old, other_new) in pairwise(steps):
        yield 2.2, f"{old}, {other_old} = {new}, {other_new}"


def _additions(words: Vocabulary, slot: Slot) -> Iterator[Idea]:
    """Marks the head on a grid, or adds it to the body."""
    scope = words.program.scope(slot.owner)
    cells = words.cells_near(slot.neighbour)[:3]
    for rank, (row, column, _) in enumerate(cells):
        for grid in words.grids:
            for value in words.values(grid):
                yield 2.6 + rank * 0.8, f"{grid}[{row}][{column}] = {value}"
    members = [(0.0, member) for member, where in words.members if where is scope]
    for rank, (row, column, _) in enumerate(cells):
        members += [(0.4 + rank, f"({row}, {column})"), (0.4 + rank, f"[{row}, {column}]")]
    for queue, methods in words.queues.items():
        used = unique(method for method in methods if method in ADDING and method != "insert")
        cost = 2 if len([method for method in methods if method in ADDING]) < 2 else 2.6
        cost += 0 if set(methods) & set(TAKING) or not used else 1.5
        for method in unique([*used, "append", "appendleft"]):
            extra = 0 if method in (used or ["append"]) else 1.2
            for more, member in members:
                yield cost + extra + more, f"{queue}.{method}({member})"


def _read_values(program: Program, words: Vocabulary, slot: Slot) -> Iterator[Idea]:
    """Stores a pair that the line above has read."""
    above = slot.block[0]
    if not (slot.is_last and isinstance(above, ast.Assign) and words.reads_input(above)):
        return
    if len(names := names_in(above.targets[0])) != 2:
        return
    first, second = names
    if any(first in names_in(each) for each in slot.block[1:]):
        return
    for grid in words.grids:
        for value in words.values(grid):
            yield 1.5, f"{grid}[{first}][{second}] = {value}"
            yield 1.5, f"{grid}[{first} - 1][{second} - 1] = {value}"
    for name in unique([*words.queues, *sorted(words.containers)]):
        yield 2, f"{name}[int({first})] = {second}"
        for pair in (f"int({first}), {second}", f"{first} - 1, {second} - 1"):
            yield from ((2, f"{name}.append({each})") for each in (f"({pair})", f"[{pair}]"))


def _endings(program: Program, words: Vocabulary, slot: Slot) -> Iterator[Idea]:
    if isinstance(slot.owner, ast.If) and slot.is_last:
        yield from ((2.2, "break"), (3, "return"), (3.2, "exit()"), (3.5, "continue"))
    is_bare = isinstance(slot.neighbour, (*_JUMPS, ast.Pass))
    if is_bare or (
        slot.is_last and not _is_loop(slot.owner) and not isinstance(slot.owner, ast.If)
    ):
        for name in unique(program.text(node.target) for node in program.all(ast.AugAssign)):
            for answer in (name, f"{name} + 1"):
                yield from ((3, f"print({answer})"), (3, f"return {answer}"))


def _copies(program: Program, scope: ast.AST) -> Iterator[Idea]:
    """What one branch does and another may have forgotten."""
    for node in program.all(ast.stmt):
        is_simple = not hasattr(node, "body") and node.lineno == node.end_lineno
        in_branch = isinstance(program.parents[node], ast.If)
        if is_simple and in_branch and program.scope(node) is scope:
            yield 2.8, program.text(node)


def _anywhere(program: Program, words: Vocabulary) -> Iterator[Edit]:
    scopes = dict.fromkeys(program.scope(slot.owner) for slot in program.slots)
    general = {
        scope: [*_removals(words), *_updates(program, words, scope), *_copies(program, scope)]
        for scope in scopes
    }
    for slot in program.slots:
        if slot.is_last and isinstance(slot.neighbour, (*_JUMPS, ast.Pass)):
            continue
        ideas = [*_endings(program, words, slot), *_read_values(program, words, slot)]
        around = (slot.owner, *program.ancestors(slot.owner))
        repeats = any(_is_loop(each) or isinstance(each, ast.FunctionDef) for each in around)
        if repeats and not words.reads_input(slot.block[0]):
            ideas += [*general[program.scope(slot.owner)], *_additions(words, slot)]
        elif repeats and not words.reads_input(slot.neighbour) and len(slot.block) > 3:
            ideas += [(cost + 1, line) for cost, line in general[program.scope(slot.owner)]]
        # Most statements work as well at an end of their block as in its middle.
        factor = 1 if slot.is_last else 1.3 if slot.index == 0 else 1.6
        if isinstance(slot.neighbour, ast.Pass):
            factor = 0.5
        elif isinstance(slot.neighbour, _JUMPS):
            factor = 1 if isinstance(slot.neighbour, ast.Continue) else 1.4
        present = {program.text(each) for each in slot.block}
        for cost, line in ideas:
            if line not in present:
                yield from program.insert(cost * factor, slot, line)
