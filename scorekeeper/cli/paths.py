"""Checks on the files that a command is about to read or write."""

from pathlib import Path

import click

from scorekeeper.sessions.refresh import open_database
from scorekeeper.settings import Settings
from scorekeeper.storage.database import Database, sqlite_file_at
from scorekeeper.storage.secret import secret_file
from scorekeeper.storage.sqlite_file import beside


def open_existing(settings: Settings) -> Database:
    """For a command about what is stored: a mistyped folder must not pass as an empty one."""
    if live := sqlite_file_at(settings.url_of_database):
        check_exists(live)
    return open_database(settings)


def check_exists(live: Path) -> None:
    if not live.exists():
        raise click.ClickException(f"There is no database at {live}. Check --data-dir.")


def check_not_live(file: Path, settings: Settings) -> None:
    """Under whatever name: by a link, or in another case."""
    ours = [secret_file(settings.data_dir)]
    if live := sqlite_file_at(settings.url_of_database):
        ours += [beside(live, suffix) for suffix in ("", "-wal", "-shm", "-journal")]
    for own in ours:
        if file.resolve() == own.resolve() or (
            file.exists() and own.exists() and file.samefile(own)
        ):
            raise click.ClickException(f"{file} is part of the live database. Name another file.")
