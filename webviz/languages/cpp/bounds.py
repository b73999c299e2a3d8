"""Indexes outside an array. C++ often survives them, so they are notices and never a verdict."""

import re
from collections.abc import Iterable
from contextlib import closing

from webviz.engine.case import Case
from webviz.engine.messages import N_
from webviz.program.notices import Notice, notice
from webviz.program.outcome import Runner

_FINDING = re.compile(
    r"^(?![/\\]).*?:([0-9]+):[0-9]+: runtime error: index (-?[0-9]+) out of bounds for type '(.*)'",
    re.MULTILINE,
)
_MISUSE = re.compile(r"libc\+\+ Hardening assertion .* failed: (.*)")  # in the browser
_TRAPPED = re.compile(r"\(signal [45]\)|exit status 3221225501")  # an illegal instruction
_MOST = 3
_MISUSED = N_(
    "A container is used outside its elements ({what}) on the input {case}. That may crash on "
    "the judge, even where it does not here."
)
_SOMEWHERE = N_(
    "An index seems to be outside its array on the input {case}. C++ does not say what happens "
    "then, so the judge’s result may differ."
)
_TEMPLATE = N_(
    "Index {index} is outside the array ({array}) on the input {case}. C++ does not say what "
    "happens then, so the judge’s result may differ."
)


def bounds_notices(run_checked: Runner, cases: Iterable[Case]) -> list[Notice]:
    """Each line that does it, with the first case in which it does."""
    found: dict[int, Notice] = {}
    with closing(run_checked(cases)) as results:
        for case, outcome in results:
            for line, index, array in _FINDING.findall(outcome.error):
                said = notice("out_of_bounds", _TEMPLATE, int(line), case, index=index, array=array)
                found.setdefault(int(line), said)
            if misuse := _MISUSE.search(outcome.error):
                found.setdefault(0, notice("out_of_bounds", _MISUSED, None, case, what=misuse[1]))
            elif outcome.status == "crashed" and _TRAPPED.search(outcome.error):
                found.setdefault(0, notice("out_of_bounds", _SOMEWHERE, None, case))
            if outcome.status in ("timeout", "flooded") or len(found) >= _MOST:
                break
    return list(found.values())[:_MOST]
