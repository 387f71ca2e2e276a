"""The names of a table's columns."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from bot.notes.vocabulary import PLAIN_HEADERS, SECTION_HEADERS

Row = Sequence[str]

_PADDING = re.compile(rf"^(?:card|{'|'.join(PLAIN_HEADERS)})(?=....)|(?<=...)(?:text|side)$")


@lru_cache(maxsize=256)
def name(header: str) -> str:
    """A header without its case, accents, spaces and remarks."""
    letters = unicodedata.normalize("NFKD", re.split(r"\(| - ", header[:60].casefold())[0])
    return _PADDING.sub("", "".join(filter(str.isalnum, letters)))


def find(names: Sequence[str], wanted: Sequence[str]) -> int | None:
    """The column of the first wanted name that is there."""
    return next((names.index(each) for word in wanted for each in (word, word + "s") if each in names), None)


def details(names: Sequence[str]) -> dict[str, int]:
    """The columns that hold other fields of an `Entry`."""
    wanted = {"section": SECTION_HEADERS, "hint": ["hint"], "foreign_id": ["guid", "id"]}
    return {field: index for field, words in wanted.items() if (index := find(names, words)) is not None}


def cell(row: Row, index: int | None) -> str:
    """A cell, which is empty where the row is too short or there is no such column."""
    return row[index] if index is not None and index < len(row) else ""
