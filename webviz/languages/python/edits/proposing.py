"""Every edit of a program, the likeliest first."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from webviz.analysis.repair.edit import Edit
from webviz.languages.python.edits.conditions import condition_edits
from webviz.languages.python.edits.expressions import expression_edits
from webviz.languages.python.edits.insertions import insertion_edits
from webviz.languages.python.edits.program import Program
from webviz.languages.python.edits.statements import statement_edits
from webviz.languages.python.edits.vocabulary import Vocabulary
from webviz.program.patch import Patch

_EVERYDAY = 2.3


def propose(program: Program, weights: Mapping[int, float]) -> list[Edit]:
    """`weights` scales the cost of editing each line: the lower, the more it is suspected."""
    words = Vocabulary(program)
    edits = [
        *expression_edits(program, words),
        *condition_edits(program, words),
        *insertion_edits(program, words),
        *statement_edits(program),
    ]
    weighed = [
        edit._replace(cost=edit.cost * min(weights.get(line, 1) for line in edit.near))
        for edit in edits
    ]
    ranked = sorted([*weighed, *_repeated(program, edits)], key=lambda edit: edit.cost)
    distinct: dict[tuple[Patch, ...], Edit] = {}
    for edit in ranked:
        distinct.setdefault(edit.patches, edit)
    return list(distinct.values())


def _repeated(program: Program, edits: list[Edit]) -> Iterator[Edit]:
    """The same edit in each copy of a line, since a slip is pasted along with its code."""
    copies: dict[tuple[str, int, str], dict[int, Edit]] = defaultdict(dict)
    for edit in edits:
        if edit.cost <= _EVERYDAY and len(edit.patches) == 1:
            [(start, end, text)], [line, *_] = edit.patches, edit.near
            code = program.source[program.line_start(line) : program.line_start(line + 1)]
            column = start - program.line_start(line) - (len(code) - len(code.lstrip()))
            # A new line is matched by what it does, whichever cell each copy does it to.
            is_new_line = start == end and text[-1] in "\r\n"
            shape = text.split("[")[0].split("(")[0].strip() + text.rpartition("=")[2] * (
                "=" in text
            )
            key = (
                ("", round(edit.cost * 10), shape) if is_new_line else (code.strip(), column, text)
            )
            copies[key].setdefault(line, edit)
    for same in copies.values():
        if 1 < len(same) <= 4:
            patches = tuple(edit.patches[0] for edit in same.values())
            yield Edit(1.5 + max(edit.cost for edit in same.values()), tuple(same), patches)
