"""Lays a message out as Telegram texts.

Styles travel beside the text as entities, never as markup, so every character arrives as it was typed.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from telegram import MessageEntity
from telegram.constants import MessageEntityType as Style
from telegram.constants import MessageLimit

from bot.turn.reply import Block, Kind

_STYLES = {Kind.ASK: Style.BOLD, Kind.QUOTE: Style.BLOCKQUOTE, Kind.CODE: Style.PRE}
# Where to cut, best first: a paragraph, a line, a sentence, a word.
_BREAKS = tuple(map(re.compile, (r"\n\s*\n", r"\n", r"(?<=[.!?]) +|(?<=[。！？])", r" +")))


@dataclass(frozen=True)
class Page:
    """The text of one Telegram message."""

    text: str = ""
    entities: tuple[MessageEntity, ...] = ()

    def plus(self, gap: str, text: str, style: Style | None) -> "Page":
        """The page with more at its end."""
        before = self.text + gap if self.text else ""
        styled = (MessageEntity(style, units(before), units(text)),) if style else ()
        return Page(before + text, self.entities + styled)

    def fits(self, limit: int) -> bool:
        """Whether Telegram takes it whole."""
        return units(self.text) <= limit and len(self.entities) <= MessageLimit.MESSAGE_ENTITIES


def units(text: str) -> int:
    """A length as Telegram counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def head(text: str, limit: int) -> str:
    """As much of the start as fits, in whole characters."""
    return text[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")


def shortened(text: str, limit: int) -> str:
    """The text, ending in an ellipsis if it had to be cut."""
    return text if units(text) <= limit else head(text, limit - 1) + "…"


def pages(blocks: Iterable[Block], limit: int = MessageLimit.MAX_TEXT_LENGTH) -> list[Page]:
    """The fewest pages that keep each block whole where it can be."""
    done = [Page()]
    for gap, text, style in (run for block in blocks for run in _runs(block)):
        for piece in filter(str.strip, split(text, limit)):
            if (longer := done[-1].plus(gap, piece, style)).fits(limit):
                done[-1] = longer
            else:
                done.append(Page().plus(gap, piece, style))
            gap = "\n"
    return [page for page in done if page.text]


def split(text: str, limit: int) -> Iterator[str]:
    """Pieces within the limit, cut at the best break in the second half of each."""
    while units(text) > limit:
        room = head(text, limit)
        spans = (found.span() for kind in _BREAKS for found in [*kind.finditer(room, len(room) // 2)][-1:])
        end, start = next(spans, (len(room), len(room)))
        yield text[:end]
        text = text[start:]
    yield text


def _runs(block: Block) -> Iterator[tuple[str, str, Style | None]]:
    """A block's stretches of one style, each with the gap before it."""
    gap = "\n" if block.listed else "\n\n"
    if block.rows:
        yield from _table(block.rows)
    elif block.kind is Kind.REWORDING:
        yield gap, f"{block.label}:", Style.ITALIC
        yield "\n", block.text.rstrip(), None
    else:
        style = _STYLES.get(block.kind)
        yield gap, (block.text if style else block.plain).rstrip(), style
    if block.label and (block.rows or block.kind is Kind.QUOTE):
        yield "\n", f"— {block.label}", Style.ITALIC


def _table(rows: Sequence[Sequence[str]]) -> Iterator[tuple[str, str, Style | None]]:
    """Row by row, since a phone is too narrow for columns of sentences."""
    headers, *body = rows
    for name, *cells in body:
        yield "\n\n", name, Style.BOLD
        yield (
            "\n",
            "\n".join(f"• {over}: {cell}" for over, cell in zip(headers[1:], cells, strict=True) if cell),
            None,
        )
