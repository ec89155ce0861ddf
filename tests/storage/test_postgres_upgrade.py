"""The schema 1 fixture's rows, in a PostgreSQL database that is still at schema 1."""

import datetime as dt

import pytest
from alembic import command as alembic
from alembic.config import Config
from sqlalchemy import MetaData, create_engine

from scorekeeper.storage import schema
from scorekeeper.storage.database import Database
from tests.support.files import command
from tests.support.phones import ClientPhone
from tests.test_releases import DATABASE, KNOWN, totals


def fill_at_schema_1(url):
    database = Database(url)
    source = create_engine(f"sqlite:///file:{DATABASE}?immutable=1&uri=true")
    with database.engine.begin() as target, source.connect() as fixture:
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", str(schema.MIGRATIONS))
        alembic.upgrade(config, "1")
        (tables := MetaData()).reflect(fixture)
        target.exec_driver_sql("SET LOCAL session_replication_role = replica")  # any order of rows
        for table in tables.sorted_tables:
            rows = [in_utc(row) for row in fixture.execute(table.select()).mappings()]
            if rows and table.name != "alembic_version":
                target.execute(table.insert(), rows)
    source.dispose()
    database.close()


def in_utc(row):
    times = {key: v.replace(tzinfo=dt.UTC) for key, v in row.items() if isinstance(v, dt.datetime)}
    return {**row, **times}


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_it_is_migrated_whole(new_app, settings, database_url):
    fill_at_schema_1(database_url)
    phone = ClientPhone(new_app(settings)).opening(KNOWN["groups"]["Friends"])
    assert {session: totals(phone, session) for session in KNOWN["totals"]} == KNOWN["totals"]
    verified = command(settings.data_dir, "verify", "--database-url", database_url)
    assert verified.output == "21 sessions checked, 0 off.\n"
