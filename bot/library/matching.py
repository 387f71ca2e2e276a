"""Recognises a deck's stored cards in a new reading of its file, so that they keep their progress."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Protocol

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA
from rapidfuzz.utils import default_process

_NEIGHBOURS = 25
_ALL_PAIRS = 2_000_000  # Past this many, only cards at like positions are compared, so time stays linear.
_COMPARED = 400  # Characters of a side.
_COMMON_BACK = re.compile(r"yes|no|true|false|none|[\d .,]*|.")
_FRAME = frozenset(
    re.findall(
        r"\w+",
        "what which is are do does a an the of in to s define explain describe name mean meant by term",
    )
)
_NUMBERS = re.compile(r"\d+")


class Sides(Protocol):
    """A card, stored or just read."""

    @property
    def front(self) -> str: ...
    @property
    def back(self) -> str: ...
    @property
    def foreign_id(self) -> str: ...
    @property
    def front_media(self) -> tuple[str, ...]: ...
    @property
    def back_media(self) -> tuple[str, ...]: ...


class Stored(Sides, Protocol):
    """A card with an identity."""

    @property
    def id(self) -> str: ...


def normal(text: str) -> str:
    """Text without differences of case, spacing and closing punctuation."""
    return " ".join(text.casefold().split()).rstrip(".?!: ")


def shared(old: Sequence[Sides], new: Sequence[Sides]) -> int:
    """How many cards two decks plainly have in common. A front alone may be a stock question."""
    pairs = {(normal(card.front), normal(card.back)) for card in old}
    backs = {back for _, back in pairs if len(back) > 20}
    by_front = dict(pairs)
    sides = {(normal(card.front), normal(card.back)) for card in new}
    return sum(
        (front, back) in pairs
        or back in backs
        or (front in by_front and fuzz.ratio(back[:_COMPARED], by_front[front][:_COMPARED]) >= 70)
        for front, back in sides
    )


def edited_share(old: Sequence[Stored], new: Sequence[Sides]) -> float:
    """The share of the smaller deck whose cards are in the other, with neither side rewritten."""
    pairs = ((_short(old[at]), _short(new[index])) for index, at in match(old, new).items())
    alike = sum(all(a == b or _alike(a, b) >= 60 for a, b in zip(*pair, strict=True)) for pair in pairs)
    return alike / max(min(len(old), len(new)), 1)


def _alike(one: str, other: str) -> float:
    return fuzz.token_set_ratio(one, other, processor=default_process)


def match(old: Sequence[Stored], new: Sequence[Sides]) -> dict[int, int]:
    """For each new card that continues an old one, that one's index. Earlier old cards are preferred."""
    pairing = _Pairing(old, new)
    pairing.by_key(lambda card: _lasting_id(card.foreign_id))
    pairing.by_key(lambda card: card.id, lambda card: card.foreign_id)  # An export of this very deck.
    pairing.by_key(lambda card: (card.front, card.back, card.front_media, card.back_media))
    pairing.by_key(lambda card: card.front_media and (card.front_media, card.back_media), unique=True)
    pairing.by_key(lambda card: (card.front, card.back))
    pairing.by_key(lambda card: (normal(card.front), normal(card.back)))
    pairing.by_key(lambda card: normal(card.front), unique=True)
    if pairing.open_old and pairing.open_new:
        repeated = {
            back
            for cards in (old, new)
            for back, n in Counter(normal(c.back) for c in cards).items()
            if n > 1
        }
        pairing.by_key(
            lambda card: (
                None if (back := normal(card.back)) in repeated or _COMMON_BACK.fullmatch(back) else back
            )
        )
        pairing.by_likeness()
        pairing.by_key(lambda card: normal(card.front))
    return pairing.pairs


def _lasting_id(foreign_id: str) -> str | None:
    """A short or numbered id is a row's position, which says nothing once rows move."""
    return (
        foreign_id if len(foreign_id) >= 8 and not re.fullmatch(r"[A-Za-z_ -]*\d{1,7}", foreign_id) else None
    )


class _Pairing:
    """The pairs so far, and the cards of each side that are still open."""

    def __init__(self, old: Sequence[Stored], new: Sequence[Sides]) -> None:
        self.pairs: dict[int, int] = {}
        self.open_old = dict(enumerate(old))
        self.open_new = dict(enumerate(new))

    def pair(self, new: int, old: int) -> None:
        self.pairs[new] = old
        del self.open_new[new], self.open_old[old]

    def by_key(
        self,
        key: Callable[[Stored], Hashable],
        new_key: Callable[[Sides], Hashable] | None = None,
        *,
        unique: bool = False,
    ) -> None:
        if not (self.open_old and self.open_new):
            return
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, card in self.open_old.items():
            waiting[key(card)].append(index)
        keys = {index: (new_key or key)(card) for index, card in self.open_new.items()}  # type: ignore[arg-type]
        counts = Counter(keys.values())
        for index, value in keys.items():
            if (
                value
                and waiting.get(value)
                and not (unique and (counts[value] > 1 or len(waiting[value]) > 1))
            ):
                self.pair(index, waiting[value].popleft())

    def by_likeness(self) -> None:
        old = {index: _short(card) for index, card in self.open_old.items()}
        order, texts = list(old), [" ".join(sides) for sides in old.values()]
        every = len(old) * len(self.open_new) <= _ALL_PAIRS
        scored = []
        for rank, (index, card) in enumerate(self.open_new.items()):
            sides = _short(card)
            start = 0 if every else max(0, rank * len(old) // len(self.open_new) - _NEIGHBOURS)
            near = texts if every else texts[start : start + 2 * _NEIGHBOURS]
            for _, _, at in process.extract(
                " ".join(sides), near, scorer=fuzz.ratio, limit=3, score_cutoff=45
            ):
                if score := _likeness(old[order[start + at]], sides):
                    scored.append((-score, index, order[start + at]))
        for _, index, old_index in sorted(scored):
            if index in self.open_new and old_index in self.open_old:
                self.pair(index, old_index)


def _short(card: Sides) -> tuple[str, str]:
    return normal(card.front)[:_COMPARED], normal(card.back)[:_COMPARED]


def _likeness(old: tuple[str, str], new: tuple[str, str]) -> float:
    """How surely one card is an edit of the other; 0 if it is a different card."""
    front, back = map(_alike, old, new)
    if old[0] == new[0]:
        return 100 + back
    # Sister cards, such as those on precision and recall, have short backs that are much alike.
    size = min(len(old[1]), len(new[1]))
    if size >= 30 and fuzz.ratio(old[1], new[1]) >= (80 if size >= 120 else 93):
        return front + back
    if _NUMBERS.findall(old[0]) != _NUMBERS.findall(new[0]):  # "7 x 8" is no edit of "7 x 9".
        return 0
    return front + back if back >= 65 and _same_subject(old[0], new[0]) else 0


def _same_subject(one: str, other: str) -> bool:
    """Whether one front only respells or adds to the other's words. A swapped word makes another question."""
    fewer, more = sorted(
        ([w for w in re.findall(r"\w+", front) if w not in _FRAME] for front in (one, other)), key=len
    )
    return bool(fewer) and all(any(_same_word(word, candidate) for candidate in more) for word in fewer)


def _same_word(one: str, other: str) -> bool:
    return one == other or (min(len(one), len(other)) > 3 and OSA.distance(one, other) <= 1)
