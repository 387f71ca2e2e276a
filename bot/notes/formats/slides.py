"""PowerPoint presentations."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml.ns import qn
from pptx.shapes.group import GroupShape

from bot.notes import limits
from bot.notes import lines as form
from bot.notes.cues import is_title, length
from bot.notes.formats import office
from bot.notes.lines import Line, Run, Style
from bot.notes.maths import omml
from bot.notes.media import Gallery
from bot.notes.reading import Reason

_FURNITURE = (PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.HEADER)
_FIXED_WIDTH = re.compile(r"courier|consolas|mono|menlo|monaco", re.I)
_OPTION = re.compile(r"\(?[A-Ha-h][.)] |(?i:answer)\b|.*=")
_LABEL_WORDS = 3  # A loose box with no more than this labels part of a drawing.


def lines(data: bytes, gallery: Gallery) -> list[Line]:
    """Each slide's title as a heading, then its text and its speaker's notes."""
    show = Presentation(io.BytesIO(data))
    limits.check_count(len(show.slides), limits.MAX_PAGES, "slides")
    for slide in show.slides:
        _unwrap(slide.element)
    slides = [(slide, list(_shapes(slide.shapes))) for slide in show.slides]
    boxes = Counter(
        text for _, shapes in slides for text in {_text(s) for s in shapes if not s.is_placeholder}
    )
    running = {text for text, count in boxes.items() if text and count >= max(3, len(slides) / 2)}
    images = Counter(name for _, shapes in slides for name in {_image(shape) for shape in shapes})
    logos = {name for name, count in images.items() if name and count >= max(3, len(slides) / 2)}
    found = [Line(text, omitted=Reason.BOILERPLATE) for text in sorted(running)]
    for number, (slide, shapes) in enumerate(slides, 1):
        shapes = [
            shape
            for shape in shapes
            if _text(shape) not in (*running, str(number)) and _image(shape) not in logos
        ]
        found += (
            replace(line, place=f"slide {number}")
            for line in _slide(slide, shapes, show.slide_height or 0, gallery)
        )
    return found


def _unwrap(slide: Any) -> None:
    """A shape with an equation is stored twice, also as a picture, and python-pptx sees neither."""
    for both in list(slide.iter("{*}AlternateContent")):
        if next(both.iter(omml.FORMULA), None) is not None:
            for shape in list(both[0]):
                both.addprevious(shape)
            both.getparent().remove(both)


def _image(shape: Any) -> tuple[str, int, int] | None:
    """A picture's file and where it stands."""
    link = shape.part.rels.get(shape.element.blip_rId) if shape.element.tag == qn("p:pic") else None
    return link and (link.target_ref, shape.left, shape.top)


def _shapes(shapes: Iterable[Any]) -> Iterator[Any]:
    """Placeholders first, as they hold the slide's argument; then the rest from the top down."""
    for shape in sorted(
        shapes, key=lambda shape: (not shape.is_placeholder, not shape.is_placeholder and (shape.top or 0))
    ):
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes)
        elif not (shape.is_placeholder and shape.placeholder_format.type in _FURNITURE):
            yield shape


def _text(shape: Any) -> str:
    return _plain(shape.text_frame) if shape.has_text_frame else ""


def _plain(frame: Any) -> str:
    runs = (run for paragraph in frame.paragraphs for run in (*form.levelled(_runs(paragraph, [])), Run(" ")))
    return " ".join("".join(run.text for run in runs).split())


def _runs(paragraph: Any, unread: list[Line]) -> Iterator[Run]:
    """What is not struck out. A line break only shapes the text for the slide."""
    for child in paragraph._p:
        look = child.find(qn("a:rPr"))
        settings = {} if look is None else look.attrib
        if child.tag in (qn("a:r"), qn("a:fld")) and settings.get("strike", "noStrike") == "noStrike":
            parts = {} if look is None else {str(part.tag).rpartition("}")[2]: part for part in look}
            font = parts["latin"].get("typeface", "") if "latin" in parts else ""
            shift = float(settings.get("baseline", "0").rstrip("%"))
            text = office.in_font(child.findtext(qn("a:t")) or "", font).replace("\n", " ")
            is_bold = settings.get("b") in ("1", "true") or "highlight" in parts
            is_tinted = settings.get("u", "none") != "none" or "solidFill" in parts
            yield Run(text, is_bold, "^" if shift > 0 else "_" if shift < 0 else "", is_tinted)
        elif child.tag == qn("a:br"):
            yield Run(" ")
        else:
            yield from (Run(office.formula(formula, unread)) for formula in child.iter(omml.FORMULA))


