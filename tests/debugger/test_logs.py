import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.debugger.programs import (
    AFTER_THE_MOVE,
    BEFORE_THE_MOVE,
    PYTHON,
    log_of,
    wrong_python,
)
from tests.reference import SAMPLE_2, SAMPLE_3, as_text, cases, naive_game
from webviz import parse, simulate
from webviz.debugger.logs import compare_log
from webviz.engine.messages import UserError


def compare(text, log, **chosen):
    return compare_log(simulate(parse(text)), log, chosen)


BODY_PRINTS = [
    "print(time, snake)",
    "print(snake)",
    "print(time, '[' + ''.join(f'({a}, {b}) ' for a, b in snake) + ']')",  # our C++ print line
    "print(time, '초 뱀', [[a + 1, b + 1] for a, b in snake])",
    "print(f't={time} dir={d}', [(b, a) for a, b in reversed(snake)])",
    "print(time - 1, list(snake))",
    "print(list(snake), time)",
    "print(f'{time}:', *(f'({a},{b})' for a, b in snake))",
    "print(time, *(f'{a} {b}' for a, b in snake))",
    "print(time, 'ESWN'[d], snake)",
    "print('[' + ', '.join(f'Point[x={a},y={b}]' for a, b in snake) + ']')",
    "print('time', time); print('head', (r, c)); print(snake); print('-----'); print(turns)",
    "print(time, snake); [print(*row) for row in board]",
]
HEAD_PRINTS = [
    "print(time, '-', (r + 1, c + 1))",
    "print(time, r, c)",
    "print(c, r)",
    "print(f'time: {time} x: {c} y: {r} dir: {d}')",
]


@pytest.mark.parametrize("anchor", [AFTER_THE_MOVE, BEFORE_THE_MOVE], ids=["after", "before"])
@pytest.mark.parametrize("statement", BODY_PRINTS + HEAD_PRINTS)
def test_a_right_log_agrees_and_a_wrong_one_departs_where_it_should(statement, anchor):
    if "time - 1" in statement and anchor == BEFORE_THE_MOVE:
        statement = statement.replace("time - 1", "time")
    assert compare(SAMPLE_2, log_of(PYTHON, SAMPLE_2, statement, anchor))["kind"] == "agrees"
    wrong = compare(SAMPLE_3, log_of(wrong_python("tail-moves-first"), SAMPLE_3, statement, anchor))
    assert (wrong["kind"], wrong["diverges_at"]) == ("outlives", 13)
    early = log_of(wrong_python("turn-before-move"), SAMPLE_3, statement, anchor)
    assert compare(SAMPLE_3, early)["diverges_at"] == 8


def test_a_snake_that_never_grows_is_not_taken_for_heads():
    log = log_of(wrong_python("row-column-swapped"), SAMPLE_3, "print(time, snake)")
    found = compare(SAMPLE_3, log)
    assert (found["kind"], found["diverges_at"], found["line"]) == ("differs", 1, 1)
    assert found["snakes"][1] == [(1, 2)]


def test_a_log_that_ends_early():
    log = log_of(wrong_python("tail-never-freed"), SAMPLE_2, "print(time, snake)")
    found = compare(SAMPLE_2, log)
    assert (found["kind"], found["diverges_at"]) == ("stops", 13)


def test_the_user_can_change_the_reading():
    log = log_of(PYTHON, SAMPLE_2, "print(time, snake)")
    found = {"second": "first", "timing": "after", "origin": "0", "order": "row", "head": "last"}
    assert compare(SAMPLE_2, log)["reading"] == found
    assert compare(SAMPLE_2, log, **found | {"origin": "1"})["diverges_at"] == 1


@pytest.mark.parametrize(
    "statement",
    [
        "[print(row) for row in board]",
        "[print(*row) for row in board]",
        "print(board)",
        "print(time)",
        "print('hi')",
    ],
)
def test_board_dumps_and_the_like_are_unreadable(statement):
    with pytest.raises(UserError) as caught:
        compare(SAMPLE_2, log_of(PYTHON, SAMPLE_2, statement))
    assert caught.value.code == "unreadable_log"


@given(cases(), st.integers(0, 1), st.booleans(), st.booleans(), st.booleans(), st.integers(0, 1))
def test_a_true_log_agrees_in_any_convention(case, origin, flip, tail_first, numbered, start):
    frames = naive_game(*case)[0]
    assume(len(frames) > 2)
    log = ""
    for second, (body, _) in list(enumerate(frames))[start:]:
        cells = [(r - 1 + origin, c - 1 + origin)[:: -1 if flip else 1] for r, c in body]
        log += f"{second if numbered else ''} {cells[:: -1 if tail_first else 1]}\nok\n"
    assert compare(as_text(*case), log)["kind"] == "agrees"
