"""An edit is a few replaced spans of text, so everything else stays as the learner wrote it."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import NamedTuple, Protocol

from webviz.program.patch import Patch


class Edit(NamedTuple):
    cost: float  # about 1 for an everyday slip, 5 and up for a long shot
    near: tuple[int, ...]  # the lines whose running it changes
    patches: tuple[Patch, ...]


class Trial(NamedTuple):
    printed: int | None  # None if it crashed, or used up its steps
    steps: int
    lines: Set[int]  # those that ran, if that was asked for


Candidate = Callable[[str, int], Trial]  # runs an input, for at most that many steps


class Editor(Protocol):
    def edits(self, source: str, weights: Mapping[int, float]) -> list[Edit]:
        """The likeliest first. `weights` scales the cost of editing each line."""

    def load(self, source: str, with_lines: bool = False) -> Candidate | None:
        """None if the text does not compile."""


def offset_before(patches: Iterable[Patch], offset: int) -> int:
    """Where a character of the patched text was before; for a new one, where it was put."""
    for start, end, text in sorted(patches):
        if offset < start:
            break
        if offset < start + len(text):
            is_new_line = start == end and text.endswith(("\n", "\r"))
            return max(0, start - is_new_line)
        offset += end - start - len(text)
    return offset
