"""The order of an input (N, K, apples, L, turns) and what each value may be."""

from itertools import takewhile

from webviz.engine import case as limits
from webviz.engine.case import START, Case, Cell, Side, Turn, on_board
from webviz.engine.layout import apple_count_error, check_apple_lines, is_one_item_a_line
from webviz.engine.messages import N_, InputError, Message, excerpt
from webviz.engine.tokens import Token

_SIDES: dict[str, Side] = {"L": "L", "D": "D"}


class Reader:
    """Reads tokens in order as a program would, wherever the line breaks fall."""

    def __init__(self, tokens: list[Token]) -> None:
        self._all = tokens
        self._places = [i for i, token in enumerate(tokens) if token.kind in ("number", "word")]
        self._data = [tokens[place] for place in self._places]
        self._position = 0
        self._warnings: dict[str, Message] = {}

    def read_case(self) -> Case:
        if not self._data:
            raise InputError(
                "empty", N_("There is no input here. It starts with the board size N, such as 6.")
            )
        size = self._count("N", 1, limits.MAX_SIZE, official=(2, limits.OFFICIAL_SIZE))
        apples = self._apples(size.value)
        turns = self._turns()
        return Case(size.value, apples, turns, warnings=tuple(self._warnings.values()))

    def rest(self) -> list[Token]:
        """What follows the case, labels included."""
        return self._all[self._places[self._position - 1] + 1 :]

    def _warn(self, code: str, template: str, line: int, **values: int | str) -> None:
        # Once for each kind: 10,000 late turns are one fact.
        self._warnings.setdefault(code, Message(code, template, line, values))

    def _count(self, name: str, low: int, high: int, official: tuple[int, int]) -> Token:
        if self._position == len(self._data):
            raise InputError(
                "cut_short",
                N_("The input ends here, but {name} should follow."),
                self._data[-1].line,
                name=name,
            )
        token = self._data[self._position]
        self._position += 1
        if token.kind != "number" or not low <= token.value <= high:
            raise InputError(
                "bad_count",
                N_("Found “{found}”, but {name} must be a whole number from {low} to {high:,}."),
                token.line,
                found=excerpt(token.text),
                name=name,
                low=low,
                high=high,
            )
        if not official[0] <= token.value <= official[1]:
            self._warn(
                f"unofficial_{name.lower()}",
                N_("{name} is {found}. The judge only gives {low} to {high}."),
                token.line,
                name=name,
                found=token.value,
                low=official[0],
                high=official[1],
            )
        return token

    def _apples(self, size: int) -> tuple[Cell, ...]:
        count = self._count("K", 0, limits.MAX_COUNT, official=(0, limits.OFFICIAL_COUNT))
        numbers = self._apple_numbers(count)
        self._position += len(numbers)
        apples: dict[Cell, None] = {}
        for row, column in zip(numbers[::2], numbers[1::2], strict=True):
            cell = (row.value, column.value)
            _check_apple(cell, size, row.line)
            if cell in apples:
                template = N_("The apple at {cell} is listed twice. It counts as one apple.")
                self._warn("repeated_apple", template, row.line, cell=str(cell))
            apples[cell] = None
        return tuple(apples)

    def _apple_numbers(self, count: Token) -> list[Token]:
        """The 2K numbers of the apples, once it is certain that L comes right after them."""
        following = self._data[self._position :]
        numbers = list(takewhile(lambda token: token.kind == "number", following))
        wanted = 2 * count.value
        after = following[len(numbers) : len(numbers) + 1]
        reaches_turn = bool(after) and after[0].text.isalpha()
        fits = reaches_turn and len(numbers) == wanted + 2
        if is_one_item_a_line(self._data):
            rows, columns = numbers[:wanted:2], numbers[1:wanted:2]
            if not fits or [row.line for row in rows] != [column.line for column in columns]:
                check_apple_lines(count, following)
        elif not fits and not (len(numbers) > wanted and numbers[wanted].value == 0):
            found = len(numbers) - (2 if reaches_turn else 0)
            if reaches_turn or found < wanted:
                raise apple_count_error(count, max(found, 0) / 2)
        return numbers[:wanted]

    def _turns(self) -> tuple[Turn, ...]:
        count = self._count("L", 0, limits.MAX_COUNT, official=(1, limits.OFFICIAL_COUNT))
        turns: list[Turn] = []
        while pair := self._next_turn(owed=len(turns) < count.value):
            second, side = pair
            _check_turn(second, side, turns[-1].second if turns else 0)
            if second.value > limits.OFFICIAL_TURN_SECOND:
                template = N_("X is {found}. The judge gives 10,000 at most.")
                self._warn("unofficial_x", template, second.line, found=second.value)
            turns.append(Turn(second.value, _SIDES[side.text.upper()]))
            self._position += 2
        if len(turns) != count.value:
            raise InputError(
                "turn_count",
                N_(
                    "L is {count}, but the number of turns that follow is {found}. They must agree."
                ),
                count.line,
                count=count.value,
                found=len(turns),
            )
        return tuple(turns)

    def _next_turn(self, owed: bool) -> tuple[Token, Token] | None:
        """The next two tokens if they are, or were meant to be, a turn."""
        pair = self._data[self._position : self._position + 2]
        if len(pair) == 2:
            first, second = pair
            lettered = len(second.text) == 1 and second.text.isascii() and second.text.isalpha()
            if (first.kind == "number" and lettered) or (owed and first.line == second.line):
                return first, second
        if owed and pair and pair[0].kind == "word":
            raise _bad_turn(pair[0].text, pair[0].line)
        return None


def _check_apple(cell: Cell, size: int, line: int) -> None:
    if not on_board(cell, size):
        raise InputError(
            "apple_off_board",
            N_("The apple at {cell} is off the board. Rows and columns count from 1 to {size}."),
            line,
            cell=str(cell),
            size=size,
        )
    if cell == START:
        raise InputError(
            "apple_on_start",
            N_("An apple cannot be on (1, 1): the snake starts there. Choose another cell."),
            line,
        )


def _bad_turn(found: str, line: int) -> InputError:
    return InputError(
        "bad_turn",
        N_("Found “{found}”, but a turn is a second and then a letter, such as “3 D”."),
        line,
        found=excerpt(found),
    )


def _check_turn(second: Token, side: Token, previous: int) -> None:
    if second.kind != "number":
        raise _bad_turn(f"{second.text} {side.text}", second.line)
    if side.text.upper() not in _SIDES:
        raise InputError(
            "bad_side",
            N_("Found “{found}”, but a turn is L for left or D for right."),
            side.line,
            found=excerpt(side.text),
        )
    if second.value < 1:
        raise InputError(
            "turn_too_early",
            N_("X is {found}, but it must be 1 or more: the first turn can come after second 1."),
            second.line,
            found=second.value,
        )
    if second.value <= previous:
        raise InputError(
            "turn_order",
            N_(
                "X is {found} after {previous}, but it must increase. "
                "X counts from the start of the game, not from the last turn."
            ),
            second.line,
            found=second.value,
            previous=previous,
        )
