"""Python."""

import sys
import traceback
from pathlib import Path

from pygments.lexers.python import PythonLexer

from webviz.checker.languages.language import CompileError, Language, Program
from webviz.checker.languages.python_notices import python_notices
from webviz.checker.languages.python_source import (
    TOO_DEEP,
    TooDeepError,
    compile_python,
    mark_python_prints,
    prepare_python,
)
from webviz.engine.messages import UserError


def _build_python(path: Path, source: str, folder: Path) -> Program:
    text = prepare_python(source)
    try:
        compile_python(text, path.name)
    except TooDeepError:
        raise UserError("compile_error", TOO_DEEP) from None
    except SyntaxError as error:
        raise CompileError(path.name, "".join(traceback.format_exception_only(error))) from None
    copy = folder / "solution.py"
    copy.write_text(text, encoding="utf-8")
    return Program(
        (sys.executable, "-I", "-X", "utf8", str(copy)),
        tidy_error=lambda message: message.replace(str(copy), path.name),
        notices=python_notices(source),
    )


def module_command(module: str) -> tuple[str, ...]:
    """Runs one of our own modules, from this very installation."""
    home = str(Path(__file__).parents[3])
    start = f"import runpy, sys; sys.path.insert(0, {home!r}); "
    start += f"runpy.run_module({module!r}, None, '__main__')"
    return sys.executable, "-I", "-X", "utf8", "-c", start


def _build_traced(_path: Path, source: str, folder: Path) -> Program:
    (folder / "solution.py").write_text(source, encoding="utf-8")
    return Program((*module_command("webviz.checker.tracing.python_tracer"), str(folder)))


PYTHON = Language(
    (".py",),
    _build_python,
    prepare_python,
    mark_python_prints,
    PythonLexer,
    build_traced=_build_traced,
    can_be_mended=True,
    impossible_mistakes=frozenset({"negative-modulo"}),  # its % is never negative
)
