"""Each case belongs to one rule, and needs no later one."""

import pytest
from hypothesis import given

from tests.reference import as_text, cases, naive_game
from webviz import parse, simulate
from webviz.cases.ladder import Rule, rule_of
from webviz.cases.suite import cases_by_rule, suite
from webviz.engine.case import is_official
from webviz.engine.samples import SAMPLES
from webviz.mistakes.catalogue import MISTAKES

FIRST_FAILS = {
    "straight": "wall-too-far wall-too-near last-second-not-counted",
    "turn": "turn-before-move turn-one-late left-right-swapped",
    "turns": "times-as-durations",
    "last-turn": "stops-after-last-turn dummy-turn-too-early",
    "apples": "turn-skipped-on-apple",
    "body": "never-grows no-body-check row-column-swapped apples-off-by-one",
    "tail": "start-not-marked tail-moves-first tail-never-freed",
    "apple-once": "apple-not-removed",
}


@pytest.mark.parametrize(("rule", "ids"), FIRST_FAILS.items())
def test_a_mistake_first_fails_its_own_rule(rule, ids):
    for mistake in (each for each in MISTAKES if each.id in ids.split()):
        games = map(simulate, suite())
        first = next(game for game in games if mistake.prints(game.case) != game.answer)
        assert rule_of(first) == rule, mistake.id


def test_the_suite_is_official_in_order_and_holds_the_samples():
    assert all(map(is_official, suite()))
    assert {*SAMPLES} <= {*suite()}
    for rule, of_rule in cases_by_rule().items():
        games = [simulate(case) for case in of_rule]
        assert len(games) >= 5
        assert {rule_of(game) for game in games} == {rule}
        assert [game.answer for game in games] == sorted(game.answer for game in games)


def test_the_turns_rule_meets_every_wall_and_every_turn():
    games = [simulate(case) for case in cases_by_rule()[Rule.TURNS]]
    assert {game.headings[-1] for game in games} == {*"ESWN"}
    made = {game.headings[at - 1 : at + 1] for game in games for at, _ in game.case.turns[:-1]}
    assert made >= {"ES", "SW", "WN", "NE", "EN", "NW", "WS", "SE"}


@given(cases())
def test_a_case_needs_nothing_of_a_later_rule(case):
    frames, ending, _ = naive_game(*case)
    place = rule_of(simulate(parse(as_text(*case)))).place
    made = [second for second, _ in case[2] if second < len(frames)]
    assert place >= Rule.BODY.place or ending == "wall"
    assert place >= Rule.APPLES.place or len(frames[-1][0]) == 1
    assert place >= Rule.LAST_TURN.place or len(made) < len(case[2])
    assert place >= min(len(made), Rule.TURNS.place)
