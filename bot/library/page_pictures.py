"""Turns a photo, or a page of a PDF, into pixels for OCR."""

import io
from typing import TYPE_CHECKING

from bot.notes.reading import UnreadableError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_MEGAPIXELS = 80
_SIDE = 2000  # The longer side that a page is read at: about 170 dots an inch on A4.


def is_pdf(data: bytes) -> bool:
    """Whether a file that needs OCR is a PDF, and not a photo."""
    return b"%PDF-" in data[:1024]


def check(data: bytes) -> None:
    """Refuse a photo that is past the limits, by its header alone."""
    if not is_pdf(data):
        _opened(data).close()


def render(data: bytes, page: int) -> "Image":
    """A page, counted from 1, in RGB and of a bounded size."""
    from PIL import Image, ImageOps

    if is_pdf(data):
        import pypdfium2

        sheet = pypdfium2.PdfDocument(data)[page - 1]
        return sheet.render(scale=_SIDE / max(sheet.get_size())).to_pil().convert("RGB")
    photo = _opened(data)
    photo.draft(None, (_SIDE, _SIDE))
    photo = ImageOps.exif_transpose(photo)
    if photo.mode.startswith("I"):  # Sixteen bits a dot, which converting would clip to white.
        photo = photo.convert("I").point(lambda value: value / 256)
    photo = photo.convert("RGBA")
    photo.thumbnail((_SIDE, _SIDE))
    return Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo).convert("RGB")


def _opened(data: bytes) -> "Image":
    import pillow_heif
    from PIL import Image

    pillow_heif.register_heif_opener()
    too_large = UnreadableError(f"it has more than {MAX_MEGAPIXELS} megapixels. Save it at a smaller size.")
    try:
        photo = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "TIFF", "HEIF", "GIF"))
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError) as error:
        raise UnreadableError("the picture is damaged. Save it again as JPEG or PNG.") from error
    if photo.width * photo.height > MAX_MEGAPIXELS * 10**6:
        raise too_large
    if photo.format == "TIFF" and getattr(photo, "is_animated", False):
        raise UnreadableError("it is a TIFF of several pages. Save it as a PDF.")
    return photo
