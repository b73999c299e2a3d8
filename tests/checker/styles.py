"""Right Python solutions that hold their snake in the ways that learners do."""

READ = """import sys
from collections import deque
words = iter(sys.stdin.read().split())
n = int(next(words))
apples = {(int(next(words)), int(next(words))) for _ in range(int(next(words)))}
turns = {int(next(words)): next(words) for _ in range(int(next(words)))}
steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
def turned(d, t):
    return (d + {"D": 1, "L": 3}.get(turns.get(t), 0)) % 4
"""

STYLES = {
    "a list of lists, head first, in a function": (
        "body",
        """def play():
    body, d, t = [[1, 1]], 0, 0
    while True:
        t += 1
        head = [body[0][0] + steps[d][0], body[0][1] + steps[d][1]]
        if (head in body or min(head) < 1
                or max(head) > n):
            return t
        body = [head] + (body if tuple(head) in apples else body[:-1])
        apples.discard(tuple(head))
        d = turned(d, t)
print(play())
""",
    ),
    "column first": (
        "q",
        """q, d, t = deque([(0, 0)]), 0, 0
while True:
    x, y = q[-1][0] + steps[d][1], q[-1][1] + steps[d][0]
    t += 1
    if not (0 <= x < n and 0 <= y < n) or (x, y) in q:
        break
    q.append((x, y))
    if (y + 1, x + 1) in apples: apples.remove((y + 1, x + 1))
    else: q.popleft()
    d = turned(d, t)
print(t)
""",
    ),
    "two parallel lists": (
        "rows, cols",
        """rows, cols, d, t = [1], [1], 0, 0
while True:
    t += 1
    r, c = rows[-1] + steps[d][0], cols[-1] + steps[d][1]
    if not (0 < r <= n and 0 < c <= n) or (r, c) in zip(rows, cols):
        break
    rows.append(r)
    cols.append(c)
    if (r, c) not in apples:
        del rows[0], cols[0]
    apples.discard((r, c))
    d = turned(d, t)
print(t)
""",
    ),
    "visiting times and a length": (
        "seen, length",
        """seen = [[-1] * 102 for _ in range(102)]
r = c = length = 1
seen[1][1] = d = t = 0
while True:
    t += 1
    r, c = r + steps[d][0], c + steps[d][1]
    if not (0 < r <= n and 0 < c <= n) or seen[r][c] >= t - length:
        break
    seen[r][c] = t
    length += (r, c) in apples
    apples.discard((r, c))
    d = turned(d, t)
print(t)
""",
    ),
    "visiting times, with row and column 0 unused": (
        "seen, length",
        """seen = [[0] * (n + 1)] + [[0] + [-1] * n for _ in range(n)]
r = c = length = 1
seen[1][1] = d = t = 0
while True:
    t += 1
    r, c = r + steps[d][0], c + steps[d][1]
    if not (0 < r <= n and 0 < c <= n) or seen[r][c] >= t - length:
        break
    seen[r][c] = t
    length += (r, c) in apples
    apples.discard((r, c))
    d = turned(d, t)
print(t)
""",
    ),
    "segments numbered from 0": (
        "order",
        """order = [[-1] * (n + 2) for _ in range(n + 2)]
r = c = tr = tc = 1
order[1][1] = d = t = 0
while True:
    t += 1
    r, c = r + steps[d][0], c + steps[d][1]
    if not (0 < r <= n and 0 < c <= n) or order[r][c] >= 0:
        break
    order[r][c] = t
    if (r, c) not in apples:
        following, order[tr][tc] = order[tr][tc] + 1, -1
        tr, tc = next((tr + a, tc + b) for a, b in steps if order[tr + a][tc + b] == following)
    apples.discard((r, c))
    d = turned(d, t)
print(t)
""",
    ),
    "directions and a tail cell": (
        "way",
        """way = [[-1] * (n + 1) for _ in range(n + 1)]
r = c = tr = tc = 1
way[1][1] = d = t = 0
while True:
    t += 1
    r, c = r + steps[d][0], c + steps[d][1]
    if not (0 < r <= n and 0 < c <= n) or way[r][c] >= 0:
        break
    d = way[r][c] = turned(d, t)
    if (r, c) not in apples:
        step, way[tr][tc] = steps[way[tr][tc]], -1
        tr, tc = tr + step[0], tc + step[1]
    apples.discard((r, c))
print(t)
""",
    ),
    "objects of its own": (
        "self.parts",
        """class Part:
    def __init__(self, row, col):
        self.row, self.col = row, col
class Snake:
    def __init__(self):
        self.parts, self.d, self.t = [Part(1, 1)], 0, 0
    def move(self):
        self.t += 1
        r, c = self.parts[-1].row + steps[self.d][0], self.parts[-1].col + steps[self.d][1]
        if not (0 < r <= n and 0 < c <= n) or any((p.row, p.col) == (r, c) for p in self.parts):
            return False
        self.parts = self.parts[(r, c) not in apples:] + [Part(r, c)]
        apples.discard((r, c))
        self.d = turned(self.d, self.t)
        return True
snake = Snake()
while snake.move():
    pass
print(snake.t)
""",
    ),
    "two loops": (
        "q",
        """q, d, t, alive = [(1, 1)], 0, 0, True
for when in turns:
    while alive and t < when:
        r, c = q[-1][0] + steps[d][0], q[-1][1] + steps[d][1]
        t += 1
        alive = 0 < r <= n and 0 < c <= n and (r, c) not in q
        q = q[(r, c) not in apples:] + [(r, c)]
        apples.discard((r, c))
    d = turned(d, t)
while alive:
    r, c = q[-1][0] + steps[d][0], q[-1][1] + steps[d][1]
    t += 1
    alive = 0 < r <= n and 0 < c <= n and (r, c) not in q
    q = q[(r, c) not in apples:] + [(r, c)]
    apples.discard((r, c))
print(t)
""",
    ),
}
