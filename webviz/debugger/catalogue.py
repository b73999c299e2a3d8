"""The known mistakes, as they are explained to a learner."""

from dataclasses import dataclass

from webviz.debugger.models import MODELS, Model
from webviz.engine.case import Case
from webviz.engine.messages import N_, Translate, UserError, excerpt
from webviz.engine.reading import parse


@dataclass(frozen=True)
class Mistake:
    id: str
    title: str
    cause: str
    fix: str
    wrong_code: str
    right_code: str
    example: Case  # small, officially valid, and exposing

    @property
    def model(self) -> Model:
        return MODELS[self.id][0]

    def prints(self, case: Case) -> int | None:
        return self.model.prints(self.model.play(case))

    def as_json(self, translate: Translate) -> dict[str, str]:
        sentences = {"title": self.title, "cause": self.cause, "fix": self.fix}
        return {"id": self.id} | {name: translate(text) for name, text in sentences.items()}


MISTAKES = (
    Mistake(
        "start-not-marked",
        N_("The starting cell is not marked"),
        N_("The first cell is in the queue but not on the board, so the head can pass through it."),
        N_("Mark the top-left cell as body before the loop starts."),
        "snake = deque([(0, 0)])",
        "snake = deque([(0, 0)]); board[0][0] = BODY",
        parse("3/3/1 2/2 2/2 1/3/1 D/2 D/3 D"),
    ),
    Mistake(
        "apple-not-removed",
        N_("An eaten apple stays on the board"),
        N_("When the head comes back to that cell, the snake eats it again and grows too long."),
        N_("Remove the apple at the moment it is eaten."),
        "if apple[r][c]: grow = True",
        "if apple[r][c]: grow = True; apple[r][c] = False",
        parse("3/2/1 2/2 2/5/1 D/2 D/3 D/4 D/5 D"),
    ),
    Mistake(
        "negative-modulo",
        N_("A left turn makes the index negative"),
        N_(
            "In C++ and Java, (0 - 1) % 4 is -1. Turning left from east then reads outside the "
            "direction array."
        ),
        N_("Turn left by adding 3 instead of subtracting 1."),
        "dir = (dir - 1) % 4;",
        "dir = (dir + 3) % 4;",
        parse("4/0/3/1 D/2 L/3 L"),
    ),
    Mistake(
        "tail-moves-first",
        N_("The tail moves before the collision check"),
        N_(
            "The tail’s cell is freed too early, so a head that should hit the tail slips in "
            "behind it."
        ),
        N_("Check for a collision first, and only then free the tail."),
        "snake.pop(); dead = head in snake",
        "dead = head in snake; snake.pop()",
        parse("4/3/1 3/2 3/2 2/3/2 D/3 D/4 D"),
    ),
    Mistake(
        "no-body-check",
        N_("Only walls are checked"),
        N_("The snake passes through its own body and lives until it meets a wall."),
        N_("End the game on a body cell too."),
        "if outside(head): break",
        "if outside(head) or head in snake: break",
        parse("4/4/1 2/1 3/2 3/2 2/3/2 D/3 D/4 D"),
    ),
    Mistake(
        "row-column-swapped",
        N_("Rows and columns are swapped"),
        N_(
            "Apples are read as column, row, so they lie mirrored and the snake grows at the "
            "wrong times."
        ),
        N_("Read the row first and the column second."),
        "c, r = map(int, input().split())",
        "r, c = map(int, input().split())",
        parse("3/3/1 3/2 3/2 2/3/2 D/3 D/4 D"),
    ),
    Mistake(
        "apples-off-by-one",
        N_("Apples are one cell off"),
        N_(
            "The input counts from 1 and the board from 0, so every apple lies one cell down and "
            "right."
        ),
        N_("Subtract 1 from the row and the column of each apple."),
        "board[r][c] = APPLE",
        "board[r - 1][c - 1] = APPLE",
        parse("5/3/1 4/2 4/2 3/3/3 D/4 D/5 D"),
    ),
    Mistake(
        "tail-never-freed",
        N_("The tail’s cell is never freed"),
        N_("Every visited cell stays body, so the snake dies on crossing its old path."),
        N_("Clear the cell on the board when the tail leaves the queue."),
        "r, c = snake.pop()",
        "r, c = snake.pop(); board[r][c] = EMPTY",
        parse("3/0/5/1 D/2 D/3 D/4 D/7 D"),
    ),
    Mistake(
        "stops-after-last-turn",
        N_("The game stops when the turns run out"),
        N_("After the last turn the snake should go straight on until it hits something."),
        N_("Loop until a collision, not until the turns are used up."),
        "while turns:",
        "while True:",
        parse("4/0/1/2 D"),
    ),
    Mistake(
        "times-as-durations",
        N_("X is read as a duration"),
        N_("X is taken as the time since the last turn, so every turn after the first comes late."),
        N_("Compare X with the time since the start of the game."),
        "for _ in range(x): move()",
        "while time < x: move()",
        parse("5/0/2/2 D/4 L"),
    ),
    Mistake(
        "turn-before-move",
        N_("The turn comes before the move"),
        N_("The snake turns at the start of second X, one cell too early."),
        N_("Move first, and turn at the end of second X."),
        "time += 1; turn(time); move()",
        "time += 1; move(); turn(time)",
        parse("4/0/1/3 D"),
    ),
    Mistake(
        "turn-one-late",
        N_("The turn comes one second late"),
        N_("The turn is looked up before the clock goes on, so it is made after second X + 1."),
        N_("Add 1 to the time before comparing it with X."),
        "move(); turn(time); time += 1",
        "move(); time += 1; turn(time)",
        parse("4/0/1/2 D"),
    ),
    Mistake(
        "left-right-swapped",
        N_("Left and right are swapped"),
        N_("The snake turns the wrong way. Rows grow downwards, so right from east is south."),
        N_("With directions in the order east, south, west, north, D adds 1."),
        "d = (d + (1 if side == 'L' else 3)) % 4",
        "d = (d + (1 if side == 'D' else 3)) % 4",
        parse("4/0/1/1 D"),
    ),
    Mistake(
        "wall-too-far",
        N_("The far walls are one cell too far"),
        N_("The head is let one cell past the south and east walls."),
        N_("Counting from 0, the last cell is N - 1; counting from 1, it is N."),
        "if r > n or c > n: break  # from 0",
        "if r >= n or c >= n: break  # from 0",
        parse("3/0/2/1 D/4 L"),
    ),
    Mistake(
        "wall-too-near",
        N_("The far walls are one cell too near"),
        N_("The last row and the last column are treated as wall."),
        N_("Counting from 0, the last cell is N - 1; counting from 1, it is N."),
        "if r >= n or c >= n: break  # from 1",
        "if r > n or c > n: break  # from 1",
        parse("4/0/1/3 D"),
    ),
    Mistake(
        "last-second-not-counted",
        N_("The last second is not counted"),
        N_("The snake moves rightly, but the second of the collision is left out of the count."),
        N_("Count the second before checking for a collision."),
        "if dead: break\ntime += 1",
        "time += 1\nif dead: break",
        parse("3/0/1/1 D"),
    ),
)


def find_mistake(mistake_id: str) -> Mistake:
    for mistake in MISTAKES:
        if mistake.id == mistake_id:
            return mistake
    template = N_("“{found}” is not a known mistake. They are listed at /mistakes.")
    raise UserError("unknown_mistake", template, found=excerpt(mistake_id))
