"""What an empty workspace offers: a file that reads the input, and a wrong program to try."""

from pathlib import Path

from webviz.engine.messages import N_, Translate

_TODO = N_("Play the game here: one round of a loop for each second.")


def starters(translate: Translate) -> dict[str, str]:
    files = Path(__file__).with_name("starters").iterdir()
    texts = {path.stem: path.read_text(encoding="utf-8") for path in files}
    return {name: text.replace("{todo}", translate(_TODO)) for name, text in texts.items()}
