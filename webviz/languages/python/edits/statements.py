"""Edits of whole statements: deleting, moving, indenting, and one keyword for another."""

import ast
from collections.abc import Iterator

from webviz.analysis.repair.edit import Edit
from webviz.languages.python.edits.program import Program, Slot
from webviz.program.patch import Patch

_KEYWORDS: dict[str, dict[str, float]] = {
    "break": {"continue": 2},
    "continue": {"break": 1.2},
    "elif": {"if": 2.5},
    "if": {"elif": 3, "while": 6},
    "while": {"if": 5},
}


def statement_edits(program: Program) -> Iterator[Edit]:
    for node in program.all(ast.stmt):
        start = program.start(node)
        for keyword, others in _KEYWORDS.items():
            if program.source.startswith(keyword, start) and not hasattr(node, "value"):
                for other, cost in others.items():
                    yield program.edit(cost, node, Patch(start, start + len(keyword), other))
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Global | ast.Pass):
            continue
        if home := program.slot_before(node):
            yield program.edit(4 if hasattr(node, "body") else 2.6, node, _removal(program, home))
            yield from _moves(program, home)


def _removal(program: Program, home: Slot) -> Patch:
    own = program.own_lines(home.neighbour)
    if own and len(home.block) > 1:
        return own._replace(text="")
    return program.patch(home.neighbour, "pass")


def _moves(program: Program, home: Slot) -> Iterator[Edit]:
    node = home.neighbour
    own, lines = program.own_lines(node), program.unindented(node)
    if not own:
        return
    removal, scope = _removal(program, home), program.scope(node)
    around = list(program.ancestors(node))
    is_setup = not any(isinstance(each, ast.While | ast.For | ast.FunctionDef) for each in around)
    for slot in program.slots:
        owners = [slot.owner, *program.ancestors(slot.owner)]
        if node in owners or program.scope(slot.owner) is not scope:
            continue
        patch = program.fill(slot, lines)
        if not patch or own.start < patch.start < own.end:
            continue
        low, high = sorted((patch.start, own.start))
        between = program.source[own.end if low == own.start else low : high]
        if slot.block is home.block:
            cost = 1.6 + 0.4 * min(abs(slot.index - home.index - 0.5), 6) + 2.5 * is_setup
        elif not between.strip():
            cost = 1.8  # only its indentation changes
            indented = program.new_lines(own.start, program.indent(slot.neighbour) or "", lines)
            if len(home.block) > 1 and patch.start == patch.end:
                text = indented.text if own.text[-1] in "\r\n" else indented.text.rstrip("\r\n")
                near = (node.lineno, slot.neighbour.lineno)
                yield Edit(cost, near, (own._replace(text=text),))
                continue
        elif slot.owner in around or home.owner in owners:
            cost = 4 + min(between.count("\n"), 30) / 6 + 3 * is_setup
        else:
            continue
        cost += 2 * (len(home.block) == 1)  # it would leave a `pass` behind
        if slot.block is not home.block or slot.index - home.index not in (0, 1):
            yield Edit(cost, (node.lineno, slot.neighbour.lineno), (removal, patch))
