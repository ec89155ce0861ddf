import click

from scorekeeper import addresses
from scorekeeper.cli.options import with_address, with_data
from scorekeeper.cli.paths import open_existing
from scorekeeper.engine.names import clean_name, spelled_as, typed_name
from scorekeeper.sessions.refresh import open_database
from scorekeeper.settings import Settings
from scorekeeper.storage import groups as store
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import GroupRow

with_group = click.option("--group", help="The group's name.  [default: the first group]")


@click.group()
def groups() -> None:
    """List or add groups, or replace a group's link."""


@groups.command("list")
@with_address
@with_data
def list_groups(settings: Settings) -> None:
    """Print each group with its link."""
    with open_database(settings).reading() as db:
        for group in store.every(db):
            _print(group, settings)


@groups.command()
@click.argument("name")
@with_address
@with_data
def add(settings: Settings, name: str) -> None:
    """Add a group, and print its link."""
    with open_database(settings).writing() as db:
        if existing := _named(db, name):
            raise click.ClickException(f"There is a group called {existing.name!r} already.")
        group = store.add(db, typed_name(name, "name"))
    _print(group, settings)


@groups.command()
@click.argument("name")
@with_address
@with_data
def rotate(settings: Settings, name: str) -> None:
    """Replace a group's link, so that every phone that used the old one loses access."""
    with open_existing(settings).writing() as db:
        group = store.rotate(db, find_group(db, name).id)
    _print(group, settings)


def find_group(db: Db, name: str | None) -> GroupRow:
    """The first group, unless one is named."""
    group = store.every(db)[0] if name is None else _named(db, name)
    if group is None:
        known = ", ".join(repr(group.name) for group in store.every(db))
        raise click.ClickException(f"No group is called {name!r}. The groups are: {known}.")
    return group


def _named(db: Db, name: str) -> GroupRow | None:
    known = {group.name: group for group in store.every(db)}
    return known.get(spelled_as(clean_name(name, "name"), known) or "")


def _print(group: GroupRow, settings: Settings) -> None:
    origin = addresses.for_phones(settings) or addresses.for_this_machine(settings)
    click.echo(f"{group.name}\t{origin}/join/{group.key}")
