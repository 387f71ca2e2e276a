"""The progress chart, drawn with Pillow: Matplotlib takes many times as long as the rest of the turn."""

import io
import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.turn.reply import Picture

Bars = tuple[tuple[str, int], ...]

_WIDTH, _MARGIN, _ROW, _WEEK_HEIGHT, _NAMES_END = 640, 24, 32, 90, 270
# In shades of one colour, so that a palette holds smooth text and the file is small and quick to write.
_INK, _STRONG, _SOFT, _TRACK = 255, 200, 90, 25
_PALETTE = [round(255 - (255 - full) * shade / 255) for shade in range(256) for full in (10, 62, 56)]
_lock = threading.Lock()  # A font is not thread-safe.


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    import matplotlib

    path = Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=128)
def chart(recalls: Bars, week: Bars) -> Picture:
    """Each topic's recall in percent, above each coming day's number of reviews."""
    middle = _MARGIN + _ROW * (len(recalls) + 1) + _MARGIN // 2
    image = Image.new("L", (_WIDTH, middle + _WEEK_HEIGHT + 3 * _ROW))
    pen, png = ImageDraw.Draw(image), io.BytesIO()
    with _lock:
        for top, title in ((_MARGIN, "Predicted recall"), (middle, "Coming reviews")):
            pen.text((_MARGIN, top), title, _INK, _font("DejaVuSans-Bold", 17))
        _draw_recalls(pen, recalls)
        _draw_week(pen, week, middle + _WEEK_HEIGHT + 2 * _ROW - 8)
    image.putpalette(_PALETTE)
    image.save(png, "png", compress_level=1)
    shares = ", ".join(f"{name} {share}%" for name, share in recalls)
    return Picture(png.getvalue(), f"Predicted recall by topic: {shares}")


def _label(pen: ImageDraw.ImageDraw, x: float, y: float, text: str, anchor: str) -> None:
    pen.text((x, y), text, _INK, _font("DejaVuSans", 15), anchor)


def _draw_recalls(pen: ImageDraw.ImageDraw, recalls: Sequence[tuple[str, int]]) -> None:
    length = _WIDTH - _NAMES_END - 3 * _MARGIN - 6
    for row, (name, share) in enumerate(recalls):
        y = _MARGIN + _ROW * (row + 1.5)
        _label(pen, _MARGIN, y, name, "lm")
        for part, shade in ((100, _TRACK), (share, _STRONG)):
            pen.rectangle((_NAMES_END, y - 9, _NAMES_END + length * part / 100, y + 9), shade)
        _label(pen, _WIDTH - _MARGIN, y, f"{share}%", "rm")


def _draw_week(pen: ImageDraw.ImageDraw, week: Sequence[tuple[str, int]], floor: int) -> None:
    step, most = (_WIDTH - 2 * _MARGIN) / len(week), max(1, *(number for _, number in week))
    for place, (day, number) in enumerate(week):
        x, top = _MARGIN + step * (place + 0.5), floor - _WEEK_HEIGHT * number / most
        pen.rectangle((x - 0.36 * step, top - 1, x + 0.36 * step, floor), _SOFT if place else _STRONG)
        _label(pen, x, top - 6, f"{number:,}", "ms")
        _label(pen, x, floor + 22, day if place else "Today", "ms")
