"""An edit is a few replaced spans of text, so everything else stays as the learner wrote it."""

from collections.abc import Iterable
from typing import NamedTuple

from webviz.program.patch import Patch


class Edit(NamedTuple):
    cost: float  # about 1 for an everyday slip, 5 and up for a long shot
    near: tuple[int, ...]  # the lines whose running it changes
    patches: tuple[Patch, ...]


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
