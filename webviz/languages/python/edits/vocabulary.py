"""The program's own names for its grids, queues and cells, from which new code is made."""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from webviz.languages.python.edits.program import Program, integer

ADDING = ("append", "appendleft", "add", "put", "insert")
TAKING = ("pop", "popleft", "get")
_AXES = (("x", "y"), ("r", "c"), ("i", "j"), ("row", "col"), ("X", "Y"), ("R", "C"), ("a", "b"))
_READS = re.compile(r"\b(input|readline|stdin)\b")


class Pair(NamedTuple):
    first: str
    second: str
    scope: ast.AST


def unique(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def names_in(node: ast.AST) -> list[str]:
    return unique(each.id for each in ast.walk(node) if isinstance(each, ast.Name))


def grid_cell(node: ast.AST) -> tuple[ast.expr, ast.expr, ast.expr] | None:
    """The three parts of `grid[row][column]`."""
    match node:
        case ast.Subscript(value=ast.Subscript(value=grid, slice=row), slice=column):
            if all(names_in(each) and not isinstance(each, ast.Slice) for each in (row, column)):
                return grid, row, column
    return None


class Vocabulary:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.bound: dict[ast.AST, list[str]] = defaultdict(list)  # by scope
        self.containers: set[str] = set()
        self.related: set[tuple[str, str]] = set()  # (nx, x) after `nx = x + dx[d]`
        self.grids: dict[str, list[str]] = defaultdict(list)  # the values that each holds
        self.cells: list[Pair] = []  # the indices of a grid, and the pairs that are looked up
        self.queues: dict[str, list[str]] = defaultdict(list)  # the methods called on each
        self.members: list[tuple[str, ast.AST]] = []  # what is added or looked up, and its scope
        self.sizes: list[str] = []
        for node in program.nodes:
            self._learn_names(node)
            self._learn_grids(node)
            self._learn_queues(node)
        self.seen_in: dict[str, set[str]] = defaultdict(set)  # the names found in each setting
        for each in program.all(ast.Name):
            self.seen_in[self.setting(each)].add(each.id)
        self.names = unique(name.id for name in program.all(ast.Name))
        known = {name for names in self.bound.values() for name in names} | set(dir(builtins))
        for node in ast.walk(program.tree):
            if isinstance(node, ast.alias | ast.FunctionDef | ast.ClassDef):
                known.add(getattr(node, "asname", None) or node.name)
        self.undefined = [name for name in self.names if name not in {*known, "exit", "quit"}]

    def _learn_names(self, node: ast.AST) -> None:
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                self.bound[self.program.scope(node)].append(name)
            case ast.Subscript(value=ast.Name(id=name)) | ast.Attribute(value=ast.Name(id=name)):
                self.containers.add(name)
            case ast.Assign(targets=[target], value=value):
                for name in names_in(target):
                    for other in names_in(value):
                        self.related |= {(name, other), (other, name)}
                if isinstance(target, ast.Name) and self.reads_input(value) and not self.sizes:
                    self.sizes += [target.id] if isinstance(value, ast.Call) else []

    def _learn_grids(self, node: ast.AST) -> None:
        if not (parts := grid_cell(node)):
            return
        grid, row, column = map(self.program.text, parts)
        self._learn_cell(Pair(row, column, self.program.scope(node)))
        values = self.grids[grid]
        match self.program.parents[node]:
            case ast.Assign(value=held) | ast.Compare(comparators=[held]):
                if held is not node and not isinstance(held, ast.List | ast.Tuple):
                    values[:] = unique([*values, self.program.text(held)])

    def _learn_cell(self, cell: Pair) -> None:
        if cell not in self.cells:
            self.cells.append(cell)

    def _learn_queues(self, node: ast.AST) -> None:
        text = self.program.text
        member: ast.expr | None
        match node:
            case ast.Call(func=ast.Attribute(value=queue, attr=method), args=arguments):
                member = None
                if method in (*ADDING, *TAKING, "remove"):
                    self.queues[text(queue)].append(method)
                    member = arguments[-1] if arguments and method not in TAKING else None
            case ast.Compare(left=member, ops=[ast.In() | ast.NotIn()], comparators=[queue]):
                self.queues[text(queue)].append("in")
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                if re.match(r"(collections\.)?(deque|set)\(|\[\]$|\[[\[(]\d, ?\d.\]$", text(value)):
                    self.queues[name].append("new")
                member = None
            case _:
                member = None
        if member and names_in(member):
            self.members.append((text(member), self.program.scope(node)))
            if isinstance(member, ast.Tuple | ast.List) and len(member.elts) == 2:
                first, second = map(text, member.elts)
                self._learn_cell(Pair(first, second, self.program.scope(node)))

    def reads_input(self, node: ast.AST) -> bool:
        return isinstance(node, ast.expr | ast.stmt) and any(
            _READS.match(getattr(each, "id", None) or getattr(each, "attr", ""))
            and isinstance(self.program.parents.get(each), ast.Call)
            for each in ast.walk(node)
        )

    def setting(self, name: ast.Name) -> str:
        """The expression round a name, without the name or its numbers: `? == 0`."""
        program, parent = self.program, self.program.parents[name]
        if not isinstance(parent, ast.Compare | ast.Subscript | ast.BinOp | ast.Call | ast.Tuple):
            return name.id
        before = program.source[program.start(parent) : program.start(name)]
        after = program.source[program.end(name) : program.end(parent)]
        return re.sub(r"\d+", "0", f"{before}?{after}").replace(" ", "")

    def visible(self, node: ast.AST) -> list[str]:
        scopes = (node, *self.program.ancestors(node))
        return unique(name for scope in scopes for name in self.bound.get(scope, ()))

    def values(self, grid: str) -> list[str]:
        """What the grid is seen to hold, and then what it may hold unseen."""
        seen = self.grids[grid]
        if "True" in seen or "False" in seen:
            return unique([*seen, "False", "True"])
        blanks = [
            self.program.text(each)
            for node in self.program.all(ast.Assign)
            if self.program.text(node.targets[0]) == grid
            for each in ast.walk(node.value)
            if isinstance(each, ast.Constant) and integer(each) is None
        ]
        unused = next(str(number) for number in range(1, 99) if str(number) not in seen)
        return unique([*seen, *(blanks or ["0"]), "True" if "False" in blanks else unused])

    def other_axis(self, name: str) -> list[str]:
        """`ny` for `nx`, `col` for `row`: those of them that the program has."""
        swaps = (
            name[: match.start()] + new + name[match.end() :]
            for axes in _AXES
            for old, new in (axes, axes[::-1])
            for match in re.finditer(old, name)
        )
        return [swap for swap in swaps if swap in self.names]

    def cells_near(self, node: ast.AST) -> list[Pair]:
        """The cells of this scope; first those that the statements round the node mention."""
        program = self.program
        scope = program.scope(node)
        places = {
            cell: [match.start() for match in re.finditer(_as_pattern(cell), program.source)]
            for cell in self.cells
            if cell.scope is scope
        }
        here = program.start(node) if isinstance(node, ast.stmt | ast.expr) else 0
        return sorted(places, key=lambda cell: min(abs(at - here) for at in [*places[cell], 10**6]))


def _as_pattern(cell: Pair) -> str:
    return rf"[\[(]\s*{re.escape(cell.first)}[\]\[, ]+{re.escape(cell.second)}"
