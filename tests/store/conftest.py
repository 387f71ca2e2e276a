from contextlib import closing

import pytest

from bot.ops.settings import Settings
from bot.store.database import Database


@pytest.fixture(params=["sqlite", "postgres"])
def any_settings(request, tmp_path):
    url = request.getfixturevalue("postgres_url") if request.param == "postgres" else None
    return Settings(tmp_path / "any", url)


@pytest.fixture
def any_db(any_settings):
    with closing(Database.open(any_settings)) as database:
        yield database
