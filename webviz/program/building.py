"""Reading a source file and running a compiler on it, on this machine."""

import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from webviz.engine.messages import N_, Translate, UserError
from webviz.program.notices import Notice
from webviz.program.outcome import TIME_LIMIT

_MAX_SOURCE_BYTES = 1024 * 1024
_BUILD_SECONDS = 120


@dataclass(frozen=True)
class Executable:
    command: tuple[str, ...]
    limits_own_memory: bool = False
    tidy_error: Callable[[str], str] = str
    notices: tuple[Notice, ...] = ()  # what building it showed
    seconds: float = TIME_LIMIT
    host_command: tuple[str, ...] = ()  # starts a JVM that can run it many times


def read_source(path: Path) -> str:
    if path.stat().st_size > _MAX_SOURCE_BYTES:
        raise UserError("too_large", N_("{name} is larger than 1 MB."), name=path.name)
    data = path.read_bytes()
    if b"\0" in data:
        raise UserError(
            "not_text", N_("{name} is not plain text. Save it as UTF-8."), name=path.name
        )
    return _decoded(data).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes  # the browser's worker has none, and reads no file

    # Code is not prose, so no reading is refused for looking untidy.
    readings = from_bytes(data, cp_isolation=["utf_8", "cp949"], threshold=float("inf"))
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    return data.decode(errors="replace") if best is None else str(best)


class CompileError(UserError):
    def __init__(self, name: str, output: str, causes: Sequence[Notice] = ()) -> None:
        self.output, self._causes = output.encode(errors="replace").decode().strip(), causes
        shown = "\n".join(self.output.splitlines()[:30])
        template = N_("Compile error in {name}:\n{output}")
        super().__init__("compile_error", template, name=name, output=shown)

    def text(self, translate: Translate = str) -> str:
        causes = (each.message.text(translate) for each in self._causes)
        return "\n\n".join([super().text(translate), *causes])


def find_tool(name: str, example: str) -> str:
    if found := shutil.which(name):
        return found
    template = N_("The compiler is missing: {name} was not found on PATH. Install {example}.")
    raise UserError("no_compiler", template, name=name, example=example)


def run_compiler(path: Path, command: list[str], tidy: Callable[[str], str] = str) -> str:
    """Returns its warnings."""
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_BUILD_SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise CompileError(path.name, str(error)) from None
    said = tidy((done.stderr + done.stdout).decode(errors="replace"))
    if done.returncode:
        raise CompileError(path.name, said)
    return said
