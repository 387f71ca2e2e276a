"""Importing into the database: identity, progress, history and privacy."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy.exc import OperationalError

from bot import explain
from bot.library import importing
from bot.library.identity import Source
from bot.library.updates import Choice
from bot.notes.export import FORMATS, export
from bot.notes.read import read
from bot.ops.errors import ModelError, StorageError, VivaError
from bot.ops.settings import Settings
from bot.store import cards, decks, imports, learners, reviews
from bot.store.database import Database
from bot.store.learners import Role
from bot.store.schema import utcnow
from tests.library.notes import BIOLOGY, ENZYME, GENE, HISTORY, OSMOSIS, PARIS, text
from tests.notes.files import anki_package


def ids(db, report):
    with db.read() as conn:
        return {card.front: card.id for card in cards.in_deck(conn, report.deck.id)}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (GENE, ("What is a gnee?", GENE[1])),
        (GENE, ("Define the unit of heredity", GENE[1])),
        (GENE, (GENE[0], "The unit of heredity.")),
        (GENE, ("Define a gene", "A stretch of DNA which holds the recipe for a single protein.")),
        (PARIS, ("Which city governs France?", "Paris")),
        (PARIS, ("The capital of France?", "Paris, on the Seine")),
    ],
)
def test_an_edited_card_keeps_its_identity(db, put, before, after):
    old = ids(db, put(BIOLOGY))
    report = put([HISTORY[0], *(after if pair == before else pair for pair in reversed(BIOLOGY))])
    assert (report.added, report.changed, report.removed) == ((HISTORY[0][0],), (after[0],), ())
    assert ids(db, report)[after[0]] == old[before[0]]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (PARIS, ("Capital of Spain?", "Madrid")),
        (("Is a whale a mammal?", "Yes"), ("Is a shark a fish?", "Yes")),
        (("7 x 8", "56"), ("7 x 9", "63")),
        (
            ("What is precision?", "True positives divided by all predicted positives."),
            ("What is recall?", "True positives divided by all actual positives."),
        ),
    ],
)
def test_a_similar_card_does_not_inherit_progress(put, before, after):
    put([GENE, before])
    report = put([GENE, after])
    assert (report.added, report.removed) == ((after[0],), (before[0],))


def test_twins_are_told_apart_by_their_backs(db, put):
    river, money = ("bank", "the edge of a river"), ("bank", "a place that keeps money")
    deck = put([river, money]).deck
    with db.read() as conn:
        old = [card.id for card in cards.in_deck(conn, deck.id)]
    put([("bank", "a place that keeps your money"), ("bank", "the sloping edge of a river")])
    with db.read() as conn:
        assert [card.id for card in cards.in_deck(conn, deck.id)] == old[::-1]


def test_a_card_that_vanishes_comes_back_with_its_history_and_fix(db, put):
    gene, owner = ids(db, put(BIOLOGY))[GENE[0]], learners.owner(db)
    with db.write() as conn:
        reviews.append(conn, owner.id, [reviews.Review(gene, utcnow(), "correct", 3)])
        cards.fix(conn, owner.id, gene, back="My own words")
    assert GENE[0] not in ids(db, put([OSMOSIS, ENZYME]))
    assert set(put(BIOLOGY).returned) == {GENE[0], PARIS[0]}
    with db.read() as conn:
        assert cards.get(conn, owner, gene).back == "My own words"
        assert len(reviews.log(conn, owner.id, gene)) == 1


def test_an_unchanged_file_changes_nothing(put):
    first, second = put(BIOLOGY), put(BIOLOGY)
    assert second.deck == first.deck
    assert "up to date" in second.text


@pytest.mark.parametrize("name", ["moved/biology.txt", "renamed.txt"])
def test_a_moved_file_is_the_same_deck(db, put, tmp_path, name):
    first = put(BIOLOGY)
    (tmp_path / "biology.txt").unlink()
    second = put([*BIOLOGY, HISTORY[0]], name)
    assert ids(db, first) == ids(db, second)


def test_two_files_with_one_name_are_two_decks(put):
    assert [put(BIOLOGY, "a/notes.txt").deck.name, put(HISTORY, "b/notes.txt").deck.name] == [
        "notes",
        "notes (2)",
    ]


def test_a_removed_deck_comes_back_private(db, put):
    first = put(BIOLOGY, public=True)
    assert put(BIOLOGY).deck.public
    with db.write() as conn:
        decks.retire(conn, first.deck.id, utcnow())
    again = put(BIOLOGY)
    assert (again.deck.id, again.deck.public, len(again.returned)) == (first.deck.id, False, 4)


def test_a_dry_run_reports_and_writes_nothing(db, put):
    assert "would add" in put(BIOLOGY, dry_run=True).text
    with db.read() as conn:
        assert not imports.any_deck(conn)
    before = ids(db, put(BIOLOGY))
    report = put([OSMOSIS], dry_run=True)
    assert (len(report.removed), ids(db, report)) == (3, before)


def test_an_import_is_all_or_nothing(db, put):
    first = put(BIOLOGY)
    before = ids(db, first)
    with db.write() as conn:
        conn.exec_driver_sql("CREATE TRIGGER full BEFORE UPDATE ON decks BEGIN SELECT no_room(); END")
    with pytest.raises((StorageError, OperationalError)):
        put(BIOLOGY + HISTORY)
    assert ids(db, first) == before


def test_anki_history_is_taken_once_and_scheduled(db, put):
    day = 86_400_000
    history = [(0, 19_000 * day, 1, 0), (0, 19_001 * day, 3, 1)]
    assert put(anki_package([(1, list(GENE), 1)], history), "deck.apkg").reviews == 2
    report = put(
        anki_package([(1, ["Rewritten", "wholly"], 1)], [*history, (0, 19_005 * day, 4, 1)]), "deck.apkg"
    )
    with db.read() as conn:
        assert [review.rating for review in reviews.log(conn, "owner")] == [1, 3, 4]
        assert (
            reviews.schedule(conn, "owner", ids(db, report)["Rewritten"]).last_review.timestamp()
            == 19_005 * 86_400
        )


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_can_take_the_place_of_its_file(db, put, tmp_path, format):
    first = put(BIOLOGY)
    before = ids(db, first)
    with db.read() as conn:
        data = export(cards.in_deck(conn, first.deck.id), format)
    (tmp_path / "biology.txt").unlink()
    assert ids(db, put(data, f"biology.{format}")) == before


def test_uploads_are_private_indexed_and_known_again_by_their_names(db):
    ann, bob = (learners.identify(db, "test", name, Role.MEMBER) for name in ("ann", "bob"))
    first = importing.add_upload(db, ann.id, "C:\\Users\\ann/../notes.txt", text(BIOLOGY))
    assert first.deck.source == "notes.txt"
    assert importing.add_upload(db, ann.id, "notes.txt", text(BIOLOGY[:3])).deck.id == first.deck.id
    assert (
        importing.add_upload(db, ann.id, "notes.txt", text(HISTORY), choice=Choice.SEPARATE).deck.name
        == "notes (2)"
    )
    assert importing.store(db, Source("notes.txt", learner_id=bob.id), read("n", text(BIOLOGY))).is_new
    with db.read() as conn:
        assert [
            len(decks.visible(conn, learner)) for learner in (ann, bob, learners.Learner("owner", Role.OWNER))
        ] == [2, 1, 0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bytes(importing.MAX_UPLOAD + 1), "50 MB"),
        (b"%PDF-1.4 torn", "damaged"),
        (text(BIOLOGY), "more than 3 cards"),
    ],
    ids=range(3),
)
def test_a_refused_upload_names_the_file_and_stores_nothing(db, data, cause):
    with pytest.raises(VivaError, match=f"notes.pdf: .*{cause}"):
        importing.add_upload(db, learners.owner(db).id, "notes.pdf", data, max_cards=3)
    with db.read() as conn:
        assert not imports.any_deck(conn)


@pytest.fixture
def offline(monkeypatch):
    def fail(*_):
        raise ModelError("The model could not be downloaded.")

    monkeypatch.setattr(explain, "index_deck", fail)


def test_cards_are_kept_when_the_model_cannot_be_fetched(db, offline):
    report = importing.add_data(db, Source("notes"), text(BIOLOGY))
    assert "not yet indexed" in report.text
    assert len(ids(db, report)) == 4


@pytest.mark.parametrize("backend", ["sqlite", "postgres"])
def test_the_starter_course_is_added_once_by_several_workers(request, tmp_path, offline, backend):
    settings = Settings(tmp_path, request.getfixturevalue("postgres_url") if backend == "postgres" else None)
    with closing(Database.open(settings)) as one, closing(Database.open(settings)) as other:
        with ThreadPoolExecutor() as pool:
            [report] = [
                report
                for reports in pool.map(importing.add_starter_course, [one, other])
                for report in reports
            ]
        assert report.deck.public and not report.left_out
        with one.write() as conn:
            assert all(card.section and card.askable for card in cards.in_deck(conn, report.deck.id))
            decks.retire(conn, report.deck.id, utcnow())
        assert importing.add_starter_course(one) == []
