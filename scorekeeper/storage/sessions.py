"""Finding, locking and inserting sessions."""

import datetime as dt
import secrets
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Update, bindparam, func, union
from sqlmodel import col, delete, select, update

from scorekeeper.engine.names import folded
from scorekeeper.storage import Deleted, edits, groups, results, variants
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import (
    EditRow,
    FeatRow,
    GroupRow,
    GuestRow,
    SeatRow,
    SessionRow,
    TournamentRow,
    VariantRow,
    insert_rows,
)

_LOCK = select(SessionRow).where(SessionRow.id == bindparam("id")).with_for_update(key_share=True)
_FORMER_NAMES = 20
_NEWEST_FIRST = col(SessionRow.date).desc(), col(SessionRow.started_at).desc()


class NewSession(NamedTuple):
    id: str
    origin: str
    columns: Mapping[str, object]
    results: results.Results
    edits: Sequence[edits.NewEdit]


@dataclass(frozen=True)
class Filter:
    """Which of a group's sessions are meant. Both dates count as inside."""

    game: str | None = None
    """The one that they count as."""
    player: int | None = None
    since: dt.date | None = None
    until: dt.date | None = None
    finished: bool | None = None
    binned: bool | None = False
    """`None` for those in the bin and the others alike."""
    variant: str | None = None
    """Its name in any case; empty for the sessions that have none, and `None` for all."""
    tournament: str | None = None

    def within(self, group_id: int) -> list[ColumnElement[bool]]:
        terms = [col(SessionRow.group_id) == group_id]
        if self.binned is not None:
            terms.append(col(SessionRow.binned) == self.binned)
        if self.finished is not None:
            terms.append(col(SessionRow.finished) == self.finished)
        if self.game:
            terms.append(col(SessionRow.counts_as) == self.game)
        if self.variant is not None:
            terms.append(_played_as(group_id, self.variant))
        if self.tournament:
            terms.append(col(SessionRow.tournament_id) == self.tournament)
        if self.player:
            seated = select(SeatRow.session_id).where(SeatRow.player_id == self.player)
            terms.append(col(SessionRow.id).in_(seated))
        if self.since:
            terms.append(col(SessionRow.date) >= self.since)
        if self.until:
            terms.append(col(SessionRow.date) <= self.until)
        return terms


def _played_as(group_id: int, variant: str) -> ColumnElement[bool]:
    if not variant:
        return col(SessionRow.variant) == ""
    spellings = select(VariantRow.name).filter_by(group_id=group_id, folded=folded(variant))
    return col(SessionRow.variant).in_(spellings)


def next_revision(after: int = 0) -> int:
    """Revisions follow the clock, so that none is used again after a restore.

    The random step does the same for a clock that has been set back.
    """
    microseconds = time.time_ns() // 1000
    return microseconds if microseconds > after else after + 1 + secrets.randbelow(1_000_000)


def insert(db: Db, group_id: int, new: Sequence[NewSession]) -> None:
    rows: list[dict[str, Any]] = [{**each.columns, **each.results.columns()} for each in new]
    _match_variants(db, group_id, rows)
    new = sorted(new, key=lambda session: session.id)  # indexes fill fastest in their own order
    insert_rows(db, SessionRow, sorted(rows, key=lambda row: row["id"]))
    results.insert_seats(db, group_id, {session.id: session.results for session in new})
    edits.insert(db, group_id, [edit for session in new for edit in session.edits])


def start_again(db: Db, group_id: int, new: Sequence[NewSession]) -> None:
    """In place of the locked sessions with these ids, which keep their links and their guests."""
    _delete_contents(db, [each.id for each in new])
    for each in new:
        get(db, each.id).sqlmodel_update(
            {**each.columns, **each.results.columns(), "import_id": None}
        )
    results.insert_seats(db, group_id, {each.id: each.results for each in new})
    edits.insert(db, group_id, [edit for each in new for edit in each.edits])


def delete_empty(db: Db, ids: Collection[str]) -> None:
    """For locked sessions without an entry. Others go through the bin."""
    _delete_contents(db, ids)
    db.exec(delete(GuestRow).where(col(GuestRow.session_id).in_(ids)))
    db.exec(changed(rematch_id=None).where(col(SessionRow.rematch_id).in_(ids)))
    db.exec(delete(SessionRow).where(col(SessionRow.id).in_(ids)))