def _slide(slide: Any, shapes: list[Any], height: int, gallery: Gallery) -> Iterator[Line]:
    title = _title(slide, shapes, height)
    if title is not None:
        yield Line(_text(title), Style.HEADING, 2, gap=True)
    body = [shape for shape in shapes if shape != title]
    has_sentences = any(length(_text(shape)) > _LABEL_WORDS for shape in body)
    for shape in body:
        if getattr(shape, "has_table", False):
            yield from form.table(
                [[_plain(cell.text_frame) for cell in row.cells] for row in shape.table.rows],
                headed=shape.table.first_row,
            )
        elif _image(shape):
            yield Line(office.pictures(shape.element, shape.part, gallery), gap=True)
        elif _text(shape) and (
            shape.is_placeholder
            or not has_sentences
            or length(_text(shape)) > _LABEL_WORDS
            or _OPTION.match(_text(shape))
        ):
            yield from _paragraphs(shape.text_frame, bullets=shape.is_placeholder)
        elif labels := _text(shape) or office.diagram_text(shape.element, shape.part):
            yield Line(labels, gap=True, omitted=Reason.LABELS if shape.has_text_frame else None)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) is not None:
        yield from _paragraphs(notes, bullets=False)


def _title(slide: Any, shapes: list[Any], height: int) -> Any:
    """The title placeholder, or else a short box that stands above everything else."""
    if slide.shapes.title is not None and _text(slide.shapes.title):
        return slide.shapes.title
    top = min((shape for shape in shapes if _text(shape)), key=lambda shape: shape.top or 0, default=None)
    if top is None or (top.top or 0) > height / 4 or "\n" in top.text_frame.text.strip():
        return None
    return (
        top if (is_title(_text(top)) or _text(top).endswith("?")) and not _is_code(top.text_frame) else None
    )


def _is_code(frame: Any) -> bool:
    fonts = [
        run.font.name or "" for paragraph in frame.paragraphs for run in paragraph.runs if run.text.strip()
    ]
    return 2 * sum(bool(_FIXED_WIDTH.search(font)) for font in fonts) > len(fonts)


def _paragraphs(frame: Any, *, bullets: bool) -> list[Line]:
    if _is_code(frame):
        rows = re.split(r"[\n\v]", frame.text.rstrip())
        return [Line(row.rstrip(), Style.CODE, gap=not index) for index, row in enumerate(rows)]
    unread: list[Line] = []
    filled: list[tuple[Any, list[Run]]] = []
    for paragraph in frame.paragraphs:
        runs = list(_runs(paragraph, unread))
        filled += [(paragraph, runs)] if any(run.text.strip() for run in runs) else []
    found: list[Line] = []
    counts: Counter[int] = Counter()
    for paragraph, runs in filled:
        (line,) = form.from_runs(runs)
        counting = paragraph._p.find(f"{qn('a:pPr')}/{qn('a:buAutoNum')}")
        level = paragraph.level
        counts[level], counts[level + 1] = 0 if counting is None else counts[level] + 1, 0
        if counting is None:
            bullet = "- " if bullets and len(filled) > 1 and not line.is_item else ""
        else:
            number = counts[level] + int(counting.get("startAt", 1)) - 1
            bullet = (
                f"{form.letter(number)}) " if counting.get("type", "").startswith("alpha") else f"{number}. "
            )
        text = "  " * level + bullet + " ".join(line.text.split())
        found.append(replace(line, text=text, style=Style.TEXT, gap=not found))
    return found + unread
