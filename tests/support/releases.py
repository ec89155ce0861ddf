"""What earlier releases stored. See fixtures/README.md."""

import datetime as dt
import json
import shutil
from contextlib import closing
from pathlib import Path

from alembic import command as alembic
from alembic.config import Config
from sqlalchemy import MetaData, create_engine

from scorekeeper.storage import schema
from scorekeeper.storage.database import Database

FIXTURES = Path(__file__).parents[1] / "fixtures"


def known(fixture):
    return json.loads((FIXTURES / fixture / "known.json").read_bytes())


def install(fixture, settings):
    """Puts the fixture's database, still at its own schema, where the settings look for it."""
    file = FIXTURES / fixture / "scorekeeper.db"
    if settings.database_url:
        _copy_to_postgres(file, settings.database_url)
    else:
        settings.data_dir.mkdir()
        shutil.copy(file, settings.data_dir)


def _copy_to_postgres(file, url):
    source = create_engine(f"sqlite:///file:{file}?immutable=1&uri=true")
    with closing(Database(url)) as database, database.engine.begin() as target:
        target.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", str(schema.MIGRATIONS))
        with source.connect() as fixture:
            alembic.upgrade(
                config, fixture.exec_driver_sql("SELECT * FROM alembic_version").scalar()
            )
            (tables := MetaData()).reflect(fixture)
            target.exec_driver_sql("SET LOCAL session_replication_role = replica")  # any order
            for table in tables.sorted_tables:
                rows = [_in_utc(row) for row in fixture.execute(table.select()).mappings()]
                if rows and table.name != "alembic_version":
                    target.execute(table.insert(), rows)
    source.dispose()


def _in_utc(row):
    times = {key: v.replace(tzinfo=dt.UTC) for key, v in row.items() if isinstance(v, dt.datetime)}
    return {**row, **times}


def kept_of(old, new):
    """The part of `new` that `old` has keys for, since a later release may add more."""
    if isinstance(old, dict):
        return {key: kept_of(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [kept_of(*pair) for pair in zip(old, new, strict=True)]
    return new


def totals(phone, session):
    return last_row(phone.get(f"{session}/sheet.csv").text)


def last_row(sheet_csv):
    """Up to `detail`, after which a later release may add columns."""
    return sheet_csv.splitlines()[-1].rstrip(",") + ","
