import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from scorekeeper.settings import Settings
from scorekeeper.storage import Unavailable, groups, schema
from scorekeeper.storage.startup import open_database


@pytest.mark.both_databases
def test_the_migrations_give_the_tables_that_the_code_declares(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_the_migrations_are_numbered_from_1_without_a_gap():
    newest_first = ScriptDirectory(schema.MIGRATIONS).walk_revisions()
    assert [script.revision for script in newest_first] == schema.KNOWN[::-1]


def test_sqlite_commits_are_durable(tmp_path):
    with open_database(Settings(tmp_path / "odd ?#%20 name")).reading() as db:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        found = [db.connection().exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas]
    assert found == ["wal", 2, 1]
    assert (tmp_path / "odd ?#%20 name" / "scorekeeper.db").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE alembic_version SET version_num = '999'", "from a newer Scorekeeper"),
        ("DROP TABLE alembic_version", "not Scorekeeper's"),
        ("ALTER TABLE player_group RENAME TO customer", "not Scorekeeper's"),
    ],
)
def test_a_database_that_is_not_for_this_program_is_left_untouched(tmp_path, change, cause):
    open_database(Settings(tmp_path)).close()
    file = tmp_path / "scorekeeper.db"
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(change)
    before = file.read_bytes()
    with pytest.raises(Unavailable, match=cause):
        open_database(Settings(tmp_path))
    assert file.read_bytes() == before


@pytest.mark.both_databases
def test_a_newer_schema_is_refused_and_stays(settings, database):
    with database.writing() as db:
        db.connection().exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(Unavailable, match=r"from a newer Scorekeeper \(schema 999\)"):
        open_database(settings)
    with database.reading() as db:
        assert MigrationContext.configure(db.connection()).get_current_revision() == "999"


def test_a_migration_that_orphans_rows_is_taken_back(settings, database, phone, monkeypatch):
    session = phone.start("plain", "Ana", "Ben")
    monkeypatch.setattr(schema, "KNOWN", [*schema.KNOWN, "999"])
    monkeypatch.setattr(schema, "_upgrade", lambda db: db.exec_driver_sql("DELETE FROM player"))
    with pytest.raises(Unavailable, match="would lose rows"):
        open_database(settings)
    assert "Ana" in phone.get(f"{session}/players").text
    with database.reading() as db:
        assert db.connection().exec_driver_sql("SELECT count(*) FROM player").scalar() == 2


@pytest.mark.both_databases
def test_a_reader_sees_no_write_made_meanwhile(database):
    with database.reading() as db:
        before = len(groups.every(db))
        with database.writing() as other:
            groups.add(other, "Club")
        assert len(groups.every(db)) == before
    with database.reading() as db:
        assert len(groups.every(db)) == before + 1
