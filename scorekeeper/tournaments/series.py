"""Drawing a series, taking it back, and ending the tournament. Each is an `Action`."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from random import Random

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.engine.sheet import Sheet
from scorekeeper.engine.text import Series, Text, Value, _, ngettext
from scorekeeper.sessions.load import load
from scorekeeper.sessions.session import Session
from scorekeeper.sessions.start import new_session
from scorekeeper.sessions.stored import stored_session
from scorekeeper.storage import entrants, sessions, tournaments
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import SessionRow
from scorekeeper.tournaments import draw
from scorekeeper.tournaments.ranking import ranking_of
from scorekeeper.tournaments.tournament import MAX_SERIES, Tournament

WAYS = {"lot": _("By lot"), "standings": _("By standings")}

OUT_OF_DATE = _("The tournament has moved on meanwhile. Check this page, and try again.")

_NAMED_TABLES = 5


def draw_series(db: Db, tournament: Tournament, number: int | None, by: str, date: dt.date) -> Text:
    row = tournament.row
    if number and 0 < number <= row.series:
        return _("Series %(number)s has been drawn already.", number=number)
    if number is None or number != row.series + 1:
        raise Refusal(OUT_OF_DATE)
    if by not in WAYS:
        raise Refusal(_("Choose how to draw: by lot, or by standings."), "by")
    playing = [entrant.name for entrant in entrants.every(db, row.id) if entrant.playing]
    sizes = next_sizes(tournament, len(playing), tournaments.unfinished(db, row.id))
    drawn = _drawn(db, tournament, playing, sizes, by)
    new = [
        replace(
            new_table(tournament, tournament.rules.setup(names), date),
            series=number,
            table_number=table,
        )
        for table, names in enumerate(drawn, start=1)
    ]
    sessions.insert(db, row.group_id, [stored_session(session) for session in new])
    row.series, row.finished = number, False
    return _("Series %(number)s is drawn.", number=number)


def next_sizes(tournament: Tournament, playing: int, unfinished: Sequence[SessionRow]) -> list[int]:
    """Of the next series' tables, or a `Refusal` that says why it can't be drawn."""
    if tournament.row.series >= MAX_SERIES:
        raise Refusal(_("A tournament has at most %(limit)s series.", limit=MAX_SERIES))
    _check_finished(tournament, unfinished)
    rules = tournament.rules
    return draw.table_sizes(playing, rules.settings.table_size, rules.playable)


def _drawn(
    db: Db, tournament: Tournament, playing: list[str], sizes: list[int], by: str
) -> list[list[str]]:
    if by == "standings":
        ranks = {place.name: place.rank for place in ranking_of(db, tournament).places}
        return draw.by_standings({name: ranks[name] for name in playing}, sizes, Random())
    by_table = groupby(tournaments.seated(db, tournament.row.id), lambda seat: seat.session_id)
    earlier = ([seat.name for seat in seats] for _id, seats in by_table)
    return draw.by_lot(playing, sizes, tournament.rules.settings.table_size, earlier, Random())


def new_table(tournament: Tournament, setup: Setup, date: dt.date) -> Session:
    row = tournament.row
    session = new_session(row.group_id, Sheet.replay(setup), date, row.title)
    return replace(session, variant=row.variant, counts_as=row.counts_as, tournament_id=row.id)


def draw_again(db: Db, tournament: Tournament, shown: str, by: str, date: dt.date) -> Text:
    take_back(db, tournament, shown)
    return draw_series(db, tournament, tournament.row.series + 1, by, date)


def take_back(db: Db, tournament: Tournament, shown: str) -> Text:
    """`shown` is the `name_of_draw` that the page had, so that two organisers take back one."""
    row = tournament.row
    tables = tournaments.tables(db, row.id, row.series)
    if not row.series or shown != name_of_draw(row.series, tables):
        raise Refusal(OUT_OF_DATE)
    for table in tables:
        if not table.binned:
            check_not_begun(db, table)
    sessions.delete_empty(db, [table.id for table in tables if not table.binned])
    tournaments.release(db, [table.id for table in tables if table.binned])
    row.series, row.finished = row.series - 1, False
    return _("The draw of series %(number)s is taken back.", number=row.series + 1)


def name_of_draw(series: int, tables: Sequence[SessionRow]) -> str:
    return f"{series}-{tables[0].id if tables else ''}"


def is_blank(db: Db, table: SessionRow) -> bool:
    """It has no entry, nor one that Undo or Redo could bring back."""
    if table.rounds:
        return False
    return not any(edit.entries for edit in load(db, table).journal.edits)


def check_not_begun(db: Db, table: SessionRow) -> None:
    if table.rounds or load(db, table).journal.items:
        reason = _(
            "Table %(number)s has begun, so its seats can no longer change.",
            number=table.table_number,
        )
        raise Refusal(reason)


def finish(db: Db, tournament: Tournament, series: int | None) -> Text:
    if not series or series != tournament.row.series:
        raise Refusal(OUT_OF_DATE)
    _check_finished(tournament, tournaments.unfinished(db, tournament.row.id))
    tournament.row.finished = True
    return _("The tournament has ended. Guests can no longer change a score.")


def reopen(_db: Db, tournament: Tournament) -> Text:
    tournament.row.finished = False
    return _("The tournament is open again.")


def _check_finished(tournament: Tournament, unfinished: Sequence[SessionRow]) -> None:
    if unfinished:
        reason = ngettext(
            "%(num)s table is still playing: %(tables)s. Finish it, or move it to the bin.",
            "%(num)s tables are still playing: %(tables)s. Finish them, or move them to the bin.",
            len(unfinished),
            tables=_named(tournament, unfinished),
        )
        raise Refusal(reason)


def _named(tournament: Tournament, tables: Sequence[SessionRow]) -> Series:
    numbers: list[Value] = [
        table.table_number
        if table.series == tournament.row.series
        else _("%(table)s in series %(series)s", table=table.table_number, series=table.series)
        for table in tables[:_NAMED_TABLES]
    ]
    return Series((*numbers, "…") if tables[_NAMED_TABLES:] else tuple(numbers))
