"""The rules of the game: each second runs advance, collide, feed and turn, in that order."""

from collections import deque

from webviz.engine.case import START, Case, Cell, Heading, Side

WALL = "wall"
BODY = "body"

STEP: dict[Heading, Cell] = {"E": (0, 1), "S": (1, 0), "W": (0, -1), "N": (-1, 0)}
TURNED: dict[Side, dict[Heading, Heading]] = {
    "D": {"E": "S", "S": "W", "W": "N", "N": "E"},
    "L": {"E": "N", "N": "W", "W": "S", "S": "E"},
}


class Game:
    """What a solution holds while it plays. The snake starts one cell long, facing east."""

    def __init__(self, case: Case) -> None:
        self.size = case.size
        self.apples = set(case.apples)
        self.turns = dict(case.turns)
        self.second = 0
        self.head = START
        self.heading: Heading = "E"
        self.body = deque([START])  # head first
        self.occupied = {START}  # the same cells, for a quick look-up


def advance(game: Game) -> None:
    """The head enters the next cell."""
    row, column = game.head
    down, right = STEP[game.heading]
    game.head = (row + down, column + right)


def collide(game: Game) -> str | None:
    """A wall or the body ends the game. The tail has not moved yet, so its cell counts."""
    row, column = game.head
    if not (1 <= row <= game.size and 1 <= column <= game.size):
        return WALL
    if game.head in game.occupied:
        return BODY
    return None


def feed(game: Game) -> None:
    """On an apple, the apple goes and the tail stays. Otherwise the tail's cell is freed."""
    if game.head in game.apples:
        game.apples.remove(game.head)
    else:
        game.occupied.discard(game.body.pop())
    game.body.appendleft(game.head)
    game.occupied.add(game.head)


def turn(game: Game) -> None:
    """A turn whose X is this second is made now, after the move."""
    if game.second in game.turns:
        game.heading = TURNED[game.turns[game.second]][game.heading]
