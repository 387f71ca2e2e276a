"""Cards to files, each of which imports back to the same cards."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType

from bot.notes.formats import own
from bot.notes.media import data_address
from bot.notes.reading import Media
from bot.ops.errors import VivaError
from bot.store.cards import Card
from bot.store.decks import Deck, course_of
from bot.store.media import Content
from bot.store.reviews import Review


def _json_lines(items: Iterable[Mapping[str, object]]) -> bytes:
    text = "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in items)
    # Some programs split lines at these too.
    return text.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}).encode()


def _jsonl(records: Sequence[own.Record], media: Mapping[str, Media]) -> bytes:
    def with_media() -> Iterator[own.Record]:
        unwritten = dict(media)
        for record in records:
            digests = [digest for side in own.SIDES for digest in record.get(side, ())]
            new = {digest: data_address(unwritten.pop(digest)) for digest in digests if digest in unwritten}
            yield {**record, "media": new} if new else record

    return _json_lines(with_media())


def _apkg(records: Sequence[own.Record], media: Mapping[str, Media]) -> bytes:
    from bot.notes.formats.anki import export as package

    return package.write(records, media)


_WRITERS: dict[str, Callable[[Sequence[own.Record], Mapping[str, Media]], bytes]] = {
    "jsonl": _jsonl,
    "csv": own.write_csv,
    "md": own.write_markdown,
    "apkg": _apkg,
}
FORMATS = tuple(_WRITERS)


def export(
    cards: Sequence[Card],
    format: str,
    decks: Mapping[str, Deck] = MappingProxyType({}),
    media: Callable[[str], Content | None] = lambda digest: None,
) -> bytes:
    """Cards as a file. `decks` has their decks by id, and `media` finds their pictures by digest."""
    if format not in _WRITERS:
        raise VivaError(f"Cards can be exported as {', '.join(FORMATS)}, but not as {format}.")
    digests = dict.fromkeys(digest for card in cards for digest in (*card.front_media, *card.back_media))
    found = {digest: Media(stored.data, stored.type) for digest in digests if (stored := media(digest))}
    return _WRITERS[format]([_record(card, decks.get(card.deck_id), found) for card in cards], found)


def _record(card: Card, deck: Deck | None, media: Mapping[str, Media]) -> own.Record:
    sides = {side: [digest for digest in getattr(card, side) if digest in media] for side in own.SIDES}
    optional = {"options": card.options, "path": card.path, "passage": card.passage_id, **sides}
    return {
        "id": card.id,
        "deck": card.deck,
        "source": deck.source if deck else card.deck,
        "course": course_of(deck) if deck else card.deck,
        **{
            name: getattr(card, name)
            for name in ("front", "back", "section", "place", "hint", "askable", "origin")
        },
        "pictures": sum(media[digest].type.startswith("image") for side in sides.values() for digest in side),
        **{name: value for name, value in optional.items() if value},
    }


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
