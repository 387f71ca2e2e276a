import os
from datetime import datetime, timezone
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from bot import explain
from bot.ops.settings import Settings
from bot.store import learners
from bot.store.database import Database
from bot.turn.desk import Desk
from bot.tutor.admission import Tutor
from tests.support import CARDS, Student, add_deck
from tests.support.postgres import Postgres, find_programs

KEPT = ("VIVA_CACHE", "VIVA_ANKI_PYTHON")

hypothesis_settings.register_profile(
    "viva",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("viva")


@pytest.fixture(scope="session", autouse=True)
def _scratch_home(tmp_path_factory):
    """No test can reach the developer's own data or channels."""
    for name in [name for name in os.environ if name.startswith("VIVA_") and name not in KEPT]:
        del os.environ[name]
    os.environ["VIVA_HOME"] = str(tmp_path_factory.mktemp("default-home"))
    os.environ["VIVA_LLM"] = "off"  # The writer's own tests turn it on.


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "notes").is_dir():
        pytest.skip("other people's note files are not beside the checkout")
    return folder


@pytest.fixture
def db(tmp_path):
    database = Database.open(Settings(tmp_path / "home"))
    yield database
    database.close()


@pytest.fixture
def desk(db):
    return Desk(db, learners.owner(db), datetime.now(timezone.utc), random=Random(0))


@pytest.fixture(scope="session")
async def tutor(tmp_path_factory):
    settings = Settings(tmp_path_factory.mktemp("home"))
    started = Tutor(settings, Database.open(settings))
    explain.index_deck(started.db, add_deck(started.db, "Biology", CARDS, public=True)[0].deck_id)
    await started.start()
    yield started
    await started.close()
    await started.warming


@pytest.fixture
def student(tutor):
    return Student(tutor)


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if not programs:
        pytest.skip("PostgreSQL's server is not installed")
    server = Postgres(programs)
    yield server
    server.close()


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()
