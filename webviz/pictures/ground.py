"""A board with nothing on it: its cells, walls and axes."""

from itertools import product

from PIL import Image, ImageDraw

from webviz.pictures.scene import PALETTE, font
from webviz.pictures.view import View

_CLOSEST_LINES = 8  # pixels
_DIGIT_COLOURS = ("edge", "danger", "accent")


def ground(view: View, wall: int | None, origin: int, tinted: bool = False) -> Image.Image:
    """`wall` is where a wrong program takes the far walls to be."""
    image = Image.new("RGB", (view.pixels, view.pixels), PALETTE["page"])
    pen, thin = ImageDraw.Draw(image), view.oversample
    (near, _), (far, _) = view.at((0.5, 0.5)), view.at((0.5, view.size + 0.5))
    if tinted:
        pen.rectangle((0, 0, *image.size), PALETTE["accent-soft"])
    else:
        pen.rectangle((near, near, far, far), PALETTE["surface"])
        _draw_axes(pen, view, origin)
    every = next(step for step in (1, 10, 100, 1000) if step * view.cell >= _CLOSEST_LINES * thin)
    colour = PALETTE["surface" if tinted else "line"]
    for line in range(every, view.size, every):
        offset = near + line * view.cell
        pen.line((near, offset, far, offset), colour, thin)
        pen.line((offset, near, offset, far), colour, thin)
    pen.rectangle((near, near, far, far), outline=PALETTE["edge"], width=2 * thin)
    if wall and wall != view.size:
        believed = view.at((0.5, wall + 0.5))[0]
        corners = (believed, near, believed, believed, near, believed)
        pen.line(corners, PALETTE["differs"], 3 * thin)
    return image


def numbered(blank: Image.Image, view: View, number: int) -> Image.Image:
    """The same number in every cell; a mask then picks the cells that hold it."""
    image, side = blank.copy(), round(view.cell)
    digit = Image.new("L", (side, side))
    ImageDraw.Draw(digit).text((side / 2, side / 2), str(number), 255, font(side / 2), "mm")
    lines = range(view.first, view.first + view.span) if number else range(1, view.size + 1)
    for row, column in product(lines, lines):
        x, y = view.at((row - 0.5, column - 0.5))
        image.paste(PALETTE[_DIGIT_COLOURS[number]], (round(x), round(y)), digit)
    return image


def _draw_axes(pen: ImageDraw.ImageDraw, view: View, origin: int) -> None:
    width = len(str(view.size - 1 + origin))
    room = view.pixels * (0.02 + 0.015 * width)
    every = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200) if step * view.cell >= room)
    edge, digits = view.at((0.5, 0.5))[0], font(view.pixels * (0.028 if width < 4 else 0.022))
    for label in range(every * origin, view.size + origin, every):
        middle, text = view.at((0, label + 1 - origin))[0], str(label)
        pen.text((middle, edge - view.pixels * 0.03), text, PALETTE["muted"], digits, "mm")
        pen.text((edge - view.pixels * 0.014, middle), text, PALETTE["muted"], digits, "rm")
