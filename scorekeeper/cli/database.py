"""Looking after the database as a whole: `backup`, `restore` and `verify`."""

import sys
from pathlib import Path

import click

from scorekeeper.cli.options import with_data
from scorekeeper.cli.paths import check_exists, check_not_live, open_existing
from scorekeeper.sessions.refresh import refresh_results
from scorekeeper.sessions.verify import verify_all
from scorekeeper.settings import Settings
from scorekeeper.storage import backups, schema
from scorekeeper.storage.database import sqlite_file_at
from scorekeeper.storage.restore import Links, restore_backup
from scorekeeper.storage.sqlite_file import beside
from scorekeeper.storage.startup import secure_folder

_WHO_IS_LET_IN = {
    Links.LIVE: "Links and phones are as before the restore. Those that were shut out stay out.",
    Links.BACKUP: (
        "The backup's links work, since no later database of that install could be read. "
        "If a link was replaced after the backup was made, replace it again."
    ),
}


@click.command()
@click.argument("file", type=Path)
@with_data
def backup(settings: Settings, file: Path) -> None:
    """Copy the whole SQLite database to FILE. It is safe while serving."""
    live = _live_file(settings, instead="pg_dump")
    check_exists(live)
    check_not_live(file, settings)
    if beside(file, "-wal").exists():
        raise click.ClickException(f"{file} is a database in use. Name another file.")
    schema.check_file(live)
    try:
        backups.back_up(live, file)
    except backups.ERRORS as error:
        raise click.ClickException(f"Can't back up {live} to {file}: {error}.") from None
    click.echo(f"Backed up to {file}. Keep it private: it holds every link.")


@click.command()
@click.argument("file", type=Path)
@with_data
def restore(settings: Settings, file: Path) -> None:
    """Replace the whole SQLite database with the backup in FILE. It is safe while serving."""
    live = _live_file(settings, instead="pg_restore")
    if not file.is_file():
        raise click.ClickException(f"There is no file at {file}.")
    check_not_live(file, settings)
    try:
        restored = restore_backup(file, live, refresh_results)
    except backups.ERRORS as error:
        raise click.ClickException(f"Nothing was restored from {file}: {error}.") from None
    secure_folder(settings, live)
    click.echo(f"Restored {file} to {live}.")
    if restored.kept:
        click.echo(f"The database that it replaced is kept as {restored.kept}.")
    if restored.damaged:
        click.echo("That one was damaged. If the server is running, restart it now.")
    click.echo(_WHO_IS_LET_IN[restored.links])
    for number, name in restored.new_links.groups:
        where = f"It is number {number} in: scorekeeper groups list --by number"
        click.echo(f"The group {name!r} has a new link. {where}")
    if count := restored.new_links.sessions:
        whose = "1 session has" if count == 1 else f"{count:,} sessions have"
        click.echo(f"But {whose} new links, since the old ones may have been replaced.")


def _live_file(settings: Settings, instead: str) -> Path:
    if live := sqlite_file_at(settings.url_of_database):
        return live
    raise click.ClickException(f"This command is for SQLite. With PostgreSQL, use {instead}.")


@click.command()
@with_data
def verify(settings: Settings) -> None:
    """Replay every stored session, and exit with 1 if any is off."""
    checked = off = 0
    for session_id, error in verify_all(open_existing(settings)):
        checked += 1
        if error:
            off += 1
            click.echo(f"/s/{session_id} {error}")
    click.echo(f"{checked} {'session' if checked == 1 else 'sessions'} checked, {off} off.")
    if off:
        sys.exit(1)
