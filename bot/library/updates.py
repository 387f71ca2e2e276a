"""One deck's update from a reading: planned while others write, then applied in a short transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import PurePath

from sqlalchemy.engine import Connection

from bot.library import courses, identity, jobs, merge
from bot.library.identity import NO_PATH, Source
from bot.library.merge import Changes
from bot.library.report import Report
from bot.notes.reading import Entry, Reading
from bot.store import decks, fixes, imports, journal, learners, media, reviews
from bot.store.cards import Origin
from bot.store.decks import Deck
from bot.store.imports import StoredCard
from bot.store.schema import new_id, utcnow
from bot.text.phrasing import count

_VERDICTS = {1: "incorrect", 2: "partial", 3: "correct", 4: "correct"}
_DECK_FIELDS = ("name", "source", "origin", "learner_id", "public", "course")
_FEW = 5  # Fewer cards than this are removed without asking, unless they are the whole deck.


class Choice(str, Enum):
    """What to do with a file that lacks much of its deck."""

    REPLACE = "replace"  # Remove the cards that it lacks.
    ADD = "add"  # Keep them.
    SEPARATE = "separate"  # Make it a new deck.


@dataclass(frozen=True)
class Options:
    """How a file is to be imported."""

    public: bool = False
    course: str = ""
    folder: str = ""  # Names the course of a deck that has none.
    choice: Choice | None = None
    dry_run: bool = False
    import_id: str = field(default_factory=new_id)  # Files that share one are undone together.


@dataclass(frozen=True)
class Update:
    """What a reading would do to a deck."""

    source: Source
    reading: Reading
    options: Options
    known: Deck | None
    old: list[StoredCard]
    changes: Changes
    is_sequel: bool = False  # It is no new file for the deck, but its export, or its scan once read.
    is_unread: bool = False  # A scan, of which nothing is known yet.

    @property
    def question(self) -> str:
        """What the learner must answer before this is applied."""
        if not self.known or self.known.retired_at or self.options.choice:
            return ""
        size, lost = sum(card.retired_at is None for card in self.old), self.changes.lost
        file, deck = self.source.name, self.known.name
        choices = "Replace the deck, add to it, or make a separate deck?"
        if self.is_unread and size:
            return f"{file} is a scan, and “{deck}” came from a file of that name. {choices}"
        if not lost or (lost < size and (lost < _FEW or 3 * lost <= size)):
            return ""
        return f"{file} lacks {lost:,} of the {count(size, 'card')} in “{deck}”. {choices}"


def plan(
    conn: Connection, source: Source, reading: Reading, options: Options, known: Deck | None, **more: bool
) -> Update:
    """Match a reading against a deck, or against none. This is the slow part, and it only reads."""
    known = None if options.choice is Choice.SEPARATE else known
    old = imports.stored(conn, known.id) if known else []
    changes = merge.changes(
        old,
        _from_notes(reading),
        utcnow(),
        reviewed=imports.studied(conn, known.id) if known else (),
        keep_missing=options.choice is Choice.ADD or reading.is_damaged or bool(reading.scans),
    )
    return Update(source, reading, options, known, old, changes, **more)


def _from_notes(reading: Reading) -> list[Entry]:
    return [entry for entry in reading.entries if entry.origin == Origin.NOTES.value]


def is_current(conn: Connection, update: Update) -> bool:
    """Whether the deck and its cards are still those that the update was planned on."""
    if not (known := update.known):
        return True
    deck = decks.get(conn, known.id)
    return (
        deck is not None
        and replace(deck, revision=known.revision) == known
        and imports.stored(conn, known.id) == update.old
    )


def preview(conn: Connection, update: Update) -> Report:
    """The report, with nothing changed."""
    report = _report(update, _deck_to_be(conn, update), len(_new_history(conn, update)))
    return replace(report, dry_run=True, question=update.question)


def apply(conn: Connection, update: Update) -> Report:
    """Make the deck match, and record how it was."""
    known, changes, learner_id = update.known, update.changes, update.source.importer_id
    deck, history = _deck_to_be(conn, update), _new_history(conn, update)
    fields = {name: getattr(deck, name) for name in _DECK_FIELDS}
    if not known:
        deck = decks.create(conn, **fields)
    is_changed = bool(changes.inserts or changes.updates or update.reading.scans) or deck != known
    if is_changed:
        imports.insert(conn, deck.id, changes.inserts)
        imports.update(conn, changes.updates)
        if not known:
            imports.insert_written(conn, deck.id, _written(update))
        decks.touch(conn, deck.id, retired_at=None, **fields)
        journal.record(conn, learner_id, update.options.import_id, _step(update, deck), utcnow())
        _hold_media(conn, deck.id, update)
        jobs.wanted(conn, deck.id)
    if history:
        from bot.study import scheduling

        reviews.append(conn, learner_id, history)
        scheduling.rebuild(conn, learner_id, {review.card_id for review in history})
    learner = learners.get(conn, learner_id)
    return replace(
        _report(update, replace(deck, revision=deck.revision + is_changed), len(history)),
        undo=update.options.import_id if is_changed else "",
        conflicts=tuple(fixes.conflicts(conn, learner, deck.id)) if learner and known else (),
    )


def _deck_to_be(conn: Connection, update: Update) -> Deck:
    source, known, options = update.source, update.known, update.options
    course = options.course or (known and known.course) or options.folder
    if course and (learner := learners.get(conn, source.importer_id)):
        course = courses.spelled(conn, learner, course)
    if not known:
        name = identity.free_name(conn, source)
        return Deck("", name, source.name, source.origin, source.learner_id, options.public, course=course)
    deck = replace(known, course=course, retired_at=None, public=options.public or _stays_public(update))
    if not update.is_sequel:
        # An upload of an edit leaves the deck with its file, to be updated from there too.
        keeps_file = source.origin == NO_PATH and known.source == source.name
        deck = replace(deck, source=source.name, origin=known.origin if keeps_file else source.origin)
    if known.retired_at or PurePath(deck.source).stem != PurePath(known.source).stem:
        deck = replace(deck, name=identity.free_name(conn, source, own_id=known.id))
    return replace(deck, learner_id=None) if options.public else deck


def _stays_public(update: Update) -> bool:
    """Only the file that was made public may publish more; any other may only leave things as they are."""
    known, changes = update.known, update.changes
    if not known or not known.public or known.retired_at:
        return False
    is_same_file = update.source.has_path and update.source.origin == known.origin
    return is_same_file or not (
        changes.inserts or changes.changed or changes.returned or update.reading.scans
    )


def _written(update: Update) -> list[tuple[StoredCard, str]]:
    """An export's written cards, each with the id that its passage has here."""
    entries = _from_notes(update.reading)
    passages = {entry.foreign_id: card for entry, card in zip(entries, update.changes.inserts, strict=True)}
    return [
        (merge.stored(entry, new_id())._replace(position=passage.position), passage.id)
        for entry in update.reading.entries
        if entry.origin == Origin.WRITTEN.value and (passage := passages.get(entry.passage_id))
    ]


