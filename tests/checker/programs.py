"""Right solutions written as learners write them, and the slips that make them wrong."""

import contextlib
import io
import sys
from pathlib import Path

_FOLDER = Path(__file__).with_name("solutions")
PYTHON, CPP, JAVA, C = (
    (_FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    for name in ("grid.py", "grid.cpp", "list.java", "arrays.c")
)


def edited(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new, 1)
    return source


PYTHON_SLIPS = {
    "start-not-marked": ("board[0][0] = 1\n", ""),
    "apple-not-removed": ("apple[r][c] = False", "pass"),
    "tail-moves-first": (
        "    if board[r][c]:",
        "    if not apple[r][c]:\n        tr, tc = snake.popleft()\n        board[tr][tc] = 0\n"
        "    if board[r][c]:",
        "    else:\n        tr, tc = snake.popleft()\n        board[tr][tc] = 0\n",
        "",
    ),
    "no-body-check": ("    if board[r][c]:\n        break\n", ""),
    "row-column-swapped": ("r, c = map", "c, r = map"),
    "apples-off-by-one": ("apple[r - 1][c - 1]", "apple[r][c]"),
    "tail-never-freed": ("        board[tr][tc] = 0\n", ""),
    "stops-after-last-turn": ("while True", "while turns"),
    "times-as-durations": ("(int(when), ", "(int(when) + (turns[-1][0] if turns else 0), "),
    "turn-before-move": ("    rotate(time)\n", "", "time += 1\n", "time += 1\n    rotate(time)\n"),
    "turn-one-late": ("rotate(time)", "rotate(time - 1)"),
    "left-right-swapped": ('== "D"', '== "L"'),
    "wall-too-far": ("r >= n or c >= n", "r > n or c > n"),
    "wall-too-near": ("r >= n or c >= n", "r >= n - 1 or c >= n - 1"),
    "last-second-not-counted": (
        "    time += 1\n",
        "",
        "    rotate(t",
        "    time += 1\n    rotate(t",
    ),
}
_FREE_THE_TAIL = "        tr, tc = snake.popleft()\n        board[tr][tc] = 0\n"
_TAIL_CELL = ("snake = deque([(0, 0)])", "snake = deque([(0, 0)]); tr = tc = 0")
# Kept apart, as not all of these have a queue for a log to print.
MORE_PYTHON_SLIPS = {
    "never-grows": ("    else:\n        tr", "    if True:\n        tr"),
    "dummy-turn-too-early": (
        "while True",
        "turns += [(100, 'X')] * (turns[-1][0] < 100)\nwhile turns",
    ),
    "turn-skipped-on-apple": ("apple[r][c] = False", "apple[r][c] = False; continue"),
    "tail-follows-heading": (
        *_TAIL_CELL,
        "[[0] * n for _ in range(n)]",
        "[[0] * (3 * n) for _ in range(3 * n)]",
        "    snake.append((r, c))\n",
        "",
        "    board[r][c] = 1\n",
        "",
        _FREE_THE_TAIL,
        "        board[tr][tc] = 0\n        tr, tc = tr + dr[d], tc + dc[d]\n    board[r][c] = 1\n",
    ),
    "tail-from-neighbours": (
        *_TAIL_CELL,
        _FREE_THE_TAIL,
        "        board[tr][tc] = 0\n"
        "        for y, x in zip(dr, dc):\n"
        "            if 0 <= tr + y < n and 0 <= tc + x < n and board[tr + y][tc + x]:\n"
        "                tr, tc = tr + y, tc + x\n"
        "                break\n",
    ),
}
CPP_SLIPS = {
    "start-not-marked": ("    board[1][1] = 2;\n", ""),
    "apple-not-removed": ("        board[y][x] = 2;\n", "", "pop();\n", "pop();\nboard[y][x] = 2;"),
    "negative-modulo": ("(dir + 3) % 4", "(dir - 1) % 4"),
    "wall-too-far": ("y > n || x > n", "y > n + 1 || x > n + 1"),
}
JAVA_SLIPS = {
    "negative-modulo": ("(dir + 3) % 4", "(dir - 1) % 4"),
    "apple-not-removed": ("사과[r][c] = false;", "{}"),
}


def wrong_python(mistake_id):
    return edited(PYTHON, *(PYTHON_SLIPS | MORE_PYTHON_SLIPS)[mistake_id])


AFTER_THE_MOVE = "the end of the loop"
BEFORE_THE_MOVE = "    time += 1\n"


def log_of(source, text, statement, anchor=AFTER_THE_MOVE):
    """What a learner's program really prints with that statement added."""
    if anchor == AFTER_THE_MOVE:
        return output_of(edited(source, "\nprint(time)", f"\n    {statement}\nprint(time)"), text)
    return output_of(edited(source, anchor, f"{anchor}    {statement}\n"), text)


def output_of(source, text):
    output, stdin = io.StringIO(), sys.stdin
    sys.stdin = io.StringIO(text)
    try:
        with contextlib.redirect_stdout(output):
            exec(source, {})
    finally:
        sys.stdin = stdin
    return output.getvalue()
