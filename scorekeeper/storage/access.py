"""Who may open what. It is kept here, not in cookies, so that links add up and can be revoked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from sqlalchemy import (
    Boolean,
    ColumnElement,
    Connection,
    and_,
    bindparam,
    case,
    exists,
    func,
    literal,
    or_,
)
from sqlalchemy.orm import Mapped
from sqlmodel import col, delete, insert, select, update
from sqlmodel.sql.expression import SelectOfScalar

from scorekeeper.storage import groups, sessions, tournaments
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import (
    GroupRow,
    GuestRow,
    MemberRow,
    SessionRow,
    SpectatorRow,
    TournamentRow,
    insert_rows,
    new_key,
)


class Role(IntEnum):
    WATCH = 1
    SCORE = 2
    MEMBER = 3


@dataclass(frozen=True)
class Visitor:
    phone: str
    trusted: bool = False
    """The machine itself, which belongs to the first group."""

    @property
    def parameters(self) -> dict[str, object]:
        return {"phone": self.phone, "trusted": self.trusted}


_FIRST_GROUP = select(func.min(GroupRow.id)).correlate(None).scalar_subquery()
_TRUSTED = bindparam("trusted", type_=Boolean)
_MEMBER = col(MemberRow.phone) == bindparam("phone")
_GUEST = col(GuestRow.phone) == bindparam("phone")


def _is_in_group(group_id: Mapped[int]) -> ColumnElement[bool]:
    joined = exists().where(_MEMBER, col(MemberRow.group_id) == group_id)
    return or_(joined, and_(_TRUSTED, group_id == _FIRST_GROUP))


_ROLE = case(
    (_is_in_group(col(SessionRow.group_id)), int(Role.MEMBER)),
    else_=select(func.max(GuestRow.role))
    .where(_GUEST, GuestRow.session_id == SessionRow.id, ~col(SessionRow.binned))
    .scalar_subquery(),
)
_AT_ITS_TABLES = (
    select(SessionRow.tournament_id).join(GuestRow).where(_GUEST, ~col(SessionRow.binned))
)
_FOLLOWED = select(SpectatorRow.tournament_id).where(SpectatorRow.phone == bindparam("phone"))
_TOURNAMENT_ROLE = case(
    (_is_in_group(col(TournamentRow.group_id)), int(Role.MEMBER)),
    (col(TournamentRow.id).in_(_AT_ITS_TABLES.union(_FOLLOWED)), int(Role.WATCH)),
)
_THE_TOURNAMENT = col(TournamentRow.id) == bindparam("tournament_id")
_THE_SESSION = col(SessionRow.id) == bindparam("session_id")

# Built once, since every request runs one of them.
_SESSION_AND_ROLE = select(SessionRow, _ROLE).where(_THE_SESSION)
_REVISION = select(SessionRow.revision).where(_THE_SESSION, _ROLE.is_not(None))
_TOURNAMENT_AND_ROLE = select(TournamentRow, _TOURNAMENT_ROLE, tournaments.VERSION).where(
    _THE_TOURNAMENT
)
_TOURNAMENT_VERSION = select(_TOURNAMENT_ROLE, tournaments.VERSION).where(_THE_TOURNAMENT)
_GROUPS = select(GroupRow).where(_is_in_group(col(GroupRow.id))).order_by(col(GroupRow.id))


def session_for(db: Db, visitor: Visitor, session_id: str) -> tuple[SessionRow, Role] | None:
    """The same `None` for a session that does not exist and for one that is not theirs."""
    parameters = {"session_id": session_id, **visitor.parameters}
    found = db.exec(_SESSION_AND_ROLE, params=parameters).first()
    if not (found and found[1]):
        return None
    row, role = found[0], Role(found[1])
    return row, Role.WATCH if row.closed and role is Role.SCORE else role


def revision_for(connection: Connection, visitor: Visitor, session_id: str) -> str | None:
    """All that a poll needs, without the cost of making a row into an object."""
    revision = connection.scalar(_REVISION, {"session_id": session_id, **visitor.parameters})
    return None if revision is None else str(revision)


def tournament_for(
    db: Db, visitor: Visitor, tournament_id: str
) -> tuple[TournamentRow, Role, str] | None:
    """With its version. Those with the ranking's link, or one to any of its tables, may watch."""
    parameters = {"tournament_id": tournament_id, **visitor.parameters}
    found = db.exec(_TOURNAMENT_AND_ROLE, params=parameters).first()
    return (found[0], Role(found[1]), found[2]) if found and found[1] else None


def tournament_version(
    connection: Connection, visitor: Visitor, tournament_id: str, need: Role
) -> str | None:
    """All that a poll needs."""
    parameters = {"tournament_id": tournament_id, **visitor.parameters}
    found = connection.execute(_TOURNAMENT_VERSION, parameters).first()
    return found[1] if found and (found[0] or 0) >= need else None


