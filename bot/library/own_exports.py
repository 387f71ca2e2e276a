"""Knows Viva's own exports when they come back, so that they make no second copy of a deck."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlalchemy.engine import Connection

from bot.library import courses, identity, merge, updates
from bot.library.identity import NO_PATH, Source
from bot.library.report import Report
from bot.library.updates import Options, Update
from bot.notes.reading import Entry, ExportedDeck, Reading
from bot.store import cards, decks, imports, learners
from bot.store.cards import Card, Origin
from bot.store.decks import Deck
from bot.store.imports import StoredCard


def plan(conn: Connection, source: Source, reading: Reading, options: Options) -> Iterator[Update | Report]:
    """For each deck in an export: its update, or the report that it is here already.

    An edited export of one deck updates that deck. One of several decks only brings those that are missing,
    since it may be old, and nobody means to set all their decks back at once.
    """
    learner = learners.get(conn, source.importer_id)
    visible = decks.visible(conn, learner) if learner else []
    editable = identity.editable(conn, source)
    groups = _by_deck(reading.entries)
    for exported, entries in groups.items():
        own = identity.exported_from(conn, editable, entries)
        here = own if own and not own.retired_at else identity.exported_from(conn, visible, entries)
        if here and learner:
            seen = cards.seen_in(conn, learner, here.id)
            # A CSV file has no pictures, and so no card whose answer is one.
            differs = _sides([card for card in seen if card.back or reading.media]) != _sides(entries)
            if len(groups) > 1 or not (differs or options.public or options.course):
                yield _left_alone(source, here, seen, options, differs=differs)
                continue
        if own and not reading.media:
            entries = _with_media(entries, imports.stored(conn, own.id))
        yield _update(conn, source, _part(reading, entries), options, exported, own, alone=len(groups) == 1)


def _update(
    conn: Connection,
    source: Source,
    reading: Reading,
    options: Options,
    exported: ExportedDeck,
    own: Deck | None,
    *,
    alone: bool,
) -> Update:
    name, file, course = map(courses.tidied, (exported.name, exported.source, exported.course))
    if course not in ("", name) and courses.is_name(course):
        options = replace(options, folder=course)
    if not own and alone and (same_file := identity.find_deck(conn, source, reading.entries)):
        return updates.plan(conn, source, reading, options, same_file)
    source = replace(source, title=name[: identity.LONGEST_NAME])
    if not own and not alone:
        source = replace(source, name=file[: identity.LONGEST_NAME] or source.title, origin=NO_PATH)
    if not own and file == decks.CHAT_DECK and not decks.chat_deck(conn, source.importer_id):
        source = Source(file, decks.CHAT, source.importer_id)
        options = replace(options, public=False)
    return updates.plan(conn, source, reading, options, own, is_sequel=True)


def _by_deck(entries: Sequence[Entry]) -> dict[ExportedDeck, list[Entry]]:
    """A card that was added to the export by hand belongs with those above it."""
    groups: dict[ExportedDeck, list[Entry]] = {}
    by_name: dict[tuple[str, str], ExportedDeck] = {}
    deck = next(entry.deck for entry in entries if entry.deck)
    for entry in entries:
        if entry.deck and entry.deck.name:
            deck = by_name.setdefault((entry.deck.name, entry.deck.source), entry.deck)
        groups.setdefault(deck, []).append(entry)
    return groups


def _with_media(entries: list[Entry], stored: Sequence[StoredCard]) -> list[Entry]:
    """Entries of an export that could not carry pictures and sounds, with those that their cards have."""
    shown = [card for card in stored if card.retired_at is None and card.front_media + card.back_media]
    by_id = {known_as: card for card in shown for known_as in (card.id, card.foreign_id) if known_as}
    return [
        replace(entry, front_media=card.front_media, back_media=card.back_media)
        if (card := by_id.get(entry.foreign_id))
        else entry
        for entry in entries
    ] + [merge.entry_of(card) for card in shown if not card.back]


def _part(reading: Reading, entries: list[Entry]) -> Reading:
    used = {digest for entry in entries for digest in entry.front_media + entry.back_media}
    is_first = entries[0].foreign_id == reading.entries[0].foreign_id  # Omissions are reported once.
    omissions = reading.omissions if is_first or reading.is_damaged else ()
    return Reading(
        tuple(entries), omissions, {digest: reading.media[digest] for digest in used & reading.media.keys()}
    )


def _sides(items: Sequence[Card] | Sequence[Entry]) -> list[tuple[str, str, str]]:
    return sorted((item.front, item.back, item.hint) for item in items if item.origin == Origin.NOTES.value)


def _left_alone(source: Source, deck: Deck, seen: list[Card], options: Options, *, differs: bool) -> Report:
    askable = sum(card.askable for card in seen)
    warning = "It differs from the export, and was left as it is. To update it, import an export of it alone."
    return Report(
        deck,
        file=source.name,
        before=deck,
        cards=askable,
        sections=len(seen) - askable,
        dry_run=options.dry_run,
        warning=warning if differs else "",
    )