def _step(update: Update, deck: Deck) -> journal.Step:
    known = update.known
    if not known:
        return journal.Step(deck.id, {"in_use": False}, [], [])
    before = {
        name: getattr(known, name) for name in _DECK_FIELDS if getattr(known, name) != getattr(deck, name)
    }
    overwritten = {card.id for card in update.changes.updates}
    return journal.Step(
        deck.id,
        before | {"in_use": known.retired_at is None},
        [card for card in update.old if card.id in overwritten],
        [card.id for card in update.changes.inserts],
    )


def _hold_media(conn: Connection, deck_id: str, update: Update) -> None:
    """Store the file's pictures and sounds, and let go of those that no card has or could get back."""
    held, brought = media.held(conn, deck_id), update.reading.media
    media.add(conn, deck_id, {digest: item for digest, item in brought.items() if digest not in held})
    if unused := held - brought.keys():
        unused -= _digests(imports.stored(conn, deck_id)) | journal.media_of(conn, deck_id)
        media.release(conn, deck_id, unused)


def _digests(cards: Sequence[StoredCard]) -> set[str]:
    return {digest for card in cards for digest in card.front_media + card.back_media}


def _new_history(conn: Connection, update: Update) -> list[reviews.Review]:
    """The file's reviews that an earlier import has not already brought."""
    pairs = zip(update.changes.ids, _from_notes(update.reading), strict=True)
    past = [(card_id, review) for card_id, entry in pairs for review in entry.history]
    have = imports.review_times(conn, update.source.importer_id, list({card_id for card_id, _ in past}))
    return [
        reviews.Review(card_id, review.at, _VERDICTS[review.rating], review.rating)
        for card_id, review in past
        if (card_id, review.at) not in have
    ]


def _report(update: Update, deck: Deck, reviews_taken: int) -> Report:
    known, changes, reading = update.known, update.changes, update.reading
    new_ids, askable = {card.id for card in changes.inserts}, sum(entry.askable for entry in reading.entries)
    kept_sections = sum(not card.askable for card in changes.kept)
    returned = changes.returned
    if known and known.retired_at:
        pairs = zip(changes.ids, _from_notes(reading), strict=True)
        returned = [entry.front for card_id, entry in pairs if card_id not in new_ids]
    return Report(
        deck,
        file=update.source.name,
        before=known,
        cards=askable + len(changes.kept) - kept_sections,
        sections=len(reading.entries) - askable + kept_sections,
        added=tuple(card.front for card in changes.inserts),
        changed=tuple(changes.changed),
        removed=tuple(changes.removed),
        returned=tuple(returned),
        kept=() if reading.scans else tuple(card.front for card in changes.kept),
        left_out=reading.omissions,
        reviews=reviews_taken,
        is_damaged=reading.is_damaged,
        is_upload=update.source.learner_id is not None,
        scanning=len(reading.scans),
    )
