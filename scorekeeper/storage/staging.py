"""Storing an import in short transactions, while it stays all or nothing.

Its sessions, players and variants go into a staging group, whose link is never shown. One last
transaction moves them to the real group. Only then are names matched with that group's, so a
player who is renamed or merged in the meantime needs no special care.
"""

import datetime as dt
import logging
import time
from collections.abc import Collection, Sequence
from contextlib import suppress

from sqlalchemy import ColumnElement, bindparam, exists, tuple_
from sqlalchemy.orm import aliased
from sqlmodel import col, delete, select, update

from scorekeeper.storage import Unavailable, imports, players, sessions, variants
from scorekeeper.storage.database import Database, Db
from scorekeeper.storage.tables import (
    EditRow,
    FeatRow,
    GroupRow,
    PlayerRow,
    SeatRow,
    SessionRow,
    VariantRow,
    new_key,
    now,
)

log = logging.getLogger(__name__)

ABANDONED_AFTER = dt.timedelta(minutes=1)
"""A running import, which may be in another process, writes every second or so."""

_DISCARDED = dt.datetime(2000, 1, 1, tzinfo=dt.UTC)
"""As `staged_at`, it stops the import, and lets anyone go on with the deleting."""

_SESSIONS_PER_DELETE = 500
_EDITS_PER_DELETE = 10_000
_SQLITE_POLL_SECONDS = 0.1
"""A writer in another process tries for the lock this often, so a shorter pause may be missed."""


class Staging:
    """One import's staging group. The first `add` makes it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._name = f"import {new_key()}"  # after a restore, its id may be another group's
        self._staged_at: dt.datetime | None = None

    def add(self, db: Db, new: Sequence[sessions.NewSession], hidden: Collection[str]) -> None:
        """Also tells other processes that the import is still running."""
        group = self._lock(db) if self._staged_at else self._create(db)
        group.staged_at = self._staged_at = now()
        players.ids(db, group.id, [s.name for each in new for s in each.results.seats], hidden)
        here = [each._replace(columns={**each.columns, "group_id": group.id}) for each in new]
        sessions.insert(db, group.id, here)
        # As in one batch, a variant takes the house rules of its last session.
        latest = {(each.columns["game"], each.columns["variant"]): each.columns for each in new}
        for (game, name), columns in latest.items():
            if name and isinstance(options := columns["options"], dict):
                variants.ensure(db, group.id, str(game), str(name), options).options = options

    def drop_duplicates(self, db: Db, group_id: int) -> bool:
        """Deletes some of the sessions that the group has by now. False if there were none.

        One that is in the bin because its import was undone gives up its `origin` instead.
        """
        staged, other = self._lock(db).id, aliased(SessionRow)
        is_staged = col(SessionRow.origin).in_(select(other.origin).where(other.group_id == staged))
        undone = update(SessionRow).filter_by(group_id=group_id).where(imports.UNDONE, is_staged)
        db.connection().execute(undone.values(origin=SessionRow.id))
        is_there = exists().where(
            col(other.group_id) == group_id, col(other.origin) == SessionRow.origin
        )
        if not _delete_some_sessions(db, col(SessionRow.group_id) == staged, is_there):
            return False
        _delete_unused_names(db, staged)
        return True

    def move_to(self, db: Db, group_id: int, import_id: int) -> int:
        """Returns how many. The caller has locked the group, and dropped duplicates."""
        staged = self._lock(db).id
        _move_players(db, staged, group_id)
        _move_variants(db, staged, group_id)
        move = update(SessionRow).filter_by(group_id=staged)
        count = db.connection().execute(move.values(group_id=group_id, import_id=import_id))
        _delete_group(db, staged)
        return count.rowcount

    def discard(self) -> None:
        """If the database can't be written, `clear_abandoned` does it later."""
        if self._staged_at:
            with suppress(Unavailable):
                _clear(self._database, col(GroupRow.name) == self._name)

    def _create(self, db: Db) -> GroupRow:
        db.add(group := GroupRow(name=self._name, staged_at=now()))
        db.flush()
        return group

    def _lock(self, db: Db) -> GroupRow:
        """With another `staged_at` it is being deleted, or is an earlier state from a backup."""
        query = select(GroupRow).filter_by(name=self._name, staged_at=self._staged_at)
        if group := db.exec(query.with_for_update()).first():
            return group
        raise Unavailable(
            "Nothing was imported: the import stood still for too long, "
            "or the database was restored meanwhile. Try again."
        )


