import sys
from random import Random

import pytest

from webviz.analysis.repair import search
from webviz.analysis.repair.exams import fresh_exams
from webviz.analysis.repair.search import find_fix
from webviz.cases.generating import varied_case
from webviz.cases.shrinking import weight
from webviz.cases.suite import suite
from webviz.engine.case import is_official
from webviz.engine.history import simulate
from webviz.languages.python.fixing import PythonEditor

RIGHT = """\
from collections import deque
n = int(input())
board = [[0] * n for _ in range(n)]
board[0][0] = 1
for _ in range(int(input())):
    r, c = map(int, input().split())
    board[r - 1][c - 1] = 2  # 사과
turns = deque()
for _ in range(int(input())):
    when, side = input().split()
    turns.append((int(when), side))
dx, dy = [0, 1, 0, -1], [1, 0, -1, 0]
snake = deque([(0, 0)])
x = y = d = time = 0
while True:
    time += 1
    x, y = x + dx[d], y + dy[d]
    if x < 0 or y < 0 or x >= n or y >= n or board[x][y] == 1:  # 벽, 몸
        break
    if board[x][y] != 2:
        tx, ty = snake.popleft()
        board[tx][ty] = 0
    board[x][y] = 1
    snake.append((x, y))
    if turns and turns[0][0] == time:
        d = (d + (1 if turns[0][1] == '오른쪽' or turns[0][1] == 'D' else -1)) % 4
        turns.popleft()
print(time)
"""


EDITOR = PythonEditor()


def first_failure(source, cases):
    run = EDITOR.load(source)
    return next((c for c in cases if run(c.text(), 50_000).printed != simulate(c).answer), None)


def repair(source, blamed=(), progress=lambda done, total: None):
    return find_fix(
        source, first_failure(source, sorted(suite(), key=weight)), blamed, EDITOR, progress
    )


def broken(*replacements):
    source = RIGHT
    for old, new in replacements:
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("x >= n", "x > n", [18]),
        ("or y >= n", "and y >= n", [18]),
        ("snake.popleft()", "snake.pop()", [21]),
        ("[tx][ty]", "[ty][tx]", [22]),
        ("else -1", "else 1", [26]),
        ("int(when)", "when", [11]),
        ("turns and ", "", [25]),
        ("break", "continue", [19]),
        ("board[0][0] = 1\n", "", [3]),
        ("        board[tx][ty] = 0\n", "", [21]),
        ("        turns.popleft()\n", "", [26]),
        ("    board[x][y] = 1\n", "        board[x][y] = 1\n", [23]),
    ],
)
def test_a_slip_is_undone_as_the_learner_would_write_it(old, new, lines):
    fix = repair(broken((old, new)), lines)
    assert fix["lines"] == lines
    assert fix["source"] == RIGHT


def test_a_missing_body_check_is_written_in_the_programs_names():
    fix = repair(broken((" or board[x][y] == 1", "")))
    assert fix["source"] in (RIGHT, broken(("board[x][y] == 1", "(x, y) in snake")))


@pytest.mark.slow
def test_two_faults_are_fixed_together_and_counted_in_the_original(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 3_000_000)
    fix = repair(broken(("board[0][0] = 1\n", ""), ("x >= n", "x > n")))
    assert (fix["source"], fix["lines"]) == (RIGHT, [3, 17])


def test_tabs_line_ends_and_a_byte_order_mark_are_kept_despite_wrong_blame():
    def dressed(source):
        return "\ufeff" + source.replace("    ", "\t").replace("\n", "\r\n").rstrip()

    source = broken(("        board[tx][ty] = 0\n", ""))
    fix = find_fix(
        dressed(source),
        first_failure(source, sorted(suite(), key=weight)),
        [2, 99],
        EDITOR,
        lambda *_: None,
    )
    assert fix["source"] == dressed(RIGHT)


def test_a_fix_holds_on_cases_that_the_search_never_saw():
    random = Random(7)
    fix = repair(broken(("    board[x][y] = 1\n", "")))
    assert first_failure(fix["source"], [varied_case(random) for _ in range(200)]) is None


def test_fresh_cases_are_official_and_new():
    cases = {exam.case for exam in fresh_exams()}
    assert all(map(is_official, cases))
    assert len(cases - set(suite())) > 900


@pytest.mark.parametrize("source", ["", "print(9)", "while True:\n    pass", "def (", RIGHT])
def test_finding_none_is_an_answer(source):
    assert find_fix(source, suite()[1], [], EDITOR, lambda *_: None) is None


def test_progress_rises_within_its_total_and_can_stop_the_search(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 300_000)
    hopeless, reports = broken(("print(time)", "print(hash((time, 1)))")), []
    assert repair(hopeless, progress=lambda *report: reports.append(report)) is None
    assert len(reports) > 10
    assert reports == sorted(reports)
    assert all(done <= total for done, total in reports)
    with pytest.raises(ZeroDivisionError):
        repair(hopeless, progress=lambda *_: 1 / 0)


def test_a_candidate_leaves_the_recursion_limit_alone():
    before = sys.getrecursionlimit()
    source = "import sys\nsys.setrecursionlimit(54321)\nprint(1)"
    find_fix(source, suite()[0], [], EDITOR, lambda *_: None)
    assert sys.getrecursionlimit() == before


@pytest.mark.parametrize(
    "source",
    [
        "while True:\n    try:\n        while True: pass\n    except: pass",
        "def f():\n    try: f()\n    except: f()\nf()",
        "f = lambda n: n and f(n - 1) + f(n - 1)\nf(99)",
        "a = [1]\nfor x in a: a.append(x)",
        "a = [0] * 10**12",
        "a = [0]\na *= 10**12",
        "a = [0 for _ in range(10**12)]",
        "a = [1]\nwhile True: a += a",
        "a = [1]\nwhile True: a.extend(a)",
        "a = 'x'\nwhile True: a = a + a",
        "a = 3\nwhile True: a = a * a",
        "a = 9 ** 9 ** 9",
        "from itertools import cycle\n5 in cycle([1])",
        "import time\nwhile True: time.sleep(60)",
        "from queue import Queue\nwhile True:\n    try: Queue().get()\n    except Exception: pass",
    ],
)
def test_a_candidate_stops_itself(source):
    assert EDITOR.load(source)("", 5_000)[:2] == (None, 5_000)
