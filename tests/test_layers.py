import ast
import sys

import pytest

from harness.server import ROOT


def imports_of(folder):
    for path in (ROOT / "webviz" / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [
        ("engine", ()),
        ("debugger", ("webviz.debugger",)),
        ("pictures", ("webviz.pictures", "PIL")),
        (
            "library",
            ("webviz.library", "webviz.debugger", "webviz.settings", "sqlalchemy", "alembic"),
        ),
    ],
)
def test_imports_point_one_way(folder, allowed):
    outside = {
        name for name in imports_of(folder) if name.split(".")[0] not in sys.stdlib_module_names
    }
    assert {name for name in outside if not name.startswith(("webviz.engine", *allowed))} == set()
