"""Python, run by the interpreter that runs the command."""

import json
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from webviz.engine.case import Case
from webviz.engine.messages import UserError
from webviz.languages.python import PYTHON
from webviz.languages.python.notices import python_notices
from webviz.languages.python.source import (
    TOO_DEEP,
    TooDeepError,
    compile_python,
    masked_python,
    prepare_python,
)
from webviz.languages.python.syntax import parse_python
from webviz.program.building import CompileError, Executable
from webviz.program.native import NativeToolchain, run_once
from webviz.program.notices import odd_space_causes
from webviz.program.syntax import Node
from webviz.program.toolchain import Fix, Progress

_FIX_SECONDS = 90


class NativePython(NativeToolchain):
    language = PYTHON
    can_fix = True

    def build(self, source: str, folder: Path) -> Executable:
        text, name = prepare_python(source), self.path.name
        try:
            compile_python(text, name)
        except TooDeepError:
            raise UserError("compile_error", TOO_DEEP) from None
        except SyntaxError as error:
            said = "".join(traceback.format_exception_only(error))
            raise CompileError(name, said, odd_space_causes(masked_python(source))) from None
        copy = folder / "solution.py"
        copy.write_text(text, encoding="utf-8")
        return Executable(
            (sys.executable, "-I", "-X", "utf8", str(copy)),
            tidy_error=lambda message: message.replace(str(copy), name),
            notices=python_notices(source),
        )

    def build_traced(self, folder: Path) -> Executable:
        (folder / "solution.py").write_text(self.source, encoding="utf-8")
        return Executable((*_module_command("tracer"), str(folder)))

    def parse(self) -> Node:
        return parse_python(self.source)

    def find_fix(self, failing: Case, blamed: Sequence[int], progress: Progress) -> Fix | None:
        job = self.new_folder() / "fix.json"
        job.write_text(json.dumps({"source": self.source, "lines": blamed}), encoding="ascii")
        search = Executable((*_module_command("fixing"), str(job)), seconds=_FIX_SECONDS)
        if run_once(search, failing).status != "finished":
            return None
        fix: Fix | None = json.loads(job.read_bytes()).get("fix")
        return fix


def _module_command(name: str) -> tuple[str, ...]:
    """Runs a module of this package, from this very installation."""
    home, module = str(Path(__file__).parents[3]), f"{__package__}.{name}"
    start = f"import runpy, sys; sys.path.insert(0, {home!r}); "
    start += f"runpy.run_module({module!r}, None, '__main__')"
    return sys.executable, "-I", "-X", "utf8", "-c", start
