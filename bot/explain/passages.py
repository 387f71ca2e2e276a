"""Cuts the back of a card into passages: runs of a few sentences, short enough to quote."""

import re
import textwrap
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from bot.explain.words import is_unspaced
from bot.store.cards import Card
from bot.text.language import sentences
from bot.turn.reply import GAP

PASSAGE = 360  # Characters that a passage is filled to.
LONGEST = 480  # A longer sentence is cut.
_SHORT = 100  # Less than this cannot stand alone.
_FRAGMENT = 40
_FRONT = 200  # How much of a front the models read.

_AFTER_STOP = re.compile(r"(?<=[。！？])")
_NUMBERED = re.compile(r"(?<!\S)\d\.$")
_TABLE_RULE = re.compile(r"\s*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)+\|?\s*")


@dataclass(frozen=True)
class Sentence:
    """A sentence, a line of a list or a row of a table."""

    text: str
    gap: str  # The white space before it.
    alone: bool = False  # A table's row is never run together with its neighbours.


@dataclass(frozen=True)
class Passage:
    """Neighbouring sentences of one card."""

    card: Card
    sentences: tuple[Sentence, ...]
    start: int = 0  # The number of its first sentence in the card.

    @cached_property
    def text(self) -> str:
        """The notes' words."""
        return "".join(sentence.gap + sentence.text for sentence in self.sentences).strip()

    @property
    def titled(self) -> str:
        """The passage under its card's front, which is often all that names its subject."""
        if is_cloze(self.card):
            return self.text
        front = title(self.card)
        return f"{front}{' ' if front.endswith(('?', '.', ':')) else ': '}{self.text}"

    @property
    def keys(self) -> list[str]:
        """A short key for each sentence, the same wherever it is repeated."""
        return [f"{zlib.crc32(sentence.text.encode()):x}" for sentence in self.sentences]

    def part(self, start: int, end: int) -> "Passage":
        """Some of its sentences."""
        return Passage(self.card, self.sentences[start:end], self.start + start)


def title(card: Card) -> str:
    """A card's front, on one line and of bounded length."""
    return " ".join(card.front.split())[:_FRONT]


def is_cloze(card: Card) -> bool:
    """Whether a card's front is a sentence with gaps, and its back the missing words."""
    return GAP in card.front


def _filled(card: Card) -> str:
    missing, newline, extra = card.back.partition("\n")
    pieces = card.front.split(GAP)
    each = missing.split(", ")
    fillers = each if len(each) == len(pieces) - 1 else [missing] * (len(pieces) - 1)
    return "".join(piece + filler for piece, filler in zip(pieces, [*fillers, newline + extra], strict=True))


def whole(card: Card) -> Passage:
    """All that a card says: its back, or a cloze's sentence made whole."""
    return Passage(card, tuple(_sentences(_filled(card) if is_cloze(card) else card.back)))


def split(card: Card) -> list[Passage]:
    """A card's passages, in order."""
    return pack(whole(card))


def first(card: Card, *, unspaced: bool = False) -> Passage:
    """How a card begins, in the script asked for where it has both."""
    parts = split(card)
    return next((part for part in parts if is_unspaced(part.text) == unspaced), parts[0])


def lead(passage: Passage) -> Passage:
    """A passage's first sentence, with the next few where it is too short to say anything."""
    sizes = accumulate(len(sentence.text) for sentence in passage.sentences)
    enough = (
        at
        for at, size in enumerate(sizes, 1)
        if size >= _FRAGMENT and not passage.sentences[at - 1].text.endswith((":", "?"))
    )
    return passage.part(0, next(enough, len(passage.sentences)))


def pack(text: Passage) -> list[Passage]:
    """A long stretch as passages."""
    starts, size = [0], 0
    for number, sentence in enumerate(text.sentences):
        if number and _breaks(text.sentences[number - 1], sentence, size):
            starts.append(number)
            size = 0
        size += len(sentence.text)
    return [
        text.part(start, end) for start, end in zip(starts, [*starts[1:], len(text.sentences)], strict=True)
    ]


def _breaks(last: Sentence, following: Sentence, size: int) -> bool:
    if last.alone or following.alone or is_unspaced(last.text) != is_unspaced(following.text):
        return True
    if following.gap.startswith("\n\n") and following.text.lower().startswith("example"):
        return True
    if size < _SHORT or (last.text.endswith(":") and size < LONGEST):
        return False
    return size + len(following.text) > PASSAGE or following.gap.startswith("\n\n")


def _sentences(back: str) -> Iterator[Sentence]:
    lines, gap = back.splitlines(), ""
    headers: Sequence[str] = ()
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if "|" in line and _TABLE_RULE.fullmatch(following):
            headers = _cells(line)
        elif headers and "|" in line:
            if not _TABLE_RULE.fullmatch(line):
                yield from (replace(part, alone=True) for part in _cut(_row(headers, line), "\n"))
        elif line.strip():
            headers = ()
            yield from _cut(line, gap)
            gap = "\n"
        else:
            gap = "\n\n"


def _cut(line: str, gap: str) -> Iterator[Sentence]:
    """A line's sentences, each with the white space that stood before it."""
    pieces = (
        [piece for part in _AFTER_STOP.split(line) for piece in sentences(part)]
        if len(line) > _SHORT
        else [line]
    )
    at = 0
    for piece in _with_numbers(pieces, line):
        for text in (
            textwrap.wrap(piece, PASSAGE, expand_tabs=False, replace_whitespace=False)
            if len(piece) > LONGEST
            else [piece]
        ):
            if text := text.strip():
                found = max(line.find(text, at), at)
                yield Sentence(text, gap + line[at:found])
                at, gap = found + len(text), ""


def _with_numbers(pieces: list[str], line: str) -> list[str]:
    """Sentences, with the "2." of a list no longer taken for the end of one."""
    spans: list[tuple[int, int]] = []
    for piece in pieces:
        at = spans[-1][1] if spans else 0
        start = line.index(piece, at)
        end = start + len(piece)
        if spans and _NUMBERED.search(line, max(at - 4, 0), at):
            start = spans.pop()[0]
        spans.append((start, end))
    return [line[start:end] for start, end in spans]


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip().strip("|").split("|")]


def _row(headers: Sequence[str], line: str) -> str:
    cells = zip(headers, _cells(line), strict=False)
    return "; ".join(f"{header}: {cell}" if header else cell for header, cell in cells if cell)
