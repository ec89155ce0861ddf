import datetime as dt
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from scorekeeper.cli.groups import find_group, with_group
from scorekeeper.cli.import_flags import mapping_of, way_out, with_mapping
from scorekeeper.cli.options import with_data
from scorekeeper.cli.paths import open_existing
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import ENGLISH
from scorekeeper.exchange import wording
from scorekeeper.exchange.files import File
from scorekeeper.exchange.importer import Import
from scorekeeper.exchange.plan import Choice, Plan, Verdict
from scorekeeper.exchange.planning import make_plan
from scorekeeper.exchange.spreadsheets.mapping import Mapping
from scorekeeper.exchange.spreadsheets.reader import Spreadsheets
from scorekeeper.sessions.refresh import open_database
from scorekeeper.settings import Settings
from scorekeeper.storage.database import Database

_CHOOSE = "Use --replace, --keep-both or --keep-stored."


@click.command("import")
@click.argument("files", nargs=-1, required=True)
@with_group
@with_mapping
@click.option("--continue", "go_on", is_flag=True, help="Take a session's newer version.")
@click.option("--replace", is_flag=True, help="Where they differ, take the file's session.")
@click.option("--keep-both", is_flag=True, help="Or add it beside the stored one.")
@click.option("--keep-stored", is_flag=True, help="Or leave it out.")
@click.option("--dry-run", is_flag=True, help="Print what would be imported, and store nothing.")
@with_data
def import_sessions(
    settings: Settings, files: tuple[str, ...], group: str | None, **flags: Any
) -> None:
    """Add the sessions in FILES (- for standard input) to a group: all of them, or none.

    Each is a session file, or a spreadsheet as CSV, TSV or .xlsx.
    """
    dry_run, go_on = flags.pop("dry_run"), flags.pop("go_on")
    if len(chosen := [choice for choice in Choice if flags.pop(choice.name.lower())]) > 1:
        raise click.ClickException("Use only one of --replace, --keep-both and --keep-stored.")
    read, spreadsheets = [*map(_read, files)], Spreadsheets(mapping_of(flags))
    others = [file for file in read if not file.is_session_file]
    if not others and spreadsheets.mapping != Mapping():
        raise click.ClickException("This is a session file, and those flags are for spreadsheets.")
    if go_on and others == read:
        raise click.ClickException("--continue is for session files. --replace is for both.")
    try:
        spreadsheets.read(others)
        database = open_database(settings) if group is None else open_existing(settings)
        with database.reading() as db:
            group_id = find_group(db, group).id
        today = dt.datetime.now().astimezone().date()
        plan = make_plan(database, group_id, read, spreadsheets.sessions, today)
        for step in plan.open_steps:
            step.choice = chosen[0] if chosen else None
            if step.verdict is Verdict.NEWER and step.choice is not Choice.REPLACE:
                step.choice = Choice.REPLACE if go_on else None
        # Only a dry run prints to standard output, which otherwise has just the result.
        for line in _described(database, plan, spreadsheets, in_full=dry_run):
            click.echo(line, err=not dry_run)
        _apply(database, plan, dry_run=dry_run)
    except Refusal as refusal:
        raise click.ClickException(
            f"Nothing was imported. {refusal} {way_out(refusal)}".strip()
        ) from None


def _read(name: str) -> File:
    with click.open_file(name, "rb") as stream:
        return File.named("" if name == "-" else Path(name).name, stream.read())


def _apply(database: Database, plan: Plan, *, dry_run: bool) -> None:
    if any(step.verdict is Verdict.REPLACES and not step.choice for step in plan.steps):
        raise click.ClickException(f"Nothing was imported: some were imported before. {_CHOOSE}")
    job = Import(database, plan)
    is_long = job.is_long
    for progress in job.check(dry_run=dry_run):
        if is_long:
            click.echo(str(progress.words), err=True)
    if dry_run:
        click.echo(f"Sessions checked: {len(plan.steps):,}. Nothing was stored.")
        return
    click.echo(" ".join(map(str, wording.outcome(job.save()))))
    if missed := [step.stored[0].origin for step in job.missed]:
        raise click.ClickException(f"Changed meanwhile, so left as it is: {', '.join(missed)}.")


def _described(
    database: Database, plan: Plan, spreadsheets: Spreadsheets, *, in_full: bool
) -> Iterator[str]:
    if spreadsheets.encoding:
        yield f"The file is not in UTF-8, and is read as {spreadsheets.encoding}. Check the names."
    if found := spreadsheets.sessions:
        sums = wording.player_sums(database, plan.group_id, found)
        yield from map(str, (*spreadsheets.notes, *wording.findings(found, sums)))
    for each in found if in_full else ():
        yield _line(wording.summary_of(plan.replay(each)))
    yield from map(str, wording.verdicts(plan))
    listed = [step for step in plan.open_steps if in_full or not (step.choice and step.can_replace)]
    for step in listed:
        offer = wording.offer_of(database, plan, step)
        name = [] if step.verdict is Verdict.REPLACES else [f"{step.stored[0].origin}:"]
        yield " ".join([*name, *map(str, offer.notes)])
        yield from (f"  Here: {_line(summary)}" for summary in offer.here)
        yield f"  File: {_line(offer.in_file)}"
    if any(step.verdict is Verdict.NEWER and step.can_replace for step in listed):
        yield "--continue takes the version of each session that the file continues."
    if any(step.verdict is Verdict.DIVERGED for step in listed):
        yield "--replace takes the version of each that has diverged, and --keep-both adds a copy."


def _line(summary: wording.Summary) -> str:
    line = f"{ENGLISH.say(summary.caption)}: {ENGLISH.say(summary.totals)}"
    return (
        f"{line}. Saved {at.astimezone():%Y-%m-%d %H:%M %Z}" if (at := summary.saved_at) else line
    )
