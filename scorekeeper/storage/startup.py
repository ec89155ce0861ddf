import logging
from collections.abc import Callable
from contextlib import closing

from scorekeeper.settings import Settings
from scorekeeper.storage import groups, schema, staging, uploads
from scorekeeper.storage.database import Database
from scorekeeper.storage.secret import secret_file

log = logging.getLogger(__name__)


def open_database(
    settings: Settings, refresh: Callable[[Database], None] = lambda _: None
) -> Database:
    """Ready for use: made if it is missing, migrated, and with a first group.

    `refresh` runs after the migration, also for a file that later takes this one's place.
    """

    def adopt(reopening: Database) -> None:
        schema.adopt(reopening)
        with closing(Database(settings.url_of_database)) as other:  # `reopening` isn't open yet
            refresh(other)

    # A browser stores the database after each request, which needs it whole in one file.
    database = Database(settings.url_of_database, adopt, write_ahead_log=not settings.pocket)
    if database.file:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    was_lost = (
        database.file and not database.file.exists() and secret_file(settings.data_dir).exists()
    )
    schema.migrate(database)
    if was_lost:
        log.warning("The database %s was missing, so a new, empty one was made.", database)
    groups.ensure_first(database)
    staging.clear_abandoned(database)
    uploads.clear_expired(database)
    refresh(database)
    return database
