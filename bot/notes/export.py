"""Cards to files, each of which imports back to the same cards."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType

from bot.notes.formats import own
from bot.ops.errors import VivaError
from bot.store.cards import Card
from bot.store.reviews import Review


def _json_lines(items: Iterable[Mapping[str, object]]) -> bytes:
    text = "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in items)
    # Some programs split lines at these too.
    return text.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}).encode()


def _jsonl(cards: Sequence[Card], sources: Mapping[str, str]) -> bytes:
    fields = ("front", "back", "section", "place", "hint", "askable")
    return _json_lines(
        {
            "id": card.id,
            "deck": card.deck,
            "source": sources.get(card.deck_id, card.deck),
            **{name: getattr(card, name) for name in fields},
        }
        for card in cards
    )


def _apkg(cards: Sequence[Card], sources: Mapping[str, str]) -> bytes:
    from bot.notes.formats import anki_export

    return anki_export.write(cards)


_WRITERS: dict[str, Callable[[Sequence[Card], Mapping[str, str]], bytes]] = {
    "jsonl": _jsonl,
    "csv": own.write_csv,
    "md": own.write_markdown,
    "apkg": _apkg,
}
FORMATS = tuple(_WRITERS)


def export(cards: Sequence[Card], format: str, sources: Mapping[str, str] = MappingProxyType({})) -> bytes:
    """Cards as a file. `sources` gives the name of each deck's file, by the deck's id."""
    if format not in _WRITERS:
        raise VivaError(f"Cards can be exported as {', '.join(FORMATS)}, but not as {format}.")
    return _WRITERS[format](cards, sources)


def export_reviews(log: Sequence[Review], format: str, names: Mapping[str, tuple[str, str]]) -> bytes:
    """A review log as a file. `names` gives each card's deck and front, by its id."""
    if format not in ("jsonl", "csv"):
        raise VivaError(f"The review log can be exported as jsonl or csv, but not as {format}.")
    header = ["id", "at", "card", "deck", "front", "verdict", "rating", "answer", "replaces"]
    rows = [
        [
            r.id,
            r.at.isoformat(),
            r.card_id,
            *names.get(r.card_id, ("", "")),
            r.verdict,
            r.rating,
            r.answer,
            r.replaces,
        ]
        for r in log
    ]
    if format == "jsonl":
        return _json_lines(dict(zip(header, row, strict=True)) for row in rows)
    return own.spreadsheet([header, *([str(cell or "") for cell in row] for row in rows)])
