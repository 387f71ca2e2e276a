import pytest

from bot.ops.settings import Settings
from bot.store import decks
from bot.store.database import Database
from bot.tutor.admission import Tutor
from tests.support import CARDS, add_deck, app_for
from tests.telegram.phone import Phone
from tests.telegram.stand_in import BotApi


@pytest.fixture
async def api():
    async with BotApi() as server:
        yield server
    assert not [refusal for refusal in server.refusals if refusal[1] == 404]


@pytest.fixture
async def closed_bot(tutor, api):
    async with app_for(tutor, **api.env):
        yield api


@pytest.fixture
async def open_bot(tutor, api):
    async with app_for(tutor, **api.env, VIVA_TELEGRAM_OPEN=1):
        yield api


@pytest.fixture
def phone(tutor, open_bot):
    return Phone(open_bot, tutor.db)


@pytest.fixture
def stranger(tutor, closed_bot):
    return Phone(closed_bot, tutor.db)


@pytest.fixture
async def tutor_on():
    """Starts tutors on homes of their own."""
    started = []

    async def start(home, database_url=None):
        settings = Settings(home, database_url)
        started.append(worker := Tutor(settings, Database.open(settings)))
        with worker.db.read() as conn:
            is_empty = not decks.every(conn)
        if is_empty:  # Or it would import the starter course.
            add_deck(worker.db, "Biology", CARDS, public=True)
        await worker.start()
        return worker

    yield start
    for worker in started:
        await worker.close()
        worker.db.close()
