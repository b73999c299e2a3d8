"""What a player is given: a game with its ghost and notes, or the opening of a quiz."""

from webviz.debugger.diagnosis import mistaken_game_json
from webviz.engine.history import simulate
from webviz.engine.serializing import game_json, opening_json
from webviz.library.drafts import Draft
from webviz.web.language import translate


def whole_showing(draft: Draft) -> dict[str, object]:
    truth = simulate(draft.case)
    return {
        "game": game_json(truth, translate),
        "ghost": draft.mistake and mistaken_game_json(truth, draft.mistake, translate),
        "notes": [note._asdict() for note in draft.notes],
    }


def first_showing(draft: Draft) -> dict[str, object]:
    if draft.quiz:
        return {"game": opening_json(draft.case), "ghost": None, "notes": []}
    return whole_showing(draft)
