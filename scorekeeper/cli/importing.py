import datetime as dt
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from scorekeeper.cli.groups import find_group, with_group
from scorekeeper.cli.import_flags import way_out, with_mapping
from scorekeeper.cli.options import with_data
from scorekeeper.cli.paths import open_existing
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import ENGLISH
from scorekeeper.engine.typed import read_date
from scorekeeper.exchange import wording
from scorekeeper.exchange.files import File
from scorekeeper.exchange.importer import Import
from scorekeeper.exchange.plan import Choice, Plan, Verdict
from scorekeeper.exchange.planning import make_plan
from scorekeeper.exchange.spreadsheets.mapping import Mapping, names_in
from scorekeeper.exchange.spreadsheets.reader import Spreadsheets
from scorekeeper.sessions.refresh import open_database
from scorekeeper.settings import Settings
from scorekeeper.storage.database import Database

_CHOOSE = {
    Verdict.NEWER: "--continue takes the version of each session that the file continues.",
    Verdict.DIVERGED: "--replace takes the file's version of the others, and --keep-both a copy.",
    Verdict.REPLACES: "Use --replace, --keep-both or --keep-stored.",
}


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
    if flags["game"] and flags["variant"]:
        raise click.ClickException("Use either --game or --variant.")
    try:
        flags["players"] = names_in(flags["players"] or "")
        flags["date"] = flags["date"] and read_date(flags["date"], "date")
        read, spreadsheets = [*map(_read, files)], Spreadsheets(Mapping(**flags))
        if not (found := spreadsheets.read(read)) and spreadsheets.mapping != Mapping():
            raise click.ClickException("Those flags are for spreadsheets, not for a session file.")
        if go_on and not any(file.is_session_file for file in read):
            raise click.ClickException("--continue is for session files. --replace is for both.")
        database = open_database(settings) if group is None else open_existing(settings)
        with database.reading() as db:
            group_id = find_group(db, group).id
        today = dt.datetime.now().astimezone().date()
        plan = make_plan(database, group_id, read, found, today)
        for step in plan.open_steps:
            takes_it = go_on and step.verdict is Verdict.NEWER
            step.choice = Choice.REPLACE if takes_it else next(iter(chosen), None)
        # Only a dry run prints to standard output, which otherwise has just the result.
        for line in _described(database, plan, spreadsheets, in_full=dry_run):
            click.echo(str(line), err=not dry_run)
        _apply(database, plan, dry_run=dry_run)
    except Refusal as refusal:
        words = f"Nothing was imported. {refusal} {way_out(refusal)}"
        raise click.ClickException(words.strip()) from None


def _read(name: str) -> File:
    with click.open_file(name, "rb") as stream:
        return File.named("" if name == "-" else Path(name).name, stream.read())


def _apply(database: Database, plan: Plan, *, dry_run: bool) -> None:
    if not all(step.choice for step in plan.having(Verdict.REPLACES)):
        raise click.ClickException("Nothing was imported, since some were imported before.")
    job = Import(database, plan)
    for progress in job.check(dry_run=dry_run):
        if job.is_long:
            click.echo(f"Sessions checked: {progress.checked:,} of {progress.total:,}", err=True)
    checked = f"Sessions checked: {len(plan.steps):,}. Nothing was stored."
    click.echo(checked if dry_run else " ".join(map(str, wording.outcome(job.save()))))
    for note in wording.of_different_tournaments(job.different_tournaments):
        click.echo(str(note), err=True)
    if job.missed:
        raise click.ClickException(f"Changed meanwhile, so left alone: {', '.join(job.missed)}.")


def _described(
    database: Database, plan: Plan, read: Spreadsheets, *, in_full: bool
) -> Iterator[object]:
    for encoding in {tab.encoding for tab in read.tabs if "utf" not in tab.encoding}:
        yield f"A file is not in UTF-8, and is read as {encoding}. Check the names."
    yield from (*read.notes, *wording.findings(database, plan, read.sessions)) if read.tabs else ()
    yield from (_line(wording.summary_of(plan.replay(each))) for each in read.sessions if in_full)
    yield from wording.verdicts(plan)
    waiting = [step for step in plan.open_steps if in_full or not (step.replaces or step.adds)]
    for step in waiting:
        notes, here, in_file = wording.offer_of(database, plan, step)
        origin = step.stored[0].origin if step.stored else step.origin
        yield " ".join([f"Session {origin}:", *map(str, notes)])
        yield from (f"  Here: {_line(summary)}" for summary in here)
        yield f"  File: {_line(in_file)}"
    yield from {_CHOOSE[step.verdict]: 0 for step in waiting if not step.choice}


def _line(summary: wording.Summary) -> str:
    line = f"{ENGLISH.say(summary.caption)}: {ENGLISH.say(summary.totals)}"
    at = summary.saved_at and summary.saved_at.astimezone()
    return f"{line}. Saved {at:%Y-%m-%d %H:%M %Z}" if at else line
