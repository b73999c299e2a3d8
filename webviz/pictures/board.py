"""One board at one second, drawn as the page draws it in its light look."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from PIL import Image, ImageDraw

from webviz.engine.case import Cell
from webviz.engine.rules import STEP
from webviz.pictures.layers import Layer
from webviz.pictures.scene import PALETTE, Scene, font
from webviz.replay.search import touch
from webviz.replay.value import Replay, Stay

_FEWEST_CELLS = 5  # a smaller board is not blown up to fill the picture
_MOST_BEYOND = 2  # cells shown past a wall
_DETAILED_CELL = 12  # pixels; smaller cells, and more than _MOST_SHAPES, are plain squares
_MOST_SHAPES = 150
_FORWARD = {str(heading): step for heading, step in STEP.items()}

Place = tuple[float, float]  # row and column, between cells too


class BoardPainter:
    """Draws seconds in rising order, keeping what does not change between them."""

    def __init__(self, scene: Scene, game: Replay, pixels: int) -> None:
        self._game, self._look, self._truth = game, scene.look, scene.truth
        self._size = scene.truth.case.size
        reached = [at for each in scene.games[1:] for stay in each.body for at in stay[:2]]
        self._first = max(1 - _MOST_BEYOND, min(1, *reached, 1))
        self._span = min(self._size + _MOST_BEYOND, max(self._size, *reached, 1)) - self._first + 1
        # Pillow does not smooth edges, so shapes are drawn large and reduced.
        self._oversample = 2 if 0.9 * pixels / self._span >= _DETAILED_CELL else 1
        self._pixels = pixels * self._oversample
        self._cell = 0.9 * self._pixels / max(self._span, _FEWEST_CELLS)
        self._corner = self._pixels * 0.515 - self._cell * self._span / 2
        self._is_true = game is scene.games[0]
        self._ground = self._draw_grid()
        self.body, self._apples = self._layer(game.body), self._layer(game.apples or [])
        self._marked = self.body if game.marked is None else self._layer(game.marked)
        self._trail = self._layer(_first_visits(game))
        self._unseen = set(game.unseen)
        self._second = self._shown = 0

    def _layer(self, stays: list[Stay]) -> Layer:
        return Layer(stays, self._first, self._span)

    def move_to(self, second: int) -> None:
        """From its fatal second on, a snake stays as it last was."""
        self._second, self._shown = second, max(0, min(second, self._game.seconds - 1))
        for layer in {self.body, self._apples, self._marked, self._trail}:
            layer.move_to(self._shown)

    @property
    def is_over(self) -> bool:
        return self._second >= self._game.seconds

    @property
    def is_seen(self) -> bool:
        return self._shown not in self._unseen and self._game.seconds > 0

    @property
    def head(self) -> Cell | None:
        return self._game.heads[self._shown] if self._game.heads else None

    @property
    def fatal_cell(self) -> Cell | None:
        return self._game.fatal_cell if self._second == self._game.seconds else None

    def paint(self, differing: Collection[Cell] = ()) -> Image.Image:
        image = self._ground.copy()
        pen = ImageDraw.Draw(image)
        if self._look.numbers and self._oversample > 1:
            self._draw_numbers(image, pen)
        else:
            self._fill(image, self._trail, "accent-soft")
            self._draw_turns(pen)
            self._draw_apples(image, pen)
            self._draw_body(image, pen)
            self._draw_head(pen)
        for cell in list(differing)[:_MOST_SHAPES]:
            self._draw_corners(pen, cell)
        if self.is_over and self.head and self._game.ending != "cut":
            self._draw_crash(pen, self.head)
        return image.reduce(self._oversample)

    def _at(self, place: Place) -> tuple[float, float]:
        row, column = (min(max(at - self._first, -3), self._span + 2) + 0.5 for at in place)
        return self._corner + column * self._cell, self._corner + row * self._cell

    def _box(self, place: Place, half: float) -> tuple[float, float, float, float]:
        (x, y), reach = self._at(place), half * self._cell
        return x - reach, y - reach, x + reach, y + reach

    def _text(self, pen: ImageDraw.ImageDraw, place: Place, text: str, colour: str) -> None:
        pen.text(self._at(place), text, PALETTE[colour], font(self._cell * 0.32), anchor="mm")

    def _in_view(self, cells: Iterable[Cell]) -> list[Cell]:
        return [c for c in cells if self._first <= min(c) and max(c) < self._first + self._span]

    def _is_detailed(self, layer: Layer) -> bool:
        return self._oversample > 1 and len(layer.counts) <= _MOST_SHAPES

    def _fill(self, image: Image.Image, layer: Layer, colour: str) -> None:
        side, corner, mask = round(self._span * self._cell), round(self._corner), layer.mask()
        if side < self._span:  # no cell may vanish between the pixels
            mask = mask.reduce(-(-self._span // side)).point([0] + [255] * 255)
        mask = mask.resize((side, side), Image.Resampling.NEAREST).convert("1", dither=None)
        image.paste(PALETTE[colour], (corner, corner), mask)

    def _draw_grid(self) -> Image.Image:
        image = Image.new("RGB", (self._pixels, self._pixels), PALETTE["page"])
        pen, thin = ImageDraw.Draw(image), self._oversample
        (near, _), (far, _) = self._at((0.5, 0.5)), self._at((0.5, self._size + 0.5))
        pen.rectangle((near, near, far, far), PALETTE["surface"])
        every = next(step for step in (1, 10, 100, 1000) if step * self._cell >= 5 * thin)
        for line in range(every, self._size, every):
            offset = near + line * self._cell
            pen.line((near, offset, far, offset), PALETTE["line"], thin)
            pen.line((offset, near, offset, far), PALETTE["line"], thin)
        pen.rectangle((near, near, far, far), outline=PALETTE["edge"], width=2 * thin)
        if self._game.size and self._game.size != self._size:
            wall = self._at((0.5, self._game.size + 0.5))[0]
            pen.line((wall, near, wall, wall, near, wall), PALETTE["differs"], 3 * thin)
        room = self._pixels * (0.02 + 0.015 * len(str(self._size)))
        every = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200) if step * self._cell >= room)
        aside, digits = self._corner - self._pixels * 0.032, font(self._pixels * 0.028)
        for label in range(every * self._look.origin, self._size + self._look.origin, every):
            middle = self._at((0, label + 1 - self._look.origin))[0]
            for spot in ((middle, aside), (aside, middle)):
                pen.text(spot, str(label), PALETTE["muted"], digits, anchor="mm")
        return image

    def _draw_numbers(self, image: Image.Image, pen: ImageDraw.ImageDraw) -> None:
        self._fill(image, self._marked, "accent-soft")
        cells = ((r, c) for r in range(1, self._size + 1) for c in range(1, self._size + 1))
        for cell in (
            cells if self._size <= 12 else self._in_view(self._marked.counts)[:_MOST_SHAPES]
        ):
            number = 2 if cell in self._marked.counts else int(cell in self._apples.counts)
            self._text(pen, cell, str(number), ("edge", "danger", "accent")[number])
        if self._size > 12:
            self._draw_apples(image, pen)

    def _draw_turns(self, pen: ImageDraw.ImageDraw) -> None:
        """Only those made so far: later ones would give a quiz's path away."""
        if self._cell < 36 or not self._is_true:
            return
        made = (turn for turn in self._truth.case.turns if turn.second <= self._shown)
        letters = font(min(self._cell * 0.17, self._pixels * 0.024))
        for (row, column), side in {self._truth.head(t): side for t, side in made}.items():
            pen.text(self._at((row - 0.41, column - 0.41)), side, PALETTE["muted"], letters, "mm")

    def _draw_apples(self, image: Image.Image, pen: ImageDraw.ImageDraw) -> None:
        if self._game.apples is None:  # not known: rings where the input put them
            for cell in self._truth.case.apples[:_MOST_SHAPES]:
                pen.ellipse(self._box(cell, 0.24), None, PALETTE["danger"], self._oversample * 2)
        elif len(self._apples.counts) > _MOST_SHAPES:
            self._fill(image, self._apples, "danger")
        else:
            for row, column in self._in_view(self._apples.counts):
                pen.circle(self._at((row, column)), max(1.5, self._cell * 0.24), PALETTE["danger"])
                stem = self._at((row - 0.19, column)), self._at((row - 0.33, column + 0.07))
                pen.line(stem, PALETTE["muted"], round(self._cell * 0.05))

    def _draw_body(self, image: Image.Image, pen: ImageDraw.ImageDraw) -> None:
        if not self._is_detailed(self.body) or not self._is_detailed(self._marked):
            if self._marked is not self.body:
                self._fill(image, self._marked, "edge")
            self._fill(image, self.body, "accent")
            return
        body, accent = self._in_view(reversed(self.body.counts)), PALETTE["accent"]
        for cell in self._in_view(self._marked.counts.keys() - self.body.counts):
            pen.rounded_rectangle(self._box(cell, 0.34), self._cell * 0.14, PALETTE["edge"])
        for a, b in pairwise(body):
            if touch(a, b):
                pen.line((self._at(a), self._at(b)), accent, round(self._cell * 0.26))
        for number, cell in enumerate(body, start=1):
            solid = cell in self._marked.counts
            inside, rim = accent if solid else PALETTE["surface"], round(self._cell * 0.05)
            pen.rounded_rectangle(self._box(cell, 0.34), self._cell * 0.14, inside, accent, rim)
            if cell != self.head and self._cell >= 40:
                self._text(pen, cell, str(number), "surface" if solid else "accent")
        for cell in self._in_view(self._apples.counts.keys() & self.body.counts):
            spot = (cell[0] - 0.3, cell[1] + 0.3)  # an apple that is still there, under the snake
            pen.ellipse(self._box(spot, 0.14), PALETTE["danger"], PALETTE["surface"], 2)

    def _draw_head(self, pen: ImageDraw.ImageDraw) -> None:
        if not (head := self.head) or not self._in_view([head]):
            return
        before = self._game.heads[self._shown - 1] if self._shown else None
        down, right = (head[0] - before[0], head[1] - before[1]) if before else (0, 1)
        if self._game.headings:
            down, right = _FORWARD[self._game.headings[self._shown]]
        elif abs(down) + abs(right) != 1:
            down = right = 0
        scale = max(1.0, self._pixels * 0.022 / self._cell)

        def at(along: float, across: float) -> Place:
            along, across = along * scale, across * scale
            return head[0] + down * along + right * across, head[1] + right * along - down * across

        solid = head in self._marked.counts
        inside, eyes = ("accent", "surface") if solid else ("surface", "accent")
        nose = [self._at(at(*point)) for point in ((0.3, -0.24), (0.56, 0), (0.3, 0.24))]
        pen.polygon(nose, PALETTE["accent"])
        box, rim = self._box(head, 0.4 * scale), round(self._cell * 0.05)
        pen.rounded_rectangle(box, self._cell * 0.24, PALETTE[inside], PALETTE["accent"], rim)
        for side in (-0.16, 0.16):
            pen.ellipse(self._box(at(0.14, side), 0.08 * scale), PALETTE[eyes])

    def _draw_corners(self, pen: ImageDraw.ImageDraw, cell: Cell) -> None:
        """The mark of a cell on which the two boards differ."""
        (x, y), half = self._at(cell), max(self._cell / 2, 5)
        width = max(2, round(self._cell * 0.08))
        for dx, dy in ((-half, -half), (-half, half), (half, -half), (half, half)):
            corner = [(x + dx * 0.35, y + dy), (x + dx, y + dy), (x + dx, y + dy * 0.35)]
            pen.line(corner, PALETTE["differs"], width, joint="curve")

    def _draw_crash(self, pen: ImageDraw.ImageDraw, head: Cell) -> None:
        row, column = self._game.fatal_cell or (head[0] - 0.8, head[1] + 0.8)
        x, y = self._at(((head[0] + row) / 2, (head[1] + column) / 2))
        radius = max(self._pixels * 0.02, self._cell * 0.16)
        pen.circle((x, y), radius, PALETTE["danger"])
        for arm in (radius * 0.42, -radius * 0.42):
            ends = (x - arm, y - abs(arm), x + arm, y + abs(arm))
            pen.line(ends, PALETTE["surface"], round(radius / 4))


def _first_visits(game: Replay) -> list[Stay]:
    first = {head: second for second, head in reversed(list(enumerate(game.heads))) if head}
    return [Stay(row, column, since, game.seconds) for (row, column), since in first.items()]
