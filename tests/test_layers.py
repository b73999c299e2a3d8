import ast
import re
import sys
from graphlib import TopologicalSorter

import pytest

from harness.server import ROOT
from webviz.web.assets import reachable, resolve, source_of


def imports_of(folder):
    for path in (ROOT / "webviz" / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


PURE = ("engine", "replay", "mistakes", "cases", "checker")  # each may import those before it
LIBRARIES = {
    "checker": ("psutil", "pygments", "charset_normalizer", "tree_sitter"),
    "pictures": ("PIL",),
    "library": ("sqlalchemy", "alembic", "psycopg", "msgspec", "webviz.settings"),
    "solutions": ("pygments", "webviz.program.colours"),
    "translations": ("babel",),
}


@pytest.mark.parametrize("folder", [*PURE, "pictures", "library", "solutions", "translations"])
def test_imports_point_one_way(folder):
    below = PURE[: PURE.index(folder)] if folder in PURE else PURE[:3]
    allowed = (*(f"webviz.{name}" for name in (*below, folder)), *LIBRARIES.get(folder, ()))
    outside = {
        name for name in imports_of(folder) if name.split(".")[0] not in sys.stdlib_module_names
    }
    assert {name for name in outside if not name.startswith(allowed)} == set()


def test_javascript_imports_point_one_way_and_never_in_a_circle():
    layers = ["lib", "player", "tools", "pages"]
    static, graph = ROOT / "static", {}
    for path in static.rglob("*.js"):
        module = path.relative_to(static).as_posix()
        named = re.findall(r'(?:from |import |import\()"(\.[^"]+)"', source_of(module))
        for imported in (resolve(module, name) for name in named):
            assert (static / imported).is_file()
            ranks = [layers.index(name.partition("/")[0]) for name in (imported, module)]
            assert ranks[0] <= ranks[1], (module, imported)
        graph[module] = reachable(module)[1:]
    TopologicalSorter(graph).prepare()