def _delete_contents(db: Db, ids: Collection[str]) -> None:
    for table in (EditRow, FeatRow, SeatRow):
        db.exec(delete(table).where(col(table.session_id).in_(ids)))


def _match_variants(db: Db, group_id: int, rows: Sequence[dict[str, Any]]) -> None:
    """Gives each row the group's spelling. A new variant takes its last session's house rules."""
    named = [row for row in rows if row["variant"]]
    options = {(row["game"], row["variant"]): row["options"] for row in named}
    spellings = {key: variants.ensure(db, group_id, *key, options[key]).name for key in options}
    for row in named:
        row["variant"] = spellings[row["game"], row["variant"]]


def get(db: Db, session_id: str) -> SessionRow:
    if row := find(db, session_id):
        return row
    raise Deleted


def find(db: Db, session_id: str) -> SessionRow | None:
    """For an id from an earlier transaction, since the bin may have been emptied."""
    return db.get(SessionRow, session_id)


def lock(db: Db, session_id: str) -> SessionRow:
    """The session as it is now; nobody else can change it until this transaction ends."""
    if row := db.exec(_LOCK, params={"id": session_id}).first():
        return row
    raise Deleted


def lock_all(db: Db, *which: ColumnElement[bool]) -> None:
    """In the order of their ids, and so that a guest can still be added. Else it could deadlock."""
    query = select(SessionRow.id).where(*which).order_by(col(SessionRow.id))
    db.exec(query.with_for_update(key_share=True)).all()


def raise_revision(session: SessionRow) -> None:
    """For a change that leaves the sheet as it is."""
    session.revision += _small_step()


def _small_step() -> int:
    """Forms from `sheet_revision` up to `revision` are accepted, so that range must stay narrow.

    Otherwise it could take in revisions from a database that an older copy has since replaced.
    """
    return 1 + secrets.randbelow(1000)


def lock_all_with(db: Db, player_id: int) -> None:
    """Every session that shows the player's name."""
    lock_all(db, _ever_seated(player_id))


def raise_revisions_with(db: Db, player_id: int) -> None:
    """So that no phone or cache keeps the player's old name."""
    lock_all_with(db, player_id)
    db.exec(changed().where(_ever_seated(player_id)))


def lock_with_the_one_before(db: Db, session_id: str) -> SessionRow:
    both = (col(SessionRow.id) == session_id) | (col(SessionRow.rematch_id) == session_id)
    lock_all(db, both)
    return lock(db, session_id)


def raise_revisions_before(db: Db, ids: Collection[str]) -> None:
    """Of the sessions that have one of these as their rematch, since their pages offer it."""
    if ids:
        before = changed().where(col(SessionRow.rematch_id) == bindparam("which"))
        db.connection().execute(before, [{"which": each} for each in ids])


def lock_all_of(db: Db, variant: VariantRow) -> None:
    lock_all(db, *_all_of(variant))


def changed(**columns: object) -> Update:
    """An update that raises the revisions too, so that no phone keeps the old values."""
    return update(SessionRow).values(**columns, revision=col(SessionRow.revision) + _small_step())


def relink(db: Db, links: Mapping[str, tuple[str | None, str | None]]) -> None:
    """Gives each session the one before it in its chain of rematches, and the one after it."""
    if rows := [{"which": id_, "before": ends[0], "after": ends[1]} for id_, ends in links.items()]:
        linked = changed(rematch_of=bindparam("before"), rematch_id=bindparam("after"))
        db.connection().execute(linked.where(col(SessionRow.id) == bindparam("which")), rows)


def rename_variant(db: Db, variant: VariantRow, name: str) -> None:
    _change_all_of(db, variant, {"variant": name})
    variant.former_names = [variant.folded, *variant.former_names][:_FORMER_NAMES]
    variant.name, variant.folded = name, folded(name)


def merge_variant(db: Db, variant: VariantRow, game: str) -> None:
    _change_all_of(db, variant, {"variant": "", "counts_as": game})
    db.exec(delete(VariantRow).filter_by(id=variant.id))


