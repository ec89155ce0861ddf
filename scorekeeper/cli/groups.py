import datetime as dt
from collections.abc import Sequence

import click

from scorekeeper import addresses
from scorekeeper.cli.options import with_address, with_data
from scorekeeper.cli.paths import open_existing
from scorekeeper.engine.names import clean_name, folded, spelled_as, typed_name
from scorekeeper.sessions.refresh import open_database
from scorekeeper.settings import Settings
from scorekeeper.storage import group_deletion, staging, usage
from scorekeeper.storage import groups as store
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import GroupRow, SessionRow

with_group = click.option("--group", help="The group's name or number.  [default: the first group]")

_NEVER = dt.datetime.min.replace(tzinfo=dt.UTC)
_MOST_NAMED = 20


@click.group()
def groups() -> None:
    """List, add or delete groups, or replace a group's link."""


@groups.command("list")
@click.option(
    "--by",
    type=click.Choice(["number", "size", "last-use"]),
    help="Add these and the sessions. The largest, or the longest unused, comes first.",
)
@with_address
@with_data
def list_groups(settings: Settings, by: str | None) -> None:
    """Print each group with its link."""
    with open_database(settings).reading() as db:
        if by:
            _print_table(db, by, settings)
            return
        for group in store.every(db):
            _print(group, settings)


@groups.command()
@click.argument("name")
@with_address
@with_data
def add(settings: Settings, name: str) -> None:
    """Add a group, and print its link."""
    with open_database(settings).writing() as db:
        if own := _named([each for each in store.every(db) if not each.signed_up_at], name):
            raise click.ClickException(f"There is a group called {own[0].name!r} already.")
        group = store.add(db, typed_name(name, "name"))
    _print(group, settings)


@groups.command()
@click.argument("name", metavar="NAME_OR_NUMBER")
@with_address
@with_data
def rotate(settings: Settings, name: str) -> None:
    """Replace a group's link, so that every phone that used the old one loses access."""
    with open_existing(settings).writing() as db:
        group = store.rotate(db, find_group(db, name).id)
    _print(group, settings)


@groups.command()
@click.argument("name", metavar="NAME_OR_NUMBER")
@click.option("--yes", is_flag=True, help="Don't ask first.")
@with_data
def delete(settings: Settings, name: str, yes: bool) -> None:
    """Delete a group and all that it has, for good."""
    with (database := open_existing(settings)).reading() as db:
        group = find_group(db, name)
        what = (
            f"group {group.id}, {group.name!r} (sessions: {usage.count(db, SessionRow, group.id)})"
        )
        is_first = group.id == store.first(db).id
    if not yes:
        click.confirm(f"Delete {what} for good?", abort=True, err=True)
    with database.writing() as db:
        group_deletion.discard(db, group_deletion.lock(db, group.id))
    staging.clear_abandoned(database)
    click.echo(f"Deleted {what}.")
    if is_first:
        click.echo("An empty first group takes its place. For its link: scorekeeper groups list")


def find_group(db: Db, name: str | None) -> GroupRow:
    """The first, unless one is named. "#7" is always a number, since a group can be called "7"."""
    if name is None:
        return store.first(db)
    every = store.every(db)
    numbered = [each for each in every if str(each.id) == name.removeprefix("#")]
    is_a_number = name.startswith("#") and name[1:].isdecimal()
    named = [] if is_a_number else _named(every, name)
    match [each for each in every if each in numbered + named]:
        case [group]:
            return group
        case [] if is_a_number:
            raise click.ClickException(f"There is no group {name}: see groups list --by number.")
        case []:
            known = ", ".join(repr(each.name) for each in every[:_MOST_NAMED])
            more = " and more" if every[_MOST_NAMED:] else ""
            raise click.ClickException(
                f"No group is called {name!r}. The groups are: {known}{more}."
            )
        case several:
            numbers = " or ".join(f"'#{each.id}'" for each in several)
            raise click.ClickException(
                f"{name!r} fits several groups. Give {numbers}: see groups list --by number."
            )


def _named(among: Sequence[GroupRow], name: str) -> list[GroupRow]:
    meant = spelled_as(clean_name(name, "name"), (group.name for group in among))
    return [group for group in among if meant and folded(group.name) == folded(meant)]


def _print(group: GroupRow, settings: Settings) -> None:
    click.echo(f"{group.name}\t{_origin(settings)}/join/{group.key}")


def _print_table(db: Db, by: str, settings: Settings) -> None:
    rows = [(each, usage.size(db, each.id), usage.last_use(db, each)) for each in store.every(db)]
    if by == "size":
        rows.sort(key=lambda row: -row[1])
    elif by == "last-use":
        rows.sort(key=lambda row: row[2] or _NEVER)
    origin = _origin(settings)
    click.echo("number\tsessions\tMB\tlast use\tname\tlink")
    for group, size, used in rows:
        figures = f"{group.id}\t{usage.count(db, SessionRow, group.id)}\t{size / 10**6:.1f}"
        day = used.date().isoformat() if used else "never"
        click.echo(f"{figures}\t{day}\t{group.name}\t{origin}/join/{group.key}")


def _origin(settings: Settings) -> str:
    return addresses.for_phones(settings) or addresses.for_this_machine(settings)
