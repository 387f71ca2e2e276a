import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.ops.errors import StorageError
from bot.ops.settings import Settings
from bot.store.database import FILE_NAME, Database
from bot.store.migrate import all_tables


@pytest.mark.parametrize("engine", ["sqlite", "postgresql"])
def test_the_migrations_make_the_tables_that_the_code_declares(request, tmp_path, engine):
    url = request.getfixturevalue("postgres_url") if engine == "postgresql" else None
    with closing(Database.open(Settings(tmp_path, url))) as db, db.read() as conn:
        assert (
            compare_metadata(MigrationContext.configure(conn, opts={"compare_type": True}), all_tables())
            == []
        )


def test_a_home_from_a_newer_version_is_refused_untouched(tmp_path):
    Database.open(Settings(tmp_path)).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as conn, conn:
        conn.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StorageError, match="newer version"):
        Database.open(Settings(tmp_path))
    assert (tmp_path / FILE_NAME).read_bytes() == before
