"""Drawing a series, taking it back, and ending the tournament. Each is an `Action`."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from random import Random

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Series, Text, Value, _, ngettext
from scorekeeper.sessions.stored import stored_session
from scorekeeper.storage import entrants, quota, sessions, tournaments
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import SessionRow
from scorekeeper.tournaments import draw
from scorekeeper.tournaments.ranking import ranking_of
from scorekeeper.tournaments.tables import check_not_begun, new_table, reseated
from scorekeeper.tournaments.tournament import MAX_SERIES, Tournament

WAYS = {"lot": _("By lot"), "standings": _("By standings")}

OUT_OF_DATE = _("The tournament has moved on meanwhile. Check this page, and try again.")

_NAMED_TABLES = 5


def draw_series(db: Db, tournament: Tournament, number: int | None, by: str, date: dt.date) -> Text:
    row = tournament.row
    if number and 0 < number <= row.series:
        return _("Series %(number)s has been drawn already.", number=number)
    if number != row.series + 1 or row.finished:
        raise Refusal(OUT_OF_DATE)
    _draw(db, tournament, by, date)
    return _("Series %(number)s is drawn.", number=row.series)


def draw_again(db: Db, tournament: Tournament, shown: str, by: str, date: dt.date) -> Text:
    _draw(db, tournament, by, date, _vacate(db, tournament, shown))
    return _("Series %(number)s is drawn again. Print new cards.", number=tournament.row.series)


def take_back(db: Db, tournament: Tournament, shown: str) -> Text:
    sessions.delete_empty(db, [table.id for table in _vacate(db, tournament, shown)])
    return _("The draw of series %(number)s is taken back.", number=tournament.row.series + 1)


def _vacate(db: Db, tournament: Tournament, shown: str) -> list[SessionRow]:
    """Goes back a series, and returns its tables. `shown` is the page's `name_of_draw`."""
    row = tournament.row
    tables = tournaments.tables(db, row.id, row.series)
    if not row.series or shown != name_of_draw(row.series, tables):
        raise Refusal(OUT_OF_DATE)
    for table in (live := [table for table in tables if not table.binned]):
        check_not_begun(db, table)
    tournaments.release(db, [table.id for table in tables if table.binned])
    row.series, row.finished = row.series - 1, False
    return live


def name_of_draw(series: int, tables: Sequence[SessionRow]) -> str:
    """So that of two organisers who draw again at once, one does."""
    return f"{series}-{tables[0].origin if tables else ''}"


def _draw(
    db: Db, tournament: Tournament, by: str, date: dt.date, vacated: Sequence[SessionRow] = ()
) -> None:
    """The `vacated` tables are used again, so that no guest's page goes dead."""
    row, old = tournament.row, {table.table_number: table for table in vacated}
    again, new = [], []
    for number, names in enumerate(_drawn(db, tournament, by), start=1):
        setup = tournament.rules.setup(names)
        if number in old:
            again.append(stored_session(reseated(tournament, old.pop(number), setup)))
        else:
            table = new_table(tournament, setup, date)
            new.append(stored_session(replace(table, series=row.series + 1, table_number=number)))
    sessions.delete_empty(db, [table.id for table in old.values()])
    quota.check_count(db, row.group_id, len(new))
    sessions.start_again(db, row.group_id, again)
    sessions.insert(db, row.group_id, new)
    row.series += 1


def _drawn(db: Db, tournament: Tournament, by: str) -> list[list[str]]:
    if by not in WAYS:
        raise Refusal(_("Choose how to draw: by lot, or by standings."), "by")
    row, usual_size = tournament.row, tournament.rules.settings.table_size
    playing = [entrant.name for entrant in entrants.every(db, row.id) if entrant.playing]
    unfinished = [each for each in tournaments.unfinished(db, row.id) if each.series <= row.series]
    sizes = next_sizes(tournament, len(playing), unfinished)
    if by == "standings":
        ranks = {place.name: place.rank for place in ranking_of(db, tournament).places}
        return draw.by_standings({name: ranks[name] for name in playing}, sizes, Random())
    seated = (seat for seat in tournaments.seated(db, row.id) if seat.series <= row.series)
    by_table = groupby(seated, lambda seat: seat.session_id)
    earlier = ([seat.name for seat in seats] for _id, seats in by_table)
    return draw.by_lot(playing, sizes, usual_size, earlier, Random())


def next_sizes(tournament: Tournament, playing: int, unfinished: Sequence[SessionRow]) -> list[int]:
    """Of the next series' tables, or a `Refusal` that says why it can't be drawn."""
    if tournament.row.series >= MAX_SERIES:
        raise Refusal(_("A tournament has at most %(limit)s series.", limit=MAX_SERIES))
    _check_finished(tournament, unfinished)
    rules = tournament.rules
    try:
        return draw.table_sizes(playing, rules.settings.table_size, rules.playable)
    except Refusal as refusal:
        if not (cause := next(iter(rules.unplayable.values()), None)):
            raise
        reason = _(
            "%(refusal)s The house rules bar some sizes: %(cause)s",
            refusal=refusal.reason,
            cause=cause,
        )
        raise Refusal(reason) from None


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
