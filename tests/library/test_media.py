"""Pictures and sounds: stored once, as private as their deck, and gone with it."""

import io
from dataclasses import replace

import pytest
from PIL import Image
from sqlalchemy import func, select

from bot.accounts import access
from bot.library import exporting, importing, undo
from bot.library.importing import Source
from bot.notes.reading import Entry, Media, Reading
from bot.ops.errors import VivaError
from bot.store import decks, journal, learners, media
from bot.store.learners import Role
from bot.store.schema import utcnow


def picture(shade):
    Image.new("L", (120, 120), shade).save(file := io.BytesIO(), "PNG")
    return Media(file.getvalue(), "image/png")


DARK, LIGHT = picture(20), picture(220)


def store(db, learner, *pictures):
    entries = tuple(Entry("What is this?", "A shade", front_media=(each.digest,)) for each in pictures)
    reading = Reading(entries, media={each.digest: each for each in pictures})
    return importing.store(db, Source("shades.md", learner_id=learner.id), reading)


def stored(db):
    with db.read() as conn:
        return conn.scalar(select(func.count()).select_from(media.media))


def seen(db, learner, item):
    with db.read() as conn:
        return media.get(conn, learner, item.digest)


@pytest.fixture
def guest(db):
    return learners.identify(db, "test", "guest", Role.GUEST)


def test_a_picture_is_seen_only_through_a_deck_in_use(db, ann, guest):
    deck = store(db, ann, DARK).deck
    assert seen(db, ann, DARK) == media.Media("image/png", DARK.data)
    assert not seen(db, guest, DARK) and not seen(db, learners.owner(db), DARK)
    with db.write() as conn:
        decks.retire(conn, deck.id, utcnow())
    assert not seen(db, ann, DARK)


def test_a_picture_is_stored_once_and_erased_with_its_last_holder(db, ann, guest):
    store(db, ann, DARK), store(db, guest, DARK, LIGHT)
    with db.read() as conn:
        assert media.stored_by_guests(conn) == media.stored_by(conn, guest.id) == len(DARK.data + LIGHT.data)
    assert stored(db) == len(access.export_data(db, guest)["media"]) == 2
    access.erase(db, guest.id)
    assert (stored(db), bool(seen(db, ann, DARK))) == (1, True)


def test_a_replaced_picture_is_kept_only_while_an_undo_could_bring_it_back(db, ann, shelf):
    store(db, ann, DARK), store(db, ann, LIGHT)
    undo.undo(db, ann.id)
    assert shelf(ann)["shades"][0].front_media == (DARK.digest,) and seen(db, ann, DARK)
    for shade in range(journal.KEPT_IMPORTS + 5):
        store(db, ann, picture(100 + shade))
    assert stored(db) == journal.KEPT_IMPORTS + 1


def test_cards_that_differ_only_in_their_pictures_keep_their_own_progress(db, ann, shelf):
    store(db, ann, DARK, LIGHT)
    before = [card.id for card in shelf(ann)["shades"]]
    store(db, ann, LIGHT, DARK)
    assert [card.id for card in shelf(ann)["shades"]] == before[::-1]


def test_an_export_carries_pictures_and_an_upload_needs_room_for_them(db, ann, guest):
    package = exporting.cards_file(db, ann, [store(db, ann, DARK).deck], "apkg")
    with pytest.raises(VivaError, match="pictures and sounds need more"):
        importing.add_upload(db, guest.id, "shades.apkg", package, max_media=10)
    importing.add_upload(db, guest.id, "shades.apkg", package, max_media=10_000)
    assert seen(db, guest, DARK).data == DARK.data


def test_an_export_edited_as_a_spreadsheet_loses_no_picture(db, ann, upload, shelf):
    entries = (
        Entry("What is this?", "A shade", front_media=(DARK.digest,)),
        Entry("Draw it lighter", "", back_media=(LIGHT.digest,)),
    )
    reading = Reading(entries, media={each.digest: each for each in (DARK, LIGHT)})
    deck = importing.store(db, Source("shades.md", learner_id=ann.id), reading).deck
    sheet, before = exporting.cards_file(db, ann, [deck], "csv"), shelf(ann)["shades"]
    assert not upload(sheet, "cards.csv").undo
    upload(sheet.replace(b"A shade", b"Dark grey"), "cards.csv")
    assert shelf(ann)["shades"] == [replace(before[0], back="Dark grey"), before[1]]
