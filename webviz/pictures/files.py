"""Boards put together as files: a still, an animation, a thumbnail and a link's preview."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw

from webviz.engine.history import History
from webviz.pictures.board import PALETTE, BoardPainter, font

MAX_FRAMES = 120

_STILL_PIXELS, _ANIMATION_PIXELS, _THUMBNAIL_PIXELS = 800, 480, 240
_PREVIEW_SIZE = (1200, 630)
_LAST_FRAME_MS = 2000


@dataclass(frozen=True)
class Scene:
    history: History
    ghost: History | None = None
    secret: bool = False  # a quiz: second 0 only, and no length in the caption

    @property
    def last(self) -> int:
        if self.secret:
            return 0
        return max(self.history.answer, self.ghost.answer if self.ghost else 0)

    def clamp(self, second: int | None) -> int:
        """None is the ending."""
        return self.last if second is None else min(max(second, 0), self.last)

    def painter(self, pixels: int) -> BoardPainter:
        return BoardPainter(self.history, pixels, None if self.secret else self.ghost)


def _captioned(scene: Scene, board: Image.Image, second: int, remark: str = "") -> Image.Image:
    side = board.width
    image = Image.new("RGB", (side, round(side * 1.06)), PALETTE["page"])
    image.paste(board)
    pen, middle = ImageDraw.Draw(image), side * 1.01
    clock = f"t = {second} / {'?' if scene.secret else scene.last}"
    pen.text((side * 0.065, middle), clock, PALETTE["ink"], font(side // 26), anchor="lm")
    pen.text(
        (side * 0.965, middle), f"{remark}webviz", PALETTE["muted"], font(side // 36), anchor="rm"
    )
    return image


def _png(image: Image.Image) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def still(scene: Scene, second: int | None) -> bytes:
    shown = scene.clamp(second)
    return _png(_captioned(scene, scene.painter(_STILL_PIXELS).paint(shown), shown))


def thumbnail(scene: Scene, second: int | None) -> bytes:
    return _png(scene.painter(_THUMBNAIL_PIXELS).paint(scene.clamp(second)))


def preview(scenes: Sequence[Scene], second: int | None = None) -> bytes:
    """Up to three boards, centred: chat apps crop a preview's sides."""
    width, height = _PREVIEW_SIZE
    image = Image.new("RGB", _PREVIEW_SIZE, PALETTE["page"])
    side = min(580, (width - 40) // max(1, len(scenes)))
    for index, scene in enumerate(scenes):
        left = (width - side * len(scenes)) // 2 + side * index
        image.paste(scene.painter(side).paint(scene.clamp(second)), (left, (height - side) // 2))
    if not scenes:
        centre = (width / 2, height / 2)
        ImageDraw.Draw(image).text(centre, "webviz", PALETTE["accent"], font(120), anchor="mm")
    return _png(image)


def sampled_seconds(first: int, last: int) -> list[int]:
    """Every second, or MAX_FRAMES of them evenly spread, the first and the last among them."""
    if last - first < MAX_FRAMES:
        return list(range(first, last + 1))
    return [first + (last - first) * step // (MAX_FRAMES - 1) for step in range(MAX_FRAMES)]


def animation(scene: Scene, seconds: Sequence[int]) -> bytes:
    painter, palette = scene.painter(_ANIMATION_PIXELS), _shared_palette()
    total = seconds[-1] - seconds[0] + 1
    remark = f"{len(seconds)} of {total} frames | " if len(seconds) < total else ""
    first, *rest = (
        _captioned(scene, painter.paint(second), second, remark).quantize(
            palette=palette, dither=Image.Dither.NONE
        )
        for second in seconds
    )
    durations = [300 if len(seconds) <= 40 else 120] * len(rest) + [_LAST_FRAME_MS]
    buffer = BytesIO()
    first.save(
        buffer, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False
    )
    return buffer.getvalue()


def _shared_palette() -> Image.Image:
    """The page's colours and their blends with white; one palette keeps frames from flickering."""
    colours = [ImageColor.getrgb(colour) for colour in PALETTE.values()]
    blends = [
        round(channel + (255 - channel) * step / 8)
        for colour in colours
        for step in (range(8) if min(colour) < 200 else (0,))
        for channel in colour
    ]
    image = Image.new("P", (1, 1))
    image.putpalette(blends)
    return image
