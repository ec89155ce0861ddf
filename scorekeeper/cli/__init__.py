"""The `scorekeeper` command. A command's module is imported only when it is run."""

import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

_COMMANDS = {
    "serve": "serve:serve",
    "score": "score:score",
    "export": "export:export_sessions",
    "import": "importing:import_sessions",
    "backup": "database:backup",
    "restore": "database:restore",
    "verify": "database:verify",
    "groups": "groups:groups",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, function = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), function)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # not every terminal can show every name
                stream.reconfigure(errors="backslashreplace")
        return super().main(*args, **kwargs)


@click.group(cls=_Commands)
@click.version_option(package_name="scorekeeper")
def main() -> None:
    """A score sheet for people who play with real cards. Without a command, it serves."""
    # At Python's own threshold, looking for reference cycles is about 7% of a long import.
    gc.set_threshold(20_000)
