"""Making any learner's Java file fit for javac, whatever its name and encoding."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r'''(?P<inert>//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')'''
    r"|(?P<foreign>[^\x00-\x7f\s])",
    re.DOTALL,
)
_STRUCTURE = re.compile(
    r"(?P<modifiers>(?:\b(?:public|final|abstract)\s+)*)"
    r"(?<![.\w])(?:class|enum|interface|record)\s+(?P<name>[\w$]+)"
    r"|(?P<main>\bvoid\s+main\s*\()|[{}]"
)
_PACKAGE = re.compile(r"^\s*package\s+([\w$.]+)\s*;", re.MULTILINE)
_SPELLED = re.compile(r"_U([0-9a-f]{6})")


class JavaSource(NamedTuple):
    text: str
    file_name: str
    main_class: str | None


def prepare_java(source: str) -> JavaSource:
    """Korean names are spelled in ASCII, so neither the locale nor CP949 bytes can break them."""
    text = _TOKEN.sub(lambda found: found["inert"] or f"_U{ord(found[0]):06x}", source)
    code = _TOKEN.sub(" ", text)
    public, main, declared = "Main", None, None
    enclosing: list[str | None] = []
    for found in _STRUCTURE.finditer(code):
        if found["name"]:
            declared = found["name"]
            if "public" in found["modifiers"] and not enclosing:
                public = declared
        elif found["main"]:
            if not main or enclosing == [public]:
                main = "$".join(filter(None, enclosing))
        elif found[0] == "{":
            enclosing.append(declared)
            declared = None
        elif enclosing:
            enclosing.pop()
    package = _PACKAGE.search(code)
    return JavaSource(text, f"{public}.java", f"{package[1]}.{main}" if package and main else main)


def restore_names(message: str) -> str:
    return _SPELLED.sub(lambda found: chr(min(int(found[1], 16), 0x10FFFF)), message)
