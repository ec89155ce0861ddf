"""Groups, and the phones that are members of them."""

from collections.abc import Sequence

from sqlalchemy import text
from sqlmodel import col, delete, select

from scorekeeper.storage.database import Database, Db
from scorekeeper.storage.tables import GroupRow, MemberRow, new_key

FIRST_GROUP = "Friends"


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
    return db.exec(select(GroupRow).order_by(col(GroupRow.id))).all()


def add(db: Db, name: str) -> GroupRow:
    group = GroupRow(name=name)
    db.add(group)
    db.flush()
    return group


def lock(db: Db, group_id: int) -> GroupRow:
    """Others who add or rename the group's players, or start its sessions, must wait."""
    query = select(GroupRow).where(GroupRow.id == group_id).with_for_update(key_share=True)
    return db.exec(query).one()


def rotate(db: Db, group_id: int) -> GroupRow:
    group = lock(db, group_id)
    group.key = new_key()
    db.exec(delete(MemberRow).where(col(MemberRow.group_id) == group_id))
    return group
