"""The settings, read from the environment."""

import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

from platformdirs import user_data_path

from webviz.engine.messages import N_, UserError

DEFAULT_PORT = 3190

_PACKAGE = Path(__file__).parent
# A wheel carries static/ and templates/ inside the package; a checkout has them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parent


@dataclass(frozen=True)
class Settings:
    database_url: str
    public_url: str | None = None
    save_limit: str = "600/hour"
    proxies: int = 0
    pyodide_dir: Path | None = None
    node_modules: Path = ASSETS / "node_modules"
    limit_storage_url: str = "memory://"


def bad_setting(name: str, example: str) -> UserError:
    template = N_("The setting {name} cannot be read. It should look like {example}")
    return UserError("bad_setting", template, name=name, example=example)


def read_settings() -> Settings:
    public_url = os.environ.get("WEBVIZ_PUBLIC_URL", "").strip().rstrip("/")
    if public_url and urlsplit(public_url).scheme not in ("http", "https"):
        raise bad_setting("WEBVIZ_PUBLIC_URL", "https://snake.example.org")
    proxies = os.environ.get("WEBVIZ_PROXIES") or "0"
    if not proxies.isdecimal():
        raise bad_setting("WEBVIZ_PROXIES", "1")
    default_database = user_data_path("snake-webviz", appauthor=False) / "webviz.sqlite3"
    default_url = "sqlite:///" + quote(default_database.as_posix(), safe="/:")
    pyodide_dir, node_modules = map(os.environ.get, ("WEBVIZ_PYODIDE_DIR", "WEBVIZ_NODE_MODULES"))
    return Settings(
        database_url=os.environ.get("WEBVIZ_DATABASE_URL") or default_url,
        public_url=public_url or None,
        save_limit=os.environ.get("WEBVIZ_SAVE_LIMIT") or Settings.save_limit,
        proxies=int(proxies),
        pyodide_dir=Path(pyodide_dir).absolute() if pyodide_dir else None,
        node_modules=Path(node_modules or Settings.node_modules).absolute(),
        limit_storage_url=os.environ.get("WEBVIZ_LIMIT_STORAGE_URL") or Settings.limit_storage_url,
    )
