"""Storing a file's tournaments, in the transaction that moves its sessions into the group.

A newer version is taken. Any other but an older one only adds the tables that fit.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from scorekeeper.engine.names import folded
from scorekeeper.exchange.listed_tournaments import ListedTable, ListedTournament
from scorekeeper.exchange.plan import Plan, Verdict
from scorekeeper.exchange.travelling_tournaments import TAKEN, verdict_on
from scorekeeper.storage import entrants, results, sessions, tournaments
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import ImportRow, SessionRow, TournamentRow
from scorekeeper.tournaments.tables import is_blank
from scorekeeper.tournaments.tournament import Tournament

_Places = Mapping[str, ListedTable]
"""By the origin that each of the file's tables has here."""


def lock_tables(db: Db, plan: Plan) -> None:
    """Before the group is locked, as a save does."""
    for listed in plan.tournaments:
        if row := tournaments.with_origin(db, plan.group_id, listed.origin):
            tournaments.lock_tables(db, row.id)


def take_tournaments(db: Db, plan: Plan, done: ImportRow) -> int:
    """Returns how many have other tables, entrants or settings here than in the file."""
    replacing = (step for step in plan.steps if step.adds and step.replaces)
    origins = {step.details.get("id"): step.origin for step in replacing}
    named = (step.details for step in plan.steps if "id" in step.details)
    binned = {origins.get(keys["id"], keys["id"]): bool(keys.get("binned")) for keys in named}
    different = 0
    for listed in plan.tournaments:
        places = {origins.get(table.session, table.session): table for table in listed.tables}
        different += not _take(db, plan, done, listed, places, binned)
    return different


def _take(
    db: Db,
    plan: Plan,
    done: ImportRow,
    listed: ListedTournament,
    places: _Places,
    binned: Mapping[str, bool],
) -> bool:
    """Whether it then has all that the file does.

    `binned` has each of the file's sessions, by its origin here.
    """
    stored = tournaments.with_origin(db, plan.group_id, listed.origin)
    verdict, new = verdict_on(stored, listed), {"origin": listed.origin, **listed.columns}
    row = stored or TournamentRow(group_id=plan.group_id, import_id=done.id, **new)
    if verdict in TAKEN:
        _drop_tables(db, row, places, binned)
        _take_version(db, row, listed, plan.hidden_players)
    # One that is in the bin only in the file was voided there, and must not come back.
    known = sessions.with_origins(db, row.group_id, places)
    free = [t for t in known if not t.tournament_id and t.binned >= binned.get(t.origin, False)]
    attached = set() if verdict is Verdict.OLDER else _attach(db, row, free, places)
    if verdict in TAKEN:
        _drop_other_entrants(db, row, listed)
    if verdict in TAKEN or attached:
        tournaments.store(db, row)
        done.tournaments += 1
    left_out = (t for t in free if t.id not in attached and t.import_id == done.id)
    blank = {table.origin: table.id for table in left_out if is_blank(db, table)}
    sessions.delete_empty(db, [*blank.values()])  # of a draw that has been changed here
    done.added, done.unchanged = done.added - len(blank), done.unchanged + len(blank)
    ours = {table.origin: table.binned for table in tournaments.tables(db, row.id)}
    if verdict is Verdict.OLDER:
        return places.keys() - blank.keys() <= ours.keys()
    counted = {origin for origin, is_binned in ours.items() if not is_binned}
    return verdict is not Verdict.DIVERGED and counted == {o for o in places if not binned.get(o)}


def _drop_tables(db: Db, row: TournamentRow, places: _Places, binned: Mapping[str, bool]) -> None:
    """Those that no longer count in the file. One that the file doesn't know goes only if blank."""
    blank, void = [], []
    for table in tournaments.tables(db, row.id):
        if table.origin not in binned:
            blank += [table.id] if table.origin not in places and is_blank(db, table) else []
        elif table.origin not in places or binned[table.origin] > table.binned:
            void.append(table.id)
    sessions.delete_empty(db, blank)
    tournaments.release(db, void)


def _take_version(db: Db, row: TournamentRow, listed: ListedTournament, hidden: list[str]) -> None:
    kept = [table.series for table in tournaments.tables(db, row.id)]
    row.sqlmodel_update(dict(listed.columns))
    row.series = max([row.series, *kept])
    tournaments.store(db, row)
    ids = entrants.add(db, row, [each.name for each in listed.entrants], hidden)
    for column in ("paid", "playing"):
        ticks = {ids[each.name]: getattr(each, column) for each in listed.entrants}
        entrants.tick(db, row.id, column, ticks)


def _drop_other_entrants(db: Db, row: TournamentRow, listed: ListedTournament) -> None:
    names = {folded(each.name) for each in listed.entrants}
    seated = tournaments.players_with_a_seat(db, row.id)
    others = (each for each in entrants.every(db, row.id) if folded(each.name) not in names)
    entrants.remove(db, row, {each.player_id for each in others} - seated)


def _attach(db: Db, row: TournamentRow, free: Sequence[SessionRow], places: _Places) -> set[str]:
    """Those that count as its tables do, and whose number and players are free in their series."""
    seats, house = results.seats(db, [table.id for table in free]), Tournament(row).rules.house
    taken = defaultdict[int, set[int | str]](set)
    for seat in tournaments.seated(db, row.id):
        taken[seat.series] |= {seat.table_number, seat.name}
    fitting, names = [], []
    for table in free:
        _origin, series, number = places[table.origin]
        own = [name for _seat, name in seats[table.id]]
        if table.game != row.game or house.counting_otherwise(table.latest_options):
            continue
        if not table.binned:
            if not taken[series].isdisjoint([number, *own]):
                continue
            taken[series] |= {number, *own}
            names += own
        fitting.append((table.id, series, number))
        row.series = max(row.series, series)
    tournaments.attach(db, row.id, fitting)
    entrants.add(db, row, names)
    return {session_id for session_id, _series, _number in fitting}
