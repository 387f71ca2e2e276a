"""Pictures of pages, as a scanner or a phone would make them."""

import io

import pillow_heif
from PIL import Image, ImageDraw, ImageFont

pillow_heif.register_heif_opener()


def page(pairs):
    picture = Image.new("RGB", (1000, 740), "white")
    lines = "\n\n".join(f"Q: {front}\nA: {back}" for front, back in pairs)
    ImageDraw.Draw(picture).multiline_text((60, 60), lines, "black", ImageFont.load_default(26), spacing=12)
    return picture


def saved(format, first, *more):
    first.save(file := io.BytesIO(), format, save_all=bool(more), append_images=more)
    return file.getvalue()
