"""Starting a group by open sign-up."""

import datetime as dt

from sqlalchemy import func
from sqlmodel import col, select

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.storage import groups, quota
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import GroupRow, MemberRow, now

MAX_GROUPS_AN_HOUR = 60
"""On the whole server, since the app trusts no header to tell it who is asking."""


def sign_up(database: Database, name: str, key: str, phone: str) -> GroupRow:
    """`key` becomes its link's, so a form that is sent again leads to the same group."""
    quota.check_disk(database)
    recent = col(GroupRow.signed_up_at) > now() - dt.timedelta(hours=1)
    with database.writing() as db:
        groups.lock(db, groups.first(db).id)  # so that sign-ups are counted one at a time
        if not (group := db.exec(select(GroupRow).filter_by(key=key).with_for_update()).first()):
            if db.exec(select(func.count()).where(recent)).one() >= MAX_GROUPS_AN_HOUR:
                reason = _(
                    "This server takes %(limit)s new groups an hour, and has had them. "
                    "Try again later.",
                    limit=MAX_GROUPS_AN_HOUR,
                )
                raise Refusal(reason)
            db.add(group := GroupRow(name=name, key=key, signed_up_at=now()))
            db.flush()
        db.merge(MemberRow(phone=phone, group_id=group.id))
    return group
