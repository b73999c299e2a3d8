"""Every sentence about one wrong game, each with whether it is true."""

from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.accuracy.game_claims import confirm_game, first_misdrawn
from benchmarks.accuracy.line_claims import confirm_lines
from benchmarks.accuracy.mistake_kinds import KINDS
from benchmarks.accuracy.probing import Probed
from benchmarks.accuracy.running import Subject
from webviz.replay.value import Finding, Replay
from webviz.replay.wording import CLUES, sentence


class Sentence(NamedTuple):
    code: str
    text: str
    is_true: bool | None  # None if it could not be checked


def judged(finding: Finding, is_true: bool | None) -> Sentence:
    return Sentence(finding.code, sentence(finding, str), is_true)


def confirm(replay: Replay, subject: Subject, game: Probed | None) -> Iterator[Sentence]:
    blame, notes = (replay.listing.blame, replay.listing.notes) if replay.listing else ([], [])
    clues = [finding for finding in blame if finding.code in CLUES]
    yield from map(judged, clues, confirm_lines(clues, subject))
    for finding in filter(None, (replay.parting, *(each for each in blame if each not in clues))):
        yield judged(finding, confirm_game(finding, replay, game) if game else None)
    # The other notes say what the checker did, not what the program did.
    yield from (judged(note, None) for note in notes if note.code.startswith("grid_"))
    if replay.found:
        second = first_misdrawn(replay, game) if game else None
        text = f"The snake as drawn{'' if second is None else f' at second {second}'}."
        yield Sentence("drawn", text, second is None if game else None)
    if replay.mistake:
        is_labelled = not subject.program.kinds.isdisjoint(KINDS[replay.mistake])
        yield Sentence("mistake", f"The mistake is {replay.mistake}.", is_labelled)
