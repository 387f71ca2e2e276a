import pytest

from bot.library import importing
from bot.library.identity import Source
from bot.notes.read import read
from bot.store import cards, decks, learners
from bot.store.learners import Role
from tests.library.notes import text


@pytest.fixture
def put(db, tmp_path):
    """Write a file and store it, without the wait for embeddings."""

    def put(pairs, name="biology.txt", **options):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(pairs if isinstance(pairs, bytes) else text(pairs))
        return importing.store(
            db, Source(path.name, str(path)), read(path.name, path.read_bytes()), **options
        )

    return put


@pytest.fixture
def ann(db):
    return learners.identify(db, "test", "ann", Role.MEMBER)


@pytest.fixture
def upload(db, ann):
    """Store a file as an upload, by default Ann's, without a process to read it in."""

    def upload(pairs, name="biology.txt", by=ann, **options):
        data = pairs if isinstance(pairs, bytes) else text(pairs)
        return importing.store(db, Source(name, learner_id=by.id), read(name, data), **options)

    return upload


@pytest.fixture
def shelf(db):
    """What a learner sees: each deck's cards, by the deck's name."""

    def shelf(learner):
        with db.read() as conn:
            return {deck.name: cards.seen_in(conn, learner, deck.id) for deck in decks.visible(conn, learner)}

    return shelf
