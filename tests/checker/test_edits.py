"""Each kind of edit undoes a slip that no other does, so none can be dropped unnoticed."""

import pytest

from tests.checker.programs import PYTHON, edited
from webviz.languages.python.fixing import PythonEditor
from webviz.program.patch import apply

GUARDED = edited(PYTHON, "    rotate(time)", "    if turns:\n        turns.pop()")
TWO_LINES = edited(
    PYTHON, "    r, c = r + dr[d], c + dc[d]", "    r = r + dr[d]\n    c = c + dc[d]"
)
SLIPS = {
    "operator": (PYTHON, "r >= n", "r > n"),
    "negation": (PYTHON, "if apple[r][c]", "if not apple[r][c]"),
    "constant": (PYTHON, '"D"', '"R"'),
    "off by one": (PYTHON, "print(time)", "print(time + 1)"),
    "wrapping": (PYTHON, "else (d - 1) % 4", "else d - 1"),
    "swap": (PYTHON, "[tr][tc]", "[tc][tr]"),
    "call": (PYTHON, "snake.popleft()", "snake.pop()"),
    "type": (PYTHON, "int(when)", "when"),
    "shared rows": (PYTHON, "[[0] * n for _ in range(n)]", "[[0] * n] * n"),
    "name": (PYTHON, "c + dc[d]", "r + dc[d]"),
    "exchanged names": (PYTHON, "r + dr[d], c + dc[d]", "r + dr[c], d + dc[d]"),
    "size": (
        edited(PYTHON, "[0] * n for _ in range(n)", "[0] * 101 for _ in range(101)"),
        "101 for _ in range(101",
        "50 for _ in range(50",
    ),
    "sides": (PYTHON + "print('L', 'D')\n", '"D" else', '"L" else', "'L', 'D'", "'D', 'L'"),
    "guard": (PYTHON, "if turns and ", "if "),
    "guarded statement": (GUARDED, "    if turns:\n        turns.pop()", "    turns.pop()"),
    "wall": (PYTHON, "r < 0 or ", ""),
    "body": (
        edited(PYTHON, ":\n        break\n    if board[r][c]:", " or (r, c) in snake:"),
        " or (r, c) in snake",
        "",
    ),
    "start": (
        edited(PYTHON, "board[0][0] = 1\n", "", "\napple", "\nboard[0][0] = 1\napple"),
        "board[0][0] = 1\n",
        "",
    ),
    "eaten apple": (
        edited(PYTHON, "        apple[r][c] = False", "        apple[r][c] = False\n        d = d"),
        "        apple[r][c] = False\n",
        "",
    ),
    "tail": (PYTHON, "        board[tr][tc] = 0\n", ""),
    "other axis": (TWO_LINES, "    c = c + dc[d]\n", ""),
    "definition": (
        edited(PYTHON, "d = time = 0", "d = 0", "while True", "time = 0\nwhile True"),
        "time = 0\n",
        "",
    ),
    "global": (PYTHON, "    global d\n", ""),
    "update": (edited(PYTHON, "d = time = 0", "d = 0\ntime = 0"), "    time += 1\n", ""),
    "addition": (PYTHON, "    snake.append((r, c))\n", ""),
    "removal": (
        edited(
            PYTHON,
            "turns.popleft()[1]",
            "turns[0][1]",
            "- 1) % 4\n",
            "- 1) % 4\n        turns.popleft()\n",
        ),
        "        turns.popleft()\n",
        "",
    ),
    "read value": (PYTHON, "    turns.append((int(when), side))\n", ""),
    "ending": (
        edited(PYTHON, "    if board[r][c]:\n", "    if board[r][c]:\n        d = d\n"),
        "d = d\n        break\n",
        "d = d\n",
    ),
    "copy": (
        edited(
            PYTHON,
            "    rotate(time)\n",
            "",
            "False\n    else:",
            "False\n        rotate(time)\n    else:",
            "[tc] = 0\n",
            "[tc] = 0\n        rotate(time)\n",
        ),
        "[tc] = 0\n        rotate(time)\n",
        "[tc] = 0\n",
    ),
    "keyword": (PYTHON, "[c]:\n        break", "[c]:\n        continue"),
    "extra statement": (PYTHON, "    rotate(time)\n", "    rotate(time)\n    time += 1\n"),
    "moved statement": (
        PYTHON,
        "    rotate(time)\n",
        "",
        "time += 1\n",
        "time += 1\n    rotate(time)\n",
    ),
}


@pytest.mark.parametrize("kind", SLIPS)
def test_the_slip_is_undone_by_some_edit(kind):
    right, *slip = SLIPS[kind]
    wrong = edited(right, *slip)
    texts = {
        "".join(apply(wrong, edit.patches).split()) for edit in PythonEditor().edits(wrong, {})
    }
    assert "".join(right.split()) in texts