def groups_of(db: Db, visitor: Visitor) -> Sequence[GroupRow]:
    return db.exec(_GROUPS, params=visitor.parameters).all()


def guest_sessions(db: Db, visitor: Visitor, limit: int) -> Sequence[SessionRow]:
    admitted = col(SessionRow.id).in_(select(GuestRow.session_id).where(_GUEST))
    query = select(SessionRow).where(admitted, ~col(SessionRow.binned))
    latest = query.order_by(col(SessionRow.saved_at).desc()).limit(limit)
    return db.exec(latest, params={"phone": visitor.phone}).all()


def group_of_link(db: Db, key: str) -> int | None:
    """`None` for a link that doesn't work."""
    if group := groups.with_key(db, key):
        return group.id
    ranking = db.exec(select(TournamentRow).filter_by(key=key)).first()
    found = ranking or db.exec(_session_with(key)).first()
    return found.group_id if found else None


def open_link(db: Db, phone: str, key: str) -> GroupRow | TournamentRow | SessionRow | None:
    """Give the phone access. The row is locked, so that the link can't be replaced meanwhile."""
    if group := db.exec(select(GroupRow).where(GroupRow.key == key).with_for_update()).first():
        db.merge(MemberRow(phone=phone, group_id=group.id))
        return group
    if tournament := db.exec(select(TournamentRow).filter_by(key=key).with_for_update()).first():
        db.merge(SpectatorRow(phone=phone, tournament_id=tournament.id))
        return tournament
    if session := db.exec(_session_with(key).with_for_update()).first():
        role = Role.SCORE if key == session.score_key else Role.WATCH
        reached = {session.id, *_rematches(db, session)}
        reached -= set(db.exec(select(GuestRow.session_id).filter_by(phone=phone, key=key)))
        guest = {"phone": phone, "key": key, "role": int(role)}
        insert_rows(db, GuestRow, [{**guest, "session_id": each} for each in reached])
    return session


def copy_guests(db: Db, session_id: str, rematch_id: str) -> None:
    kept = col(GuestRow.phone), col(GuestRow.key), col(GuestRow.role)
    guests = select(*kept, literal(rematch_id)).filter_by(session_id=session_id)
    db.exec(insert(GuestRow).from_select(["phone", "key", "role", "session_id"], guests))


def rotate(db: Db, group_id: int, session_id: str, role: Role) -> None:
    """Replace this role's link in the session's whole chain, and remove all who have the role.

    Guests are carried from one session to the next, and a scorer sees the links of each.
    """
    chain = _lock_chain(db, group_id, session_id)
    db.exec(delete(GuestRow).filter_by(role=int(role)).where(col(GuestRow.session_id).in_(chain)))
    column = "score_key" if role is Role.SCORE else "watch_key"
    replace = update(SessionRow).where(_THE_SESSION).values({column: bindparam("new")})
    db.connection().execute(replace, [{"session_id": each, "new": new_key()} for each in chain])


def _session_with(key: str) -> SelectOfScalar[SessionRow]:
    has_key = or_(col(SessionRow.score_key) == key, col(SessionRow.watch_key) == key)
    return select(SessionRow).where(has_key, ~col(SessionRow.binned))


def _rematches(db: Db, session: SessionRow) -> Iterator[str]:
    """Those that "Go to the rematch" leads to, one after the other."""
    if later := session.rematch_id:
        after = dict(_pairs(db, session.group_id, col(SessionRow.rematch_id)))
        while later:
            yield later
            later = after.get(later)


def _lock_chain(db: Db, group_id: int, session_id: str) -> set[str]:
    """The session, those before it and every rematch that came of them, superseded ones too."""
    sessions.get(db, session_id)  # it may have been deleted
    locked = set[str]()
    # A rematch may start while this waits for a lock, so it looks again until none is new.
    while new := _chain(db, group_id, session_id) - locked:
        sessions.lock_all(db, col(SessionRow.id).in_(new))
        locked |= new
    return locked


def _chain(db: Db, group_id: int, session_id: str) -> set[str]:
    neighbours = defaultdict(set)
    for link in (col(SessionRow.rematch_id), col(SessionRow.rematch_of)):
        for one, other in _pairs(db, group_id, link):
            neighbours[one].add(other)
            neighbours[other].add(one)
    found, waiting = set(), {session_id}
    while waiting:
        found.add(each := waiting.pop())
        waiting |= neighbours[each] - found
    return found


def _pairs(db: Db, group_id: int, link: Mapped[str | None]) -> list[tuple[str, str]]:
    query = select(SessionRow.id, link).filter_by(group_id=group_id).where(link.is_not(None))
    return [(one, other) for one, other in db.exec(query) if other]
