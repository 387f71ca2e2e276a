"""How much one file may hold."""

from bot.notes.reading import UnreadableError

MEGABYTE = 1024 * 1024
MAX_FILE = 500 * MEGABYTE
MAX_UPLOAD = 50 * MEGABYTE
MAX_TEXT = 50 * MEGABYTE
MAX_LATEX = 5 * MEGABYTE
MAX_UNPACKED = 300 * MEGABYTE
MAX_PAGES = 2_000
MAX_CARDS = 100_000
MAX_ROWS = 1_100_000  # A sheet's formatting can reach Excel's last row.
MAX_COLUMNS = 100
MAX_SIDE = 100_000  # Characters on one side of a card.
MAX_DEPTH = 60  # Of lists within lists.
MAX_PICTURE = 10 * MEGABYTE  # Or one sound.
MAX_PIXELS = 40_000_000
MAX_PICTURES = 20_000
MAX_PDF_PICTURES = 400  # Each has to be rendered.
MAX_MEDIA = 300 * MEGABYTE
UPLOAD_REVIEWS = 200_000  # Storing more would keep other learners waiting for the database.
UPLOAD_SECONDS = 90
UPLOAD_MEMORY = 1536 * MEGABYTE


def check_size(size: int, limit: int, what: str = "it is") -> None:
    """Refuse a number of bytes past a limit."""
    if size > limit:
        raise UnreadableError(
            f"{what} over the limit of {limit // MEGABYTE} MB. Split it into smaller files."
        )


def check_count(count: int, limit: int, things: str) -> None:
    """Refuse a number of pages, rows or cards past a limit."""
    if count > limit:
        raise UnreadableError(f"it has more than {limit:,} {things}. Split it into smaller files.")
