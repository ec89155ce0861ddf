import logging
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from scorekeeper.settings import Settings, default_data_dir
from scorekeeper.storage import backups, drafts, groups, lineage, schema, staging, uploads
from scorekeeper.storage.database import Database
from scorekeeper.storage.files import make_private
from scorekeeper.storage.secret import secret_file
from scorekeeper.storage.sqlite_file import beside

log = logging.getLogger(__name__)


def open_database(
    settings: Settings, refresh: Callable[[Database], None] = lambda _: None
) -> Database:
    """Ready for use: made if it is missing, migrated, and with a first group.

    `refresh` runs after the migration, also for a file that later takes this one's place.
    """
    keep_copy = None if settings.pocket else backups.kept_before_upgrade

    def adopt(reopening: Database) -> None:
        schema.adopt(reopening, keep_copy)
        if on_disk:
            secure_folder(settings, on_disk)
            lineage.ensure(on_disk)
        with closing(Database(settings.url_of_database)) as other:  # `reopening` isn't open yet
            refresh(other)

    # A browser stores the database after each request, which needs it whole in one file.
    database = Database(settings.url_of_database, adopt, write_ahead_log=not settings.pocket)
    on_disk = None if settings.pocket else database.file
    if database.file:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    if on_disk:
        secure_folder(settings, on_disk)
    was_lost = (
        database.file and not database.file.exists() and secret_file(settings.data_dir).exists()
    )
    schema.migrate(database, keep_copy)
    if was_lost:
        log.warning(
            "The database %s was missing, so a new, empty one was made. Look for a daily backup "
            "beside it, and bring that back with: scorekeeper restore FILE",
            database,
        )
    tidy(database)
    if on_disk:
        lineage.ensure(on_disk)
    refresh(database)
    return database


def tidy(database: Database) -> None:
    groups.ensure_first(database)
    staging.clear_abandoned(database)
    uploads.clear_expired(database)


def secure_folder(settings: Settings, live: Path) -> None:
    """Leaves no key where another user could read it, or where the owner wouldn't look."""
    if settings.data_dir == default_data_dir():  # one that the user names may have other uses
        make_private(settings.data_dir)
    files = [beside(live, suffix) for suffix in ("", "-wal", "-shm")]
    for file in (*files, secret_file(settings.data_dir), *backups.copies_of(live)):
        make_private(file)
    for folder in {settings.data_dir, live.parent}:
        drafts.clear_abandoned(folder)
