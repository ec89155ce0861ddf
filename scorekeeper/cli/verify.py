import sys

import click

from scorekeeper.cli.options import with_data
from scorekeeper.cli.paths import open_existing
from scorekeeper.sessions.verify import verify_all
from scorekeeper.settings import Settings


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
