"""The npm packages that the checker's worker loads: from a local folder, or else from a CDN."""

import json
from dataclasses import dataclass
from pathlib import Path

from webviz.settings import ASSETS
from webviz.web.context import settings

_PINNED: dict[str, str] = json.loads((ASSETS / "package.json").read_bytes())["dependencies"]


@dataclass(frozen=True)
class Runtime:
    name: str
    package: str
    cdn: str = "https://cdn.jsdelivr.net/npm/{package}@{version}/"

    @property
    def folder(self) -> Path:
        chosen = settings()
        own_folder = chosen.pyodide_dir if self.package == "pyodide" else None
        return own_folder or chosen.node_modules / self.package

    @property
    def local_version(self) -> str | None:
        if (manifest := self.folder / "package.json").is_file():
            return str(json.loads(manifest.read_bytes())["version"])
        return _PINNED[self.package] if any(self.folder.glob("*js")) else None

    @property
    def url(self) -> str:
        if version := self.local_version:
            return f"/check/runtime/{self.name}/{version}/"
        return self.cdn.format(package=self.package, version=_PINNED[self.package])


RUNTIMES = {
    each.name: each
    for each in (
        Runtime("pyodide", "pyodide", "https://cdn.jsdelivr.net/pyodide/v{version}/full/"),
        Runtime("clang", "@yowasp/clang"),
        Runtime("wasi", "@bjorn3/browser_wasi_shim"),
        Runtime("tree-sitter", "web-tree-sitter"),
        Runtime("cpp-grammar", "tree-sitter-cpp"),
    )
}
