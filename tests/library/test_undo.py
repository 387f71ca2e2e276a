"""Undoing imports, and choosing between a fix and the file."""

from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.library import importing, undo
from bot.library.importing import Choice, Source
from bot.notes.reading import Entry, Reading
from bot.ops.errors import VivaError
from bot.ops.settings import Settings
from bot.store import cards, decks, fixes, journal, learners
from bot.store.database import Database
from bot.store.learners import Role
from bot.store.schema import new_id
from tests.library.notes import BIOLOGY, GENE, HISTORY, OSMOSIS, SQUARES

VERSIONS = [*BIOLOGY, *SQUARES[:3], (GENE[0], "The unit of heredity."), ("Define osmosis", OSMOSIS[1])]


@given(
    st.lists(st.tuples(st.lists(st.sampled_from(VERSIONS), min_size=1), st.sampled_from(Choice)), max_size=5)
)
def test_undoing_retraces_any_run_of_imports(db, upload, shelf, imports):
    learner, states = learners.identify(db, "test", new_id(), Role.GUEST), []
    for pairs, choice in imports:
        before = shelf(learner)
        if upload(pairs, by=learner, choice=choice).undo:
            states.append(before)
    for state in reversed(states):
        undo.undo(db, learner.id)
        assert shelf(learner) == state
    with pytest.raises(VivaError, match="no import"):
        undo.undo(db, learner.id)


def test_an_undo_gives_back_the_name_the_course_and_the_visibility(db, put, tmp_path):
    first = put(SQUARES, public=True, course="Sums").deck
    (tmp_path / "biology.txt").unlink()
    put([*SQUARES, GENE], "squares.txt", course="Maths")
    assert "put “biology” back" in undo.undo(db, "owner")
    with db.read() as conn:
        [deck] = decks.every(conn)
    assert vars(deck) | {"revision": 0} == vars(first) | {"revision": 0}


def test_a_stale_button_and_another_learner_undo_nothing(db, upload, shelf, ann):
    stale = upload(BIOLOGY).undo
    last = upload(HISTORY, "history.txt").undo
    for who, which in [(ann.id, stale), (learners.owner(db).id, last)]:
        with pytest.raises(VivaError):
            undo.undo(db, who, which)
    assert len(shelf(ann)) == 2


def test_undo_works_on_postgres_and_only_so_many_imports_are_kept(postgres_url, tmp_path):
    with closing(Database.open(Settings(tmp_path, postgres_url))) as db:
        for number in range(journal.KEPT_IMPORTS + 2):
            deck = importing.store(db, Source("count"), Reading((Entry("Count?", str(number)),))).deck
        for _ in range(journal.KEPT_IMPORTS):
            undo.undo(db, "owner")
        with db.read() as conn:
            assert ([card.back for card in cards.in_deck(conn, deck.id)], undo.last(conn, "owner")) == (
                ["1"],
                None,
            )


@pytest.mark.parametrize(("keep", "back"), [(True, "My words"), (False, "The unit of heredity.")])
def test_a_fix_that_hides_an_edit_is_reported_until_the_learner_chooses(db, put, shelf, ann, keep, back):
    put([GENE, OSMOSIS])
    owner, (gene, osmosis) = learners.owner(db), shelf(ann)["biology"]
    with db.write() as conn:
        for learner in (owner, ann):
            cards.fix(conn, learner.id, gene.id, front="Gene?", back="My words")
            cards.fix(conn, learner.id, osmosis.id, front="Osmosis?")
    edited = [(GENE[0], "The unit of heredity."), (OSMOSIS[0], "Water crossing a membrane.")]
    report = put(edited)
    assert [(c.back, c.file_back) for c in report.conflicts] == [("My words", "The unit of heredity.")]
    assert "hidden by your own fix" in put(edited).text
    with db.write() as conn:
        fixes.settle(conn, owner.id, gene.id, keep=keep)
        assert [len(fixes.conflicts(conn, learner)) for learner in (owner, ann)] == [0, 1]
        card = cards.get(conn, owner, gene.id)
    assert (card.front, card.back) == ("Gene?", back)


def test_a_file_that_catches_up_with_a_fix_is_no_conflict(db, upload, shelf, ann):
    upload([GENE])
    with db.write() as conn:
        cards.fix(conn, ann.id, shelf(ann)["biology"][0].id, back="The unit of heredity.")
    assert not upload([(GENE[0], "The unit of heredity.")]).conflicts
