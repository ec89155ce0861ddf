"""Starting a tournament, changing its settings, and deleting it."""

import datetime as dt

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.sessions.conflicts import Conflict, IdempotencyKey
from scorekeeper.storage import groups, quota, sessions, tournaments
from scorekeeper.storage.database import Database, Db
from scorekeeper.storage.tables import TournamentRow
from scorekeeper.tournaments import entrants
from scorekeeper.tournaments.tables import is_blank
from scorekeeper.tournaments.tournament import Rules, Tournament, save_id

RULES_ARE_FIXED = _("The house rules can only change before the first series is drawn.")


def new_tournament(
    group_id: int, rules: Rules, date: dt.date, title: str, variant: str
) -> TournamentRow:
    """Not stored yet."""
    return TournamentRow(
        group_id=group_id,
        origin="",
        title=title,
        date=date,
        counts_as=rules.game.key,
        variant=variant,
        **rules.columns(),
    )


def start(database: Database, row: TournamentRow, typed_names: str, key: IdempotencyKey) -> str:
    """Returns its id, which for a resent form is that of the one it started before."""
    row.origin, row.saves = save_id(key._replace(digest="")), save_id(key)
    quota.check_room(database, row.group_id)
    with database.writing() as db:
        groups.lock(db, row.group_id)
        if started := tournaments.with_origin(db, row.group_id, row.origin):
            if row.saves not in started.saves:
                raise Conflict
            return started.id
        quota.check_players(db, row.group_id)
        tournaments.store(db, row)
        entrants.sign_up(db, row, typed_names)
    return row.id


def set_rules(db: Db, tournament: Tournament, rules: Rules, title: str) -> Text:
    row = tournament.row
    if row.series and rules.house != tournament.rules.house:
        raise Refusal(RULES_ARE_FIXED)
    row.sqlmodel_update(rules.columns())
    tournaments.retitle(db, row, title)
    return _("The settings are saved.")


def delete(database: Database, row: TournamentRow) -> None:
    """No round is lost: its tables stay as ordinary sessions, but for the empty ones."""
    with database.writing() as db:
        row = tournaments.lock(db, row.group_id, row.id)
        tables = tournaments.tables(db, row.id)
        sessions.delete_empty(db, [table.id for table in tables if is_blank(db, table)])
        tournaments.remove(db, row)
