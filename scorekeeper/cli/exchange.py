import datetime as dt
import sys
from pathlib import Path

import click

from scorekeeper.cli.groups import find_group
from scorekeeper.cli.options import with_data
from scorekeeper.cli.paths import check_not_live, open_existing
from scorekeeper.exchange.export import GroupExport
from scorekeeper.exchange.importer import Import
from scorekeeper.exchange.session_file import read_file
from scorekeeper.sessions.refresh import open_database
from scorekeeper.settings import Settings
from scorekeeper.storage.files import atomic_write

_with_group = click.option("--group", help="The group's name.  [default: the first group]")


@click.command("export")
@click.argument("file")
@_with_group
@with_data
def export_sessions(settings: Settings, file: str, group: str | None) -> None:
    """Write all of a group's sessions to FILE (- for standard output)."""
    database = open_existing(settings)
    with database.reading() as db:
        group_id = find_group(db, group).id
    export = GroupExport(database, group_id)
    if file == "-":
        sys.stdout.buffer.writelines(export.content())
        return
    check_not_live(Path(file), settings)
    with atomic_write(Path(file)) as draft, draft.open("wb") as stream:
        stream.writelines(export.content())
    count = len(export.session_ids)
    click.echo(f"{count:,} {'session' if count == 1 else 'sessions'} exported to {file}.")


@click.command("import")
@click.argument("file")
@_with_group
@with_data
def import_sessions(settings: Settings, file: str, group: str | None) -> None:
    """Add the sessions in FILE (- for standard input) to a group: all of them, or none."""
    with click.open_file(file, "rb") as stream:
        session_file = read_file(stream.read())
    database = open_database(settings) if group is None else open_existing(settings)
    with database.reading() as db:
        group_id = find_group(db, group).id
    job = Import(database, group_id, session_file, today=dt.datetime.now().astimezone().date())
    for progress in job.check():
        if job.is_long:
            click.echo(str(progress.words), err=True)
    click.echo(" ".join(map(str, job.save())))