def discarded_group(db: Db) -> int:
    """The id of a new staging group that is only there to be deleted."""
    db.add(group := GroupRow(name=f"discarded {new_key()}", staged_at=_DISCARDED))
    db.flush()
    return group.id


def clear_abandoned(database: Database) -> None:
    """Deletes what killed imports left, and what was discarded. A failure stops nothing."""
    try:
        _clear(database, col(GroupRow.staged_at) < now() - ABANDONED_AFTER)
    except Unavailable as error:
        log.info("What an interrupted import has left was not deleted. %s", error)


def let_others_write(database: Database) -> None:
    """Between two transactions that have no other work between them."""
    if database.file:
        time.sleep(_SQLITE_POLL_SECONDS)


def _clear(database: Database, which: ColumnElement[bool]) -> None:
    with database.reading() as db:
        names = db.exec(select(GroupRow.name).where(which)).all()
    for name in names:
        query = select(GroupRow).where(which, GroupRow.name == name).with_for_update()
        while True:
            with database.writing() as db:
                if not (group := db.exec(query).first()):
                    break
                group.staged_at = _DISCARDED
                if not _delete_some_sessions(db, col(SessionRow.group_id) == group.id):
                    _delete_group(db, group.id)
                    break
            let_others_write(database)


def _delete_some_sessions(db: Db, *which: ColumnElement[bool]) -> bool:
    """As much as fits a short transaction. False if there was nothing to delete."""
    query = select(SessionRow.id).where(*which).order_by(col(SessionRow.origin))
    if not (ids := db.exec(query.limit(_SESSIONS_PER_DELETE)).all()):
        return False
    edit = col(EditRow.session_id), col(EditRow.revision)
    some = select(*edit).where(col(EditRow.session_id).in_(ids)).limit(_EDITS_PER_DELETE)
    connection = db.connection()
    deleted = connection.execute(delete(EditRow).where(tuple_(*edit).in_(some))).rowcount
    if deleted < _EDITS_PER_DELETE:
        for table in (FeatRow, SeatRow):
            connection.execute(delete(table).where(col(table.session_id).in_(ids)))
        connection.execute(delete(SessionRow).where(col(SessionRow.id).in_(ids)))
    return True


def _delete_unused_names(db: Db, staged: int) -> None:
    seated, came_late = (
        exists().where(col(table.player_id) == PlayerRow.id) for table in (SeatRow, EditRow)
    )
    played = select(SessionRow.game, SessionRow.variant).filter_by(group_id=staged)
    unplayed = tuple_(col(VariantRow.game), col(VariantRow.name)).not_in(played)
    connection = db.connection()
    connection.execute(delete(PlayerRow).filter_by(group_id=staged).where(~seated, ~came_late))
    connection.execute(delete(VariantRow).filter_by(group_id=staged).where(unplayed))


def _delete_group(db: Db, staged: int) -> None:
    db.flush()
    for table in (PlayerRow, VariantRow):
        db.connection().execute(delete(table).filter_by(group_id=staged))
    db.connection().execute(delete(GroupRow).filter_by(id=staged))


def _move_players(db: Db, staged: int, group_id: int) -> None:
    """Those whom the group knows hand over their seats, and the others move."""
    known, connection = aliased(PlayerRow), db.connection()
    same = col(known.group_id) == group_id, col(known.folded) == PlayerRow.folded
    query = select(PlayerRow.id, known.id).where(PlayerRow.group_id == staged, *same)
    if pairs := [{"old": old, "new": new} for old, new in db.exec(query)]:
        for table in (SeatRow, EditRow):
            theirs = update(table).where(col(table.player_id) == bindparam("old"))
            connection.execute(theirs.values(player_id=bindparam("new")), pairs)
    unknown = update(PlayerRow).filter_by(group_id=staged).where(~exists().where(*same))
    connection.execute(unknown.values(group_id=group_id))


def _move_variants(db: Db, staged: int, group_id: int) -> None:
    """Sessions take the group's spelling of a variant that it has, and the other variants move."""
    known, connection = aliased(VariantRow), db.connection()
    same = (
        col(known.group_id) == group_id,
        col(known.game) == VariantRow.game,
        col(known.folded) == VariantRow.folded,
    )
    query = select(VariantRow.game, VariantRow.name, known.name).where(
        VariantRow.group_id == staged, VariantRow.name != known.name, *same
    )
    for game, name, spelling in db.exec(query).all():
        theirs = update(SessionRow).filter_by(group_id=staged, game=game, variant=name)
        connection.execute(theirs.values(variant=spelling))
    unknown = update(VariantRow).filter_by(group_id=staged).where(~exists().where(*same))
    connection.execute(unknown.values(group_id=group_id))
