"""Image occlusion, Anki's own and the add-on's. The masks are drawn on the picture, as no script is run."""

import io
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lxml import etree
from PIL import Image, ImageDraw, ImageOps

from bot.notes import choices, cloze
from bot.notes.formats import html
from bot.notes.lines import MARK
from bot.notes.media import Gallery
from bot.notes.reading import Found, Omission, Reason
from bot.notes.sides import card

_QUESTION = "What does the red mask hide?"
_ASKED, _OTHER, _EDGE = "#e8443a", "#ffe9a0", "#222222"
_LARGEST = (1600, 1600)
_Point = tuple[float, float]


@dataclass(frozen=True)
class _Mask:
    kind: str
    values: Mapping[str, str]
    is_asked: bool
    size: tuple[float, float] | None = None  # Of the canvas, where its numbers are not shares of the picture.


def cards(note: Mapping[str, str], number: int, gallery: Gallery, **details: str) -> list[Found]:
    """The card of an occlusion note: the masked picture, and the bare one for its answer."""
    texts = {
        name: html.to_text(value, gallery) for name, value in note.items() if not _holds_masks(name, value)
    }
    pictured = (note.get("Image") and "Image") or next(
        (name for name, text in texts.items() if MARK.fullmatch(text)), ""
    )
    mark = texts.pop(pictured, "")[:1]
    header = texts.pop("Header", None) if "Header" in texts else texts.pop(next(iter(texts), ""), "")
    try:
        masks = list(
            _from_drawing(note["Question Mask"], gallery) if "Question Mask" in note else _own(note, number)
        )
        picture = gallery.get(mark)
        if picture is None or not any(mask.is_asked for mask in masks):
            return [Omission(header or "Image occlusion", Reason.PICTURE)]
        masked = gallery.add(_drawn(picture.data, masks))
    except (OSError, ValueError, KeyError, etree.XMLSyntaxError):
        return [Omission(header or "Image occlusion", Reason.PICTURE)]
    found = card(f"{header}\n{_QUESTION}\n{masked}", mark, **details)
    return choices.explained(found, "\n".join(filter(None, texts.values())) if number == 1 else "")


def _holds_masks(name: str, value: str) -> bool:
    return "image-occlusion:" in value or name.endswith((" Mask", "(hidden)"))


def _own(note: Mapping[str, str], number: int) -> Iterator[_Mask]:
    for deletion in cloze.parse(
        "".join(value for value in note.values() if "image-occlusion:" in value)
    ).within():
        _, kind, *settings = deletion.shown().split(":")
        values = dict(setting.partition("=")[::2] for setting in settings)
        if number in deletion.numbers or values.get("oi") == "1":
            yield _Mask(kind, values, number in deletion.numbers)


def _from_drawing(field: str, gallery: Gallery) -> Iterator[_Mask]:
    name = re.search(r'src="([^"]*)"', field)
    drawing = etree.fromstring(
        gallery.source(name[1] if name else "") or b"", etree.XMLParser(resolve_entities=False)
    )
    size = float(drawing.attrib["width"]), float(drawing.attrib["height"])
    for shape in drawing.iter("{*}rect", "{*}ellipse", "{*}polygon"):
        values = {"left": shape.get("x", "0"), "top": shape.get("y", "0"), **shape.attrib}
        if "cx" in values:
            values |= {
                "left": float(values["cx"]) - float(values["rx"]),
                "top": float(values["cy"]) - float(values["ry"]),
            }
        is_asked = any("qshape" in each.get("class", "") for each in (shape, *shape.iterancestors()))
        yield _Mask(etree.QName(shape).localname, values, is_asked, size)


def _drawn(data: bytes, masks: list[_Mask]) -> bytes:
    with Image.open(io.BytesIO(data)) as opened:
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
    full = upright.size
    upright.thumbnail(_LARGEST)
    picture = Image.new("RGB", upright.size, "white")
    picture.paste(upright, mask=upright)
    pen = ImageDraw.Draw(picture)
    for mask in sorted(masks, key=lambda mask: mask.is_asked):
        if outline := _outline(mask, full, picture.size):
            pen.polygon(outline, fill=_ASKED if mask.is_asked else _OTHER, outline=_EDGE)
    out = io.BytesIO()
    picture.save(out, "JPEG", quality=85)
    return out.getvalue()


def _outline(mask: _Mask, full: tuple[int, int], size: tuple[int, int]) -> list[_Point]:
    """A mask's corners in pixels. It turns about its top left corner."""

    def number(name: str) -> float:
        return float(mask.values.get(name, 0))

    width, height = number("width") or 2 * number("rx"), number("height") or 2 * number("ry")
    left, top = number("left"), number("top")
    if mask.kind == "rect":
        points = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
    elif mask.kind == "ellipse":
        turns = [step * math.pi / 24 for step in range(48)]
        points = [(width / 2 * (1 + math.cos(turn)), height / 2 * (1 + math.sin(turn))) for turn in turns]
    elif mask.kind == "polygon":
        flat = [float(each) for each in re.split(r"[\s,]+", mask.values["points"].strip())]
        least = min(flat[::2]), min(flat[1::2])
        points = [(x - least[0], y - least[1]) for x, y in zip(flat[::2], flat[1::2], strict=True)]
        left, top = (left, top) if "left" in mask.values and not mask.size else least
    else:
        return []
    canvas = mask.size or (full if max(left, top, width, height) > 2 else (1, 1))
    across, down = size[0] / canvas[0], size[1] / canvas[1]
    angle = number("angle") / 10_000 * 2 * math.pi
    cos, sin = math.cos(angle), math.sin(angle)
    return [
        (left * across + x * across * cos - y * down * sin, top * down + x * across * sin + y * down * cos)
        for x, y in points
    ]
