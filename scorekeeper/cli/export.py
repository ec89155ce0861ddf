import sys
from pathlib import Path

import click

from scorekeeper.cli.groups import find_group, with_group
from scorekeeper.cli.options import with_data
from scorekeeper.cli.paths import check_not_live, open_existing
from scorekeeper.exchange.export import GroupExport
from scorekeeper.settings import Settings
from scorekeeper.storage.files import atomic_write


@click.command("export")
@click.argument("file")
@with_group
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
