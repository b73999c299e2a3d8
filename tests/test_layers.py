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


# Each may import those before it.
PURE = ("engine", "replay", "mistakes", "cases", "program", "analysis", "languages", "checker")
LIBRARIES = {
    "program": ("psutil", "pygments", "charset_normalizer", "tree_sitter"),
    "languages": ("pygments", "tree_sitter"),
    "checker": ("pygments",),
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


def test_the_analysis_names_no_language_and_no_language_imports_another():
    for path in (ROOT / "webviz/analysis").rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        assert not re.search(r"(?i)python|java|c\+\+|\bcpp", text), path
    for language in ("python", "cpp", "java"):
        others = {name for name in imports_of(f"languages/{language}") if ".languages." in name}
        assert {name.split(".")[2] for name in others} == {language}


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
