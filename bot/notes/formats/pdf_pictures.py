"""A PDF's pictures, each rendered as its page shows it, with the labels that are drawn over it."""

import io
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from bot.notes import limits
from bot.notes.formats.pdf_blocks import Block
from bot.notes.formats.pdf_glyphs import Glyph, Image, Page
from bot.notes.media import Gallery

_SMALLEST = 48  # Points; less is an icon or a symbol.
_WIDEST = 1400  # Pixels.
_MOST_A_PAGE = 8  # More are the tiles of one picture.
_STAMP = 60  # Glyphs; a scanner's app may add this much text.


def _covers(image: Image, page: Page) -> bool:
    return (image.right - image.left) * (image.top - image.bottom) > 0.75 * page.width * page.height


def is_scan(page: Page, *, has_text: bool) -> bool:
    """Whether a page shows something that only OCR can read."""
    if has_text:
        is_stamped = len(page.glyphs) < _STAMP and page.width < page.height
        return is_stamped and any(_covers(image, page) for image in page.images)
    return bool(page.images or page.has_drawing or len(page.glyphs) > _STAMP)


def marks(data: bytes, pages: Sequence[Page], gallery: Gallery) -> dict[int, list[tuple[Image, str]]]:
    """The pictures of each page that has text, without backgrounds and logos."""
    counts = Counter(image for page in pages for image in set(page.images))
    wanted = {
        number: _joined(own)
        for number, page in enumerate(pages, 1)
        if page.glyphs
        and (own := [i for i in page.images if counts[i] < max(3, len(pages) / 2) and not _covers(i, page)])
    }
    if not any(wanted.values()):
        return {}
    import pypdfium2

    found: dict[int, list[tuple[Image, str]]] = {}
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            for number, images in wanted.items():
                page = pages[number - 1]
                for image in images:
                    is_within = sum(map(len, found.values())) < limits.MAX_PDF_PICTURES
                    picture = _rendered(document[number - 1], page, image) if is_within else None
                    found.setdefault(number, []).append(
                        (image, gallery.add(picture, f"a picture on page {number}"))
                    )
    except pypdfium2.PdfiumError:
        gallery.add(None, "the pictures of the PDF")
    return found


def _joined(images: list[Image]) -> list[Image]:
    if len(images) > _MOST_A_PAGE:
        left, bottom = min(i.left for i in images), min(i.bottom for i in images)
        is_tiled = sum((i.right - i.left) * (i.top - i.bottom) for i in images) > 4 * _SMALLEST**2
        images = [
            Image(None, left, bottom, max(i.right for i in images), max(i.top for i in images))
        ] * is_tiled
    return [
        image
        for image in dict.fromkeys(images)
        if min(image.right - image.left, image.top - image.bottom) >= _SMALLEST
    ]


def _rendered(sheet: Any, page: Page, image: Image) -> bytes | None:
    # pdfminer measures from the media box, and PDFium would show only the crop box.
    sheet.set_cropbox(*sheet.get_mediabox())
    crop = [
        max(0, edge) for edge in (image.left, image.bottom, page.width - image.right, page.height - image.top)
    ]
    width, height = page.width - crop[0] - crop[2], page.height - crop[1] - crop[3]
    if min(width, height) < 2:
        return None
    out = io.BytesIO()
    bitmap = sheet.render(scale=min(2.5, _WIDEST / max(width, height)), crop=crop)
    bitmap.to_pil().convert("RGB").save(out, "JPEG", quality=85)
    return out.getvalue()


def among(blocks: list[Block], pictures: list[tuple[Image, str]]) -> list[Block]:
    """A page's blocks, with each picture after the text that is nearest above it."""
    blocks = list(blocks)
    for image, mark in pictures:
        above = [
            i
            for i, block in enumerate(blocks)
            if block.bottom >= image.top - block.size and block.left < image.right
        ]
        at = min(reversed(above), key=lambda i: blocks[i].bottom) + 1 if above else len(blocks)
        size, middle = min(block.size for block in blocks), (image.top + image.bottom) / 2
        glyph = Glyph(mark, 0, 0, middle, size)
        blocks.insert(at, Block([glyph], size, 0, 1e6, middle, middle))
    return blocks
