"""The flags of `scorekeeper import` for a spreadsheet, and which of them answers a question."""

import shlex

import click
from click import Choice, option

from scorekeeper.cli.options import Command
from scorekeeper.engine.refusal import Refusal
from scorekeeper.exchange.spreadsheets.mapping import DATES, ROWS, THOUSANDS, TOTALS
from scorekeeper.exchange.spreadsheets.tabs import Question
from scorekeeper.games import other_games

_HINTS = {
    "rows": "Use --rows changes, --rows totals or --rows results.",
    "transpose": "Try without --transpose.",
    "dates": "Use --dates day-first or --dates month-first.",
    "date": "Fill it in, or use --date YYYY-MM-DD.",
    "thousands": "Use --thousands point or --thousands comma.",
    "encoding": "Use --encoding NAME, such as cp850 or mac-roman.",
    "totals": "Use --totals restart or --totals continue.",
    "tabs": "Name each tab that counts with --tab NAME.",
    "players": "--players A,B names the players, and --header-row N the header.",
    "columns": "Name the players' columns with --players A,B. Where each has a row, use "
    "--player-column and --points-column, or --transpose if the rounds or sessions are in columns.",
    "skip": "Mend the file, or use --skip-row {row}.",
    "row": "Use --keep-row {row} or --skip-row {row}.",
    "sum": "Use --skip-row {row} or --keep-row {row}; --keep-row all keeps every such row.",
}


def _encoding(_context: click.Context, _flag: click.Parameter, name: str | None) -> str | None:
    try:
        b"a".decode(name or "ascii", "replace")
    except (LookupError, ValueError):
        raise click.BadParameter("it should look like windows-1250 or mac-roman") from None
    return name


_FLAGS = (
    option("--rows", type=Choice(ROWS), help="A round, running totals, or a session."),
    option("--players", metavar="A,B", help="Their columns, or names for a file with no header."),
    option("--player-column", help="Its heading, where each player has a row."),
    option("--points-column", "points_columns", multiple=True, help="Several add up."),
    option("--transpose", is_flag=True, help="Players in rows, rounds or sessions across."),
    option("--header-row", type=click.IntRange(1), help="Its number, from 1."),
    option("--skip-row", "skip_rows", multiple=True, help="N or TAB:N. It is no score."),
    option("--keep-row", "keep_rows", multiple=True, help="N or TAB:N. It is a score."),
    option("--zero-is-absent", is_flag=True, help="Nothing but 0 means did not play."),
    option("--totals", type=Choice(TOTALS), help="Running totals, in a new session."),
    option("--date", metavar="YYYY-MM-DD", help="For sessions that have none."),
    option("--dates", type=Choice(DATES), help="How to read 3/4/25."),
    option("--thousands", type=Choice(THOUSANDS), help="The mark in 1,250."),
    option("--encoding", callback=_encoding, help="Of a file that is not in Unicode."),
    option("--tab", "tabs", multiple=True, help="Only this tab. May be repeated."),
    option("--game", type=Choice(other_games()), help="The game that they count as."),
    option("--variant", help="Or the name of one of the group's own games."),
    option("--lowest-wins/--highest-wins", default=None, help="[default: as in the game]"),
)


def with_mapping(command: Command) -> Command:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def way_out(refusal: Refusal) -> str:
    hint = _HINTS.get(refusal.field or "", "")
    if not isinstance(refusal, Question):
        return hint
    if refusal.tab.name and refusal.tab.label and refusal.field != "tabs":
        hint += " --tab NAME reads only some tabs."
    return hint.format(row=shlex.quote(refusal.tab.row_key(refusal.row)))
