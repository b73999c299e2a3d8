"""Python."""

import re
import sys
import traceback
from pathlib import Path

from webviz.checker.languages.language import (
    Language,
    Program,
    compile_error,
)

_CODING_LINE = re.compile(r"\A((?:.*\n)?[ \t]*#.*?)coding(?=[:=])")


def _build_python(path: Path, source: str, folder: Path) -> Program:
    # Each stray byte becomes a letter of its own, so that CP949 names stay legal and distinct.
    text = source.translate({0xDC00 + byte: 0x100 + byte for byte in range(0x80, 0x100)})
    text = _CODING_LINE.sub(r"\1", text)  # the copy is UTF-8, whatever the original declared
    try:
        compile(text, path.name, "exec")
    except SyntaxError as error:
        raise compile_error(path.name, "".join(traceback.format_exception_only(error))) from None
    copy = folder / "solution.py"
    copy.write_text(text, encoding="utf-8")
    return Program(
        (sys.executable, "-I", "-X", "utf8", str(copy)),
        tidy_error=lambda message: message.replace(str(copy), path.name),
    )


# Its % is never negative.
PYTHON = Language((".py",), _build_python, impossible_mistakes=frozenset({"negative-modulo"}))
