"""The nine rules in words, and how far a program has got through them."""

from typing import Literal, TypedDict

from webviz.cases.ladder import Rule
from webviz.engine.messages import N_, Translate

# Each rule's title, and what a program must do to pass it.
WORDS = {
    Rule.STRAIGHT: (
        N_("Going straight"),
        N_(
            "Read the input, move right one cell a second, "
            "and print the second at which the head leaves the board."
        ),
    ),
    Rule.TURN: (N_("One turn"), N_("After the move of second X, turn left for L and right for D.")),
    Rule.TURNS: (
        N_("Several turns"),
        N_(
            "Make each turn at its X, counted from the start of the game, "
            "and stop at any of the four walls."
        ),
    ),
    Rule.LAST_TURN: (
        N_("After the last turn"),
        N_("When the turns have run out, go straight on until the head hits something."),
    ),
    Rule.APPLES: (
        N_("Apples"),
        N_("Eat an apple on any cell, and keep moving and turning as before."),
    ),
    Rule.BODY: (
        N_("The body"),
        N_("Grow by one cell on each apple, and stop when the head runs into the body."),
    ),
    Rule.TAIL: (
        N_("The tail"),
        N_(
            "The tail’s cell counts as body until the head has moved, the starting cell too. "
            "After that it is free."
        ),
    ),
    Rule.APPLE_ONCE: (
        N_("Each apple once"),
        N_("An eaten apple is gone when the head comes back to its cell."),
    ),
    Rule.LIMITS: (
        N_("Long games"),
        N_(
            "N can be 100 and X can be 10,000. "
            "A game can last more than N × N seconds, and even 10,000."
        ),
    ),
}


class RuleJson(TypedDict):
    id: str
    status: Literal["passed", "failed", "waiting"]
    title: str


def rules_json(failed: Rule | None, translate: Translate) -> list[RuleJson]:
    reached = failed.place if failed else len(Rule)
    return [
        RuleJson(
            id=rule.value,
            status="passed" if place < reached else "failed" if place == reached else "waiting",
            title=translate(WORDS[rule][0]),
        )
        for place, rule in enumerate(Rule)
    ]


def what_comes_next(failed: Rule, translate: Translate) -> str:
    template = N_("{passed} of {count} rules pass. Next: {task}")
    task = translate(WORDS[failed][1])
    return translate(template).format(passed=failed.place, count=len(Rule), task=task)
