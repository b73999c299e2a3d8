"""The sentence for each finding. Codes are stored with replays, so none is ever removed."""

from webviz.engine.messages import N_, Translate
from webviz.replay.program.wording import READINGS, ROLES, SYMPTOMS
from webviz.replay.value import Finding

PARTINGS = {
    "head": N_("The head should be on {right}; yours is on {yours}."),
    "length": N_("The length should be {right}; yours is {yours}."),
    "cells": N_("The body should cover {right}; yours covers {yours} instead."),
    "goes_on_past_wall": N_("The game ends here, at the wall; yours goes on."),
    "goes_on_past_body": N_("The game ends here, on the snake’s own body; yours goes on."),
    "ends_wall": N_("The game goes on; yours ends here, taking a free cell for a wall."),
    "ends_body": N_("The game goes on; yours ends here, taking a free cell for its body."),
    "ends_astray": N_("The head should go to {right}; yours goes to {yours}, and ends there."),
    "ends_stopped": N_("The game goes on; yours ends here."),
    "ends_undefined": N_("Yours reads outside an array here, so it could print anything."),
    "ends_crashed": N_("Yours crashes here."),
    "ends_endless": N_("Yours never gets past this second."),
    "printed": N_("Both games end here. The answer is {right}; yours prints {yours}."),
}
FINDINGS = PARTINGS | READINGS | SYMPTOMS | {f"line_{role}": text for role, text in ROLES.items()}


def sentence(finding: Finding, translate: Translate, origin: int = 1) -> str:
    """`origin` is the number of the first row and column."""
    values = {
        name: str(tuple(at - 1 + origin for at in value)) if isinstance(value, tuple) else value
        for name, value in finding.values.items()
    }
    return translate(FINDINGS[finding.code]).format_map(values)
