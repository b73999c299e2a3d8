"""Boards put together as files: a still, an animation, a thumbnail and a link's preview."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw

from webviz.pictures.board import BoardPainter
from webviz.pictures.scene import PALETTE, Scene, font
from webviz.pictures.sheet import SheetPainter
from webviz.pictures.view import View

MAX_FRAMES = 120
# Two boards of a game twice as long as the judge's longest are slides at any rate, and costly ones.
_LONG_GAME_SECONDS, _LONG_GAME_FRAMES = 20_000, 24

# The side of a board, by the number of boards.
_STILL_PIXELS, _ANIMATION_PIXELS = {1: 800, 2: 640}, {1: 480, 2: 380}
_THUMBNAIL_PIXELS = 240
_PREVIEW_SIZE = (1200, 630)
_PREVIEW_PIXELS = {1: 580, 2: 490}
_LAST_FRAME_MS = 2000


def _true_board(scene: Scene, second: int | None, pixels: int) -> Image.Image:
    alone = replace(scene, replay=None)
    painter = BoardPainter(alone, alone.games[0], View(alone, pixels))
    painter.move_to(alone.clamp(second))
    return painter.paint()


def _png(image: Image.Image) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def still(scene: Scene, second: int | None) -> bytes:
    return _png(SheetPainter(scene, _STILL_PIXELS[len(scene.games)]).paint(scene.clamp(second)))


def thumbnail(scene: Scene, second: int | None) -> bytes:
    return _png(_true_board(scene, second, _THUMBNAIL_PIXELS))


def preview(scenes: Sequence[Scene], second: int | None = None) -> bytes:
    """Up to three boards, centred: chat apps crop a preview's sides."""
    width, height = _PREVIEW_SIZE
    image = Image.new("RGB", _PREVIEW_SIZE, PALETTE["page"])
    side = min(_PREVIEW_PIXELS[1], (width - 40) // max(1, len(scenes)))
    parts = [
        SheetPainter(scene, _PREVIEW_PIXELS[2]).paint(
            scene.clamp(scene.parts_at if second is None else second)
        )
        if len(scene.games) > 1
        else _true_board(scene, second, side)
        for scene in scenes
    ]
    left = (width - sum(part.width for part in parts)) // 2
    for part in parts:
        image.paste(part, (left, (height - part.height) // 2))
        left += part.width
    if not scenes:
        centre = (width / 2, height / 2)
        ImageDraw.Draw(image).text(centre, "webviz", PALETTE["accent"], font(120), anchor="mm")
    return _png(image)


def most_frames(scene: Scene) -> int:
    is_costly = len(scene.games) > 1 and scene.last > _LONG_GAME_SECONDS
    return _LONG_GAME_FRAMES if is_costly else MAX_FRAMES


def sampled_seconds(
    first: int, last: int, wanted: int | None = None, frames: int = MAX_FRAMES
) -> list[int]:
    """Every second, or so many frames evenly spread, with the first, the last and `wanted`."""
    if last - first < frames:
        return list(range(first, last + 1))
    seconds = [first + (last - first) * step // (frames - 1) for step in range(frames)]
    if wanted is not None and first < wanted < last:
        seconds[min(bisect_left(seconds, wanted), frames - 2)] = wanted
    return seconds


def animation(scene: Scene, seconds: Sequence[int]) -> bytes:
    total = seconds[-1] - seconds[0] + 1
    remark = f"{len(seconds)} of {total} frames | " if len(seconds) < total else ""
    painter = SheetPainter(scene, _ANIMATION_PIXELS[len(scene.games)], remark)
    palette = _shared_palette()
    first, *rest = (
        painter.paint(second).quantize(palette=palette, dither=Image.Dither.NONE)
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
