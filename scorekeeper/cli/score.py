import json
from typing import NoReturn

import click

from scorekeeper.exchange.session_file import (
    NotASessionFile,
    RefusedSession,
    read_file,
    score_session,
)


@click.command()
@click.argument("file")
def score(file: str) -> None:
    """Score the sessions in FILE (- for standard input), one JSON line each."""
    try:
        with click.open_file(file, "rb") as stream:
            sessions = read_file(stream.read()).sessions
    except OSError as error:
        _give_up(f"Can't read {file!r}: {error.strerror}.")
    except NotASessionFile as refusal:
        _give_up(str(refusal.reason))
    status = 0
    for session in sessions:
        try:
            result = score_session(session).standings.as_json()
        except RefusedSession as refusal:
            result, status = {"error": str(refusal.reason), "entry": refusal.entry}, 1
        click.echo(json.dumps(result))
    raise SystemExit(status)


def _give_up(line: str) -> NoReturn:
    click.echo(line, err=True)
    raise SystemExit(2)
