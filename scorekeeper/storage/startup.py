from scorekeeper.settings import Settings
from scorekeeper.storage import groups, schema
from scorekeeper.storage.database import Database


def open_database(settings: Settings) -> Database:
    """Ready for use: made if it is missing, migrated, and with a first group."""
    database = Database(settings.url_of_database)
    if database.file:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    schema.migrate(database)
    groups.ensure_first(database)
    return database
