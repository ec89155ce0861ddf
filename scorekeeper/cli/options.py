"""The flags that commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from scorekeeper.cli import container
from scorekeeper.engine.refusal import Refusal
from scorekeeper.settings import Settings, default_data_dir
from scorekeeper.storage import Unavailable
from scorekeeper.storage.database import sqlite_file_at
from scorekeeper.storage.sqlite_file import checkpoint

Command = Callable[..., None]


def flag(name: str, **details: Any) -> Callable[[Command], Command]:
    """A flag that can also be given in the environment: --data-dir as SCOREKEEPER_DATA_DIR."""
    variable = "SCOREKEEPER_" + name.removeprefix("--").replace("-", "_").upper()
    return click.option(name, envvar=variable, show_envvar=True, **details)


def with_data(command: Command) -> Command:
    """Adds the data flags, and passes them and any address flags to the command as `settings`.

    A database or file error is printed as one line, without a traceback.
    """

    @flag("--data-dir", type=Path, default=default_data_dir, help="The folder for the data.")
    @flag("--database-url", help="postgresql://..., in place of SQLite in the data folder.")
    @wraps(command)
    def run(**flags: Any) -> None:
        ours = {name: flags.pop(name) for name in Settings.__dataclass_fields__ if name in flags}
        settings = Settings(**ours)
        try:
            if container.in_image():
                container.check_volume(settings)
            command(settings, **flags)
            if live := sqlite_file_at(settings.url_of_database):
                checkpoint(live)  # so that a copy of the file alone has what the command saved
        except (Unavailable, Refusal) as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            place = error.filename or ours["data_dir"]
            raise click.ClickException(f"Can't use {place}: {error.strerror}.") from None

    return run


def with_address(command: Command) -> Command:
    for option in (
        flag("--public-url", callback=_public_url, help="The address behind a proxy."),
        flag(
            "--port",
            type=click.IntRange(0, 65535),
            default=lambda: container.host_port() or Settings.port,
            help=f"The port to listen on.  [default: {Settings.port}]",
        ),
        flag("--host", help="The address to listen on.  [default: all interfaces]"),
    ):
        command = option(command)
    return command


def _public_url(_context: click.Context, _flag: click.Parameter, url: str | None) -> str | None:
    if not url:
        return None
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    raise click.BadParameter("it should look like https://scores.example.org")