def _change_all_of(db: Db, variant: VariantRow, columns: Mapping[str, str]) -> None:
    """Its sessions, and the tournaments that will start more of them."""
    db.exec(changed(**columns).where(*_all_of(variant)))
    theirs = {"group_id": variant.group_id, "game": variant.game, "variant": variant.name}
    db.exec(update(TournamentRow).filter_by(**theirs).values(**columns))


def _all_of(variant: VariantRow) -> list[ColumnElement[bool]]:
    """Every row that has its name, whether or not a `Filter` would list it."""
    return [
        col(SessionRow.group_id) == variant.group_id,
        col(SessionRow.game) == variant.game,
        col(SessionRow.variant) == variant.name,
    ]


def started_with(db: Db, group_id: int, key: str) -> SessionRow | None:
    query = select(SessionRow).where(SessionRow.group_id == group_id, SessionRow.start_key == key)
    return db.exec(query).first()


def with_origins(db: Db, group_id: int, origins: Collection[str]) -> Sequence[SessionRow]:
    query = select(SessionRow).filter_by(group_id=group_id).order_by(col(SessionRow.started_at))
    return db.exec(query.where(col(SessionRow.origin).in_(origins))).all()


def set_origin(db: Db, session_id: str, origin: str) -> None:
    """To another Scorekeeper it is then another session."""
    db.exec(changed(origin=origin).filter_by(id=session_id))


def last_saved(
    db: Db, group_id: int, wanted: Filter, limit: int, skip: int = 0
) -> Sequence[SessionRow]:
    query = select(SessionRow).where(*wanted.within(group_id))
    in_order = query.order_by(col(SessionRow.saved_at).desc(), col(SessionRow.id))
    return db.exec(in_order.offset(skip).limit(limit)).all()


def latest(db: Db, group_id: int, game: str, variant: str) -> SessionRow | None:
    """By that game's own rules, so not a plain sheet that counts as it."""
    query = select(SessionRow).where(*Filter(game=game, variant=variant).within(group_id))
    return db.exec(query.filter_by(game=game).order_by(*_NEWEST_FIRST).limit(1)).first()


def games_played(db: Db, group_id: int, limit: int) -> Sequence[tuple[str, str]]:
    """The game and the variant of each of the newest sessions."""
    query = select(SessionRow.counts_as, SessionRow.variant).where(*Filter().within(group_id))
    return db.exec(query.order_by(*_NEWEST_FIRST).limit(limit)).all()


def newest(
    db: Db, group_id: int, wanted: Filter, limit: int, skip: int = 0
) -> Sequence[SessionRow]:
    query = select(SessionRow).where(*wanted.within(group_id))
    in_order = query.order_by(*_NEWEST_FIRST, col(SessionRow.id))
    return db.exec(in_order.offset(skip).limit(limit)).all()


def count(db: Db, group_id: int, wanted: Filter) -> int:
    return db.exec(select(func.count()).where(*wanted.within(group_id))).one()


def ids_by_date(db: Db, group_id: int, wanted: Filter) -> Sequence[str]:
    oldest_first = col(SessionRow.date), col(SessionRow.started_at), col(SessionRow.origin)
    query = select(SessionRow.id).where(*wanted.within(group_id))
    return db.exec(query.order_by(*oldest_first)).all()


def all_ids(db: Db) -> Sequence[str]:
    oldest_first = col(SessionRow.group_id), col(SessionRow.started_at)
    query = select(SessionRow.id).join(GroupRow).where(groups.IS_REAL)
    return db.exec(query.order_by(*oldest_first)).all()


def ids_with(db: Db, player_id: int) -> Sequence[str]:
    """Every session at which the player ever sat."""
    return db.exec(select(SessionRow.id).where(_ever_seated(player_id))).all()


def shared_by(db: Db, player_id: int, other_id: int) -> SessionRow | None:
    """The newest session at which both ever sat, in the bin or not."""
    query = select(SessionRow).where(_ever_seated(player_id), _ever_seated(other_id))
    return db.exec(query.order_by(*_NEWEST_FIRST).limit(1)).first()


def _ever_seated(player_id: int) -> ColumnElement[bool]:
    """A latecomer whose join is undone or uncounted has no seat, but may get it back."""
    seated = select(SeatRow.session_id).where(SeatRow.player_id == player_id)
    came_late = select(EditRow.session_id).where(EditRow.player_id == player_id)
    return col(SessionRow.id).in_(union(seated, came_late))
