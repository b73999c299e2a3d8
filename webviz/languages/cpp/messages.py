"""What GCC and Clang say, read for the usual causes."""

import re
from collections.abc import Iterator

from webviz.engine.messages import N_
from webviz.program.notices import MAY_LACK_RETURN, Notice, notice
from webviz.program.rewriting import line_at, masked

_NAME = r"[‘'](?:[^‘’'\n]*[ *&])?(\w+)(?:[ \[(][^‘’'\n]*)?[’']"
_CLASH = re.compile(
    rf"error: (?:reference to {_NAME} is ambiguous|{_NAME} redeclared as different kind"
    rf"|redefinition of {_NAME} as different kind)"
)
_FROM_A_HEADER = re.compile(r"^[^\n]*include[/\\][^\n]*: note: ", re.MULTILINE)
_NO_RETURN = re.compile(
    r"^(?![^\n]*include[/\\])[^\n]*?:([0-9]+):[0-9]+: warning: (?:no return statement"
    r"|non-void \w+ does not return a value(?! in all)|(control reaches end|non-void))",
    re.MULTILINE,
)
_WORTH_SHOWING = re.compile(r"\berror\b|undefined|required from here|requested here")


def clashing_names(output: str) -> list[str]:
    """The program's own globals that a standard header declares too."""
    names = ("".join(groups) for groups in _CLASH.findall(output))
    return list(dict.fromkeys(names)) if _FROM_A_HEADER.search(output) else []


def line_of_name(source: str, name: str) -> int | None:
    found = re.search(rf"(?<![\w.<]){name}\b", masked(source))
    return line_at(source, found.start()) if found else None


def causes(source: str, output: str) -> Iterator[Notice]:
    template = N_(
        "The global `{name}` clashes with a name in the standard library. Rename it, to "
        "`my_{name}` for one."
    )
    for name in clashing_names(output):
        yield notice("name_clash", template, line_of_name(source, name), name=name)


def return_notices(output: str) -> Iterator[Notice]:
    always = N_(
        "The function that ends here is not `void` and has no `return`. At -O2, as on the judge, "
        "that can crash or loop for ever."
    )
    sometimes = N_(
        "The function that ends here can reach its end with no `return`. At -O2, as on the "
        "judge, that can crash or loop for ever."
    )
    for line, on_some_paths in dict.fromkeys(_NO_RETURN.findall(output)):
        if on_some_paths:
            yield notice(MAY_LACK_RETURN, sometimes, int(line))
        else:
            yield notice("no_return", always, int(line))


def errors_only(output: str) -> str:
    """Each error with the lines that it quotes, and none of the notes on the library's insides."""
    kept, keeping = [], False
    for line in output.splitlines():
        if not line.startswith(" "):
            keeping = bool(_WORTH_SHOWING.search(line))
        if keeping and not line.lstrip().startswith("from "):
            kept.append(line)
    return "\n".join(kept) or output
