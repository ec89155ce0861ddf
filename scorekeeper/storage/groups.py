"""Groups, and the phones that are members of them."""

from collections.abc import Sequence

from sqlalchemy import text
from sqlmodel import col, delete, select

from scorekeeper.storage import Deleted
from scorekeeper.storage.database import Database, Db
from scorekeeper.storage.tables import GroupRow, MemberRow, new_key

FIRST_GROUP = "Friends"

IS_REAL = col(GroupRow.staged_at).is_(None)
"""Leaves out the staging groups of imports."""


def ensure_first(database: Database) -> None:
    with database.reading() as db:
        if every(db):
            return
    with database.writing() as db:
        if not database.file:
            db.connection().execute(text("LOCK TABLE player_group"))
        if not every(db):
            add(db, FIRST_GROUP)


def every(db: Db) -> Sequence[GroupRow]:
    return db.exec(select(GroupRow).where(IS_REAL).order_by(col(GroupRow.id))).all()


def first(db: Db) -> GroupRow:
    """The host's own, which is made with the database."""
    return db.exec(select(GroupRow).where(IS_REAL).order_by(col(GroupRow.id)).limit(1)).one()


def add(db: Db, name: str) -> GroupRow:
    group = GroupRow(name=name)
    db.add(group)
    db.flush()
    return group


def get(db: Db, group_id: int) -> GroupRow:
    if group := db.get(GroupRow, group_id):
        return group
    raise Deleted


def with_key(db: Db, key: str) -> GroupRow | None:
    return db.exec(select(GroupRow).filter_by(key=key)).first()


def lock(db: Db, group_id: int) -> GroupRow:
    """Others who add or rename the group's players, or start its sessions, must wait."""
    query = select(GroupRow).where(GroupRow.id == group_id).with_for_update(key_share=True)
    if group := db.exec(query).first():
        return group
    raise Deleted


def rotate(db: Db, group_id: int, keeping: str = "") -> GroupRow:
    """Replace the link, and remove every member but the phone `keeping`."""
    group = lock(db, group_id)
    group.key = new_key()
    others = col(MemberRow.group_id) == group_id, col(MemberRow.phone) != keeping
    db.exec(delete(MemberRow).where(*others))
    return group
