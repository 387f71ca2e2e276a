"""How long OCR takes on dense pages: `python -m benchmarks.scans`."""

import io
import resource
import textwrap
import time

from PIL import Image, ImageDraw, ImageFont

from bot.library import recognition
from bot.ops.settings import project_dir

PAGES, LINES = 10, 40


def scan() -> bytes:
    """The starter course as A4 pages without a text layer."""
    text = " ".join(path.read_text() for path in sorted((project_dir() / "data/course").glob("*.md")))
    lines = textwrap.wrap(" ".join(text.split()), 85)
    pages = [Image.new("RGB", (1414, 2000), "white") for _ in range(PAGES)]
    for number, page in enumerate(pages):
        own = "\n".join(lines[number * LINES :][:LINES])
        ImageDraw.Draw(page).multiline_text((100, 120), own, "black", ImageFont.load_default(28), spacing=14)
    pages[0].save(file := io.BytesIO(), "PDF", save_all=True, append_images=pages[1:])
    return file.getvalue()


def main() -> None:
    file, began = scan(), time.perf_counter()
    found = [
        line for lines in recognition.recognise(file, range(1, PAGES + 1)).values() for line in lines or ()
    ]
    seconds, child = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    doubtful = sum(line.doubtful for line in found)
    print(
        f"A page of {LINES} lines, with a tenth of the start-up: {seconds / PAGES:.1f} s, "
        f"{(child.ru_utime + child.ru_stime) / PAGES:.1f} s of processor time. "
        f"{child.ru_maxrss / 1024:,.0f} MB. {len(found)} lines, {doubtful} doubtful."
    )


if __name__ == "__main__":
    main()
