"""Viva's own exports, imported again."""

from contextlib import closing

import pytest

from bot.library import exporting, importing
from bot.library.importing import Source
from bot.notes.export import FORMATS
from bot.notes.read import read
from bot.notes.reading import Entry, Reading
from bot.ops.settings import Settings
from bot.store import cards, decks, imports, learners
from bot.store.database import Database
from tests.library.notes import BIOLOGY, HISTORY, SQUARES

TIDES = "A neap tide follows a half moon, when the sun and the moon pull at right angles."


@pytest.fixture
def export(db, ann, put, upload):
    """Ann's export, of a shared deck with her fix, an upload, prose with a written card, and her notes."""
    shared = put(SQUARES, "sums.txt", course="Maths").deck
    upload(BIOLOGY)
    tides = importing.store(
        db, Source("tides.md", learner_id=ann.id), Reading((Entry("Tides", TIDES, askable=False),))
    )
    with db.write() as conn:
        cards.fix(conn, ann.id, cards.in_deck(conn, shared.id)[0].id, back="Four")
        (passage,) = imports.stored(conn, tides.deck.id)
        written = passage._replace(
            id="w" * 16, front="What follows a half moon?", back="A neap tide", askable=True
        )
        imports.insert_written(conn, tides.deck.id, [(written, passage.id)])
        own = decks.create(conn, decks.CHAT_DECK, decks.CHAT_DECK, origin=decks.CHAT, learner_id=ann.id)
        cards.append(conn, own.id, HISTORY)

    def export(format, name=None):
        with db.read() as conn:
            chosen = [deck for deck in decks.visible(conn, ann) if name in (None, deck.name)]
        return exporting.cards_file(db, ann, chosen, format)

    return export


@pytest.mark.parametrize("name", [None, "sums", "biology"])
@pytest.mark.parametrize("format", FORMATS)
def test_your_own_export_changes_nothing(export, upload, shelf, ann, format, name):
    before = shelf(ann)
    report = upload(export(format, name), f"cards.{format}")
    assert (shelf(ann), report.undo, report.question) == (before, "", "")
    assert "differs" not in report.text


@pytest.mark.parametrize("format", FORMATS)
def test_in_a_new_home_the_decks_come_back_as_decks_once(export, shelf, ann, tmp_path, format):
    reading = read(f"cards.{format}", export(format))
    with closing(Database.open(Settings(tmp_path / "new"))) as new:
        undos = [importing.store(new, Source(f"cards.{format}"), reading).undo for _ in range(2)]
        owner = learners.owner(new)
        with new.read() as conn:
            found = {deck.name: (deck, cards.in_deck(conn, deck.id)) for deck in decks.visible(conn, owner)}
            assert decks.chat_deck(conn, owner.id) == found["My notes"][0].id
    assert undos[0] and not undos[1]
    assert {name: {(c.front, c.back, c.origin) for c in some} for name, (_, some) in found.items()} == {
        name: {(c.front, c.back, c.origin) for c in some} for name, some in shelf(ann).items()
    }
    assert found["sums"][0].course == "Maths"
    passage, written = sorted(found["tides"][1], key=lambda card: card.askable)
    assert written.passage_id == passage.id


def test_an_edited_export_of_one_deck_updates_it_and_an_old_one_of_all_does_not(export, upload, shelf, ann):
    old = export("csv")
    assert (
        len(upload(export("csv", "biology").replace(b"Paris", b"Paris on the Seine"), "cards.csv").changed)
        == 1
    )
    edited = shelf(ann)
    assert edited["biology"][-1].back == "Paris on the Seine"
    assert "left as it is" in upload(old, "cards.csv").text
    assert shelf(ann) == edited
