"""A group's players, who are matched by name whatever its case."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import ColumnElement, case, exists, func
from sqlmodel import col, delete, select, update

from scorekeeper.engine.names import alphabetical, folded
from scorekeeper.storage import groups
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import (
    LARGEST_ID,
    EditRow,
    EntrantRow,
    PlayerRow,
    SeatRow,
    SessionRow,
    insert_rows,
)

_RECENT_SESSIONS = 30
_REGULARS = 300


def ids(
    db: Db, group_id: int, names: Sequence[str], hidden: Collection[str] = ()
) -> dict[str, int]:
    """By name. A name that is new to the group makes a new player, hidden if it is in `hidden`."""
    if not names:
        return {}
    groups.lock(db, group_id)
    keys, to_hide = {name: folded(name) for name in dict.fromkeys(names)}, set(map(folded, hidden))
    query = select(PlayerRow.folded, PlayerRow.id).where(PlayerRow.group_id == group_id)
    known, new = dict(db.exec(query).all()), dict[str, dict[str, object]]()
    for name, key in keys.items():
        if key not in known and key not in new:
            new[key] = {"group_id": group_id, "name": name, "folded": key, "hidden": key in to_hide}
    if new:
        insert_rows(db, PlayerRow, list(new.values()))
        known = dict(db.exec(query).all())
    return {name: known[key] for name, key in keys.items()}


def names(db: Db, group_id: int) -> Sequence[str]:
    """The oldest first, and the hidden last."""
    query = select(PlayerRow.name).where(PlayerRow.group_id == group_id)
    return db.exec(query.order_by(col(PlayerRow.hidden), col(PlayerRow.id))).all()


def find(db: Db, group_ids: Collection[int], player_id: int) -> PlayerRow | None:
    player = db.get(PlayerRow, player_id) if player_id <= LARGEST_ID else None
    return player if player and player.group_id in group_ids else None


def is_gone(db: Db, player_id: int) -> bool:
    """The id of a player who was merged or deleted is never used again."""
    return player_id <= LARGEST_ID and db.get(PlayerRow, player_id) is None


def lock(db: Db, group_id: int, player_id: int) -> PlayerRow | None:
    """Until this transaction ends, nobody else can change the player or give them a seat."""
    query = select(PlayerRow).where(PlayerRow.group_id == group_id, PlayerRow.id == player_id)
    return db.exec(query.with_for_update()).first()


def every(db: Db, group_id: int) -> Sequence[PlayerRow]:
    query = select(PlayerRow).where(PlayerRow.group_id == group_id)
    return db.exec(query.order_by(col(PlayerRow.folded))).all()


def session_counts(db: Db, group_id: int) -> dict[int, int]:
    """By player, without the bin."""
    query = select(SeatRow.player_id, func.count()).join(SessionRow)
    counted = query.where(SessionRow.group_id == group_id, ~col(SessionRow.binned))
    return dict(db.exec(counted.group_by(col(SeatRow.player_id))).all())


def regulars(db: Db, group_id: int) -> list[str]:
    """Those who have played most, in alphabetical order."""
    query = select(PlayerRow.name).filter_by(group_id=group_id, hidden=False).outerjoin(SeatRow)
    by_sessions = query.group_by(col(PlayerRow.id)).order_by(func.count().desc())
    return sorted(db.exec(by_sessions.limit(_REGULARS)), key=alphabetical)


def replace(db: Db, player: PlayerRow, by: PlayerRow) -> None:
    for table in (SeatRow, EditRow):
        db.exec(update(table).where(col(table.player_id) == player.id).values(player_id=by.id))
    db.delete(player)


def replace_in_session(db: Db, session_id: str, successors: Mapping[int, int]) -> None:
    """All at once, since two may change places."""
    for table in (SeatRow, EditRow) if successors else ():
        player = col(table.player_id)
        theirs = update(table).filter_by(session_id=session_id).where(player.in_(successors))
        db.exec(theirs.values(player_id=case(dict(successors), value=player)))


def delete_if_unknown(db: Db, group_id: int, player_ids: Collection[int]) -> None:
    """Those who have no seat and are in no tournament, since that is mostly a typo."""
    unknown = (
        ~exists().where(col(table.player_id) == PlayerRow.id)
        for table in (SeatRow, EditRow, EntrantRow)
    )
    theirs = delete(PlayerRow).filter_by(group_id=group_id)
    db.exec(theirs.where(col(PlayerRow.id).in_(player_ids), *unknown))


def recent_names(db: Db, group_id: int, game: str, variant: str, limit: int) -> list[str]:
    """Those who last played this game come first, in their seat order, and then the others."""
    same = col(SessionRow.counts_as) == game, col(SessionRow.variant) == variant
    of_game = _last_seated(db, group_id, *same)
    return list(dict.fromkeys([*of_game, *_last_seated(db, group_id)]))[:limit]


def _last_seated(db: Db, group_id: int, *terms: ColumnElement[bool]) -> Sequence[str]:
    latest = (
        select(col(SessionRow.id), col(SessionRow.date), col(SessionRow.started_at))
        .where(SessionRow.group_id == group_id, ~col(SessionRow.binned), *terms)
        .order_by(col(SessionRow.date).desc(), col(SessionRow.started_at).desc())
        .limit(_RECENT_SESSIONS)
        .subquery()
    )
    query = (
        select(PlayerRow.name)
        .join(SeatRow)
        .join(latest, latest.c.id == SeatRow.session_id)
        .where(~col(PlayerRow.hidden))
        .order_by(latest.c.date.desc(), latest.c.started_at.desc(), col(SeatRow.seat))
    )
    return db.exec(query).all()
