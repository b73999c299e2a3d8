"""This very program as a wheel, so that a learner can install the command from any site."""

import tomllib
from base64 import urlsafe_b64encode
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from webviz.settings import ASSETS

NAME = "snake_webviz-0-py3-none-any"
_INFO = "snake_webviz-0.dist-info"


def _files() -> dict[str, bytes]:
    settings = tomllib.loads((ASSETS / "pyproject.toml").read_text(encoding="utf-8"))
    project, extras = settings["project"], settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    roots = {"webviz": Path(__file__).parent.parent}
    roots |= {inside: ASSETS / name for name, inside in extras["force-include"].items()}
    files = {
        Path(inside, path.relative_to(root)).as_posix(): path.read_bytes()
        for inside, root in roots.items()
        for path in (root, *sorted(root.rglob("*")))
        if path.is_file() and "__pycache__" not in path.parts
    }
    described = {
        "METADATA": [
            *("Metadata-Version: 2.1", f"Name: {project['name']}", "Version: 0"),
            f"Requires-Python: {project['requires-python']}",
            *(f"Requires-Dist: {each}" for each in project["dependencies"]),
        ],
        "WHEEL": ["Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"],
        "entry_points.txt": ["[console_scripts]", *map(" = ".join, project["scripts"].items())],
    }
    return files | {
        f"{_INFO}/{name}": "\n".join([*lines, ""]).encode() for name, lines in described.items()
    }


@cache
def wheel() -> bytes:
    files, buffer = _files(), BytesIO()
    record = "".join(
        f"{name},sha256={urlsafe_b64encode(sha256(data).digest()).decode().rstrip('=')},{len(data)}\n"
        for name, data in files.items()
    )
    files[f"{_INFO}/RECORD"] = f"{record}{_INFO}/RECORD,,\n".encode()
    with ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return buffer.getvalue()


@cache
def wheel_path() -> str:
    """It changes with the content, since uv keeps for ever what it once got from an address."""
    return f"/check/wheel/{sha256(wheel()).hexdigest()[:12]}/{NAME}.whl"
