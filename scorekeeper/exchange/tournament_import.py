"""Storing a file's tournaments, in the transaction that moves its sessions into the group.

Like a session, a tournament is compared by descent. A newer version is taken, an older one is
ignored, and one that has diverged only adds the tables that fit.
"""

from collections import defaultdict
from collections.abc import Mapping

from scorekeeper.engine.names import folded
from scorekeeper.exchange.listed_tournaments import ListedTable, ListedTournament
from scorekeeper.exchange.plan import Plan, Verdict
from scorekeeper.exchange.travelling import by_descent
from scorekeeper.storage import entrants, results, sessions, tournaments
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import ImportRow, TournamentRow
from scorekeeper.tournaments.series import has_an_entry


def take_tournaments(db: Db, plan: Plan, done: ImportRow) -> list[str]:
    """Returns the origins of those that could not be taken whole."""
    replacing = (step for step in plan.steps if step.adds and step.replaces)
    origins, diverged = {step.details.get("id"): step.origin for step in replacing}, []
    for listed in plan.tournaments:
        row = tournaments.with_origin(db, plan.group_id, listed.origin)
        if (verdict := _verdict(row, listed)) is Verdict.OLDER:
            continue
        if row:
            row = tournaments.lock(db, row.group_id, row.id)
        else:
            row = TournamentRow(
                group_id=plan.group_id, origin=listed.origin, import_id=done.id, **listed.columns
            )
        places = {origins.get(table.session, table.session): table for table in listed.tables}
        if is_taken := verdict in (Verdict.NEW, Verdict.NEWER):
            _take_version(db, row, listed, places, plan.hidden_players)
        attached, left_out = _attach(db, row, places)
        if is_taken:
            _drop_other_entrants(db, row, listed)
        if is_taken or attached:
            tournaments.store(db, row)
            done.tournaments += 1
        if left_out or verdict is Verdict.DIVERGED:
            diverged.append(listed.origin)
    return diverged


def _verdict(row: TournamentRow | None, listed: ListedTournament) -> Verdict:
    if not row:
        return Verdict.NEW
    ours, theirs = row.saves.split(), listed.columns["saves"].split()
    verdict = by_descent(ours, theirs) if ours or theirs else Verdict.SAME
    return verdict if verdict and row.game == listed.columns["game"] else Verdict.DIVERGED


def _take_version(
    db: Db,
    row: TournamentRow,
    listed: ListedTournament,
    places: Mapping[str, ListedTable],
    hidden: list[str],
) -> None:
    """An empty table that the file lacks is of a draw that was changed since."""
    tables = tournaments.tables(db, row.id)
    empty = {t.id for t in tables if t.origin not in places and not has_an_entry(db, t)}
    row.sqlmodel_update(dict(listed.columns))
    row.series = max([row.series, *(table.series for table in tables if table.id not in empty)])
    sessions.delete_empty(db, empty)
    tournaments.store(db, row)
    ids = entrants.add(db, row, [each.name for each in listed.entrants], hidden)
    for column in ("paid", "playing"):
        ticks = {ids[each.name]: getattr(each, column) for each in listed.entrants}
        entrants.tick(db, row.id, column, ticks)


def _drop_other_entrants(db: Db, row: TournamentRow, listed: ListedTournament) -> None:
    names = {folded(each.name) for each in listed.entrants}
    seated = {seat.player_id for seat in tournaments.seated(db, row.id)}
    others = (each for each in entrants.every(db, row.id) if folded(each.name) not in names)
    entrants.remove(db, row, {each.player_id for each in others} - seated)


def _attach(db: Db, row: TournamentRow, places: Mapping[str, ListedTable]) -> tuple[int, int]:
    """How many became its tables, and how many could not: nobody sits at two in one series."""
    free = [
        each for each in sessions.with_origins(db, row.group_id, places) if not each.tournament_id
    ]
    seats = results.seats(db, [table.id for table in free])
    numbers, players = defaultdict(set), defaultdict(set)
    for seat in tournaments.seated(db, row.id):
        numbers[seat.series].add(seat.table_number)
        players[seat.series].add(seat.name)
    fitting, names = [], []
    for table in (table for table in free if table.game == row.game):
        _origin, series, number = places[table.origin]
        own = [name for _seat, name in seats[table.id]]
        if not table.binned:
            if number in numbers[series] or not players[series].isdisjoint(own):
                continue
            numbers[series].add(number)
            players[series].update(own)
            names += own
        fitting.append((table.id, series, number))
        row.series = max(row.series, series)
    tournaments.attach(db, row.id, fitting)
    entrants.add(db, row, names)
    return len(fitting), len(free) - len(fitting)
