"""The limits of a group that came from open sign-up. The host's own groups have none.

Call these before a write, not in it: measuring a group must keep no other save waiting.
"""

import datetime as dt
from shutil import disk_usage

from cachetools.func import ttl_cache

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.storage import groups, sessions, usage
from scorekeeper.storage.database import Database, Db

MAX_SESSIONS = 10_000
MAX_IMPORTS_A_DAY = 100
MAX_MEGABYTES = 200
GRACE_MEGABYTES = 20
"""Sessions under way get these on top, so that no game is stopped in the middle."""
RESERVED_MEGABYTES = 200
"""Of SQLite's disk, for sessions under way and the host's own groups."""

_ALL = sessions.Filter(binned=None)


def check_room(database: Database, group_id: int, new_sessions: int = 0) -> None:
    """Before something new is started."""
    with database.reading() as db:
        if not _is_limited(db, group_id):
            return
        check_count(db, group_id, new_sessions)
    check_disk(database)
    check_size(database, group_id, MAX_MEGABYTES)


def check_count(db: Db, group_id: int, new_sessions: int) -> None:
    """This one is quick enough for a write."""
    if new_sessions and _is_limited(db, group_id):
        count = sessions.count(db, group_id, _ALL) + new_sessions
        if count > MAX_SESSIONS:
            reason = _(
                "A group on this server can have %(limit)s sessions, and that would make "
                "%(count)s. Export and delete old ones, and empty the bin.",
                limit=MAX_SESSIONS,
                count=count,
            )
            raise Refusal(reason)


def check_can_go_on(database: Database, group_id: int) -> None:
    """Before a change to something that is under way."""
    check_size(database, group_id, MAX_MEGABYTES + GRACE_MEGABYTES)


def check_can_admit(database: Database, group_id: int) -> None:
    """Each phone takes a row. A full group must still let in those who could make room."""
    check_size(database, group_id, MAX_MEGABYTES + 2 * GRACE_MEGABYTES)


def check_import(database: Database, group_id: int, new_sessions: int = 0) -> None:
    with database.reading() as db:
        if not _is_limited(db, group_id):
            return
        today = usage.imports_within(db, group_id, dt.timedelta(days=1))
    if today >= MAX_IMPORTS_A_DAY:
        reason = _(
            "A group on this server can import %(limit)s times in 24 hours. Try again tomorrow.",
            limit=MAX_IMPORTS_A_DAY,
        )
        raise Refusal(reason)
    check_room(database, group_id, new_sessions)
    check_size.__wrapped__(database, group_id, MAX_MEGABYTES)  # the last import may have filled it


def check_disk(database: Database) -> None:
    if database.file and disk_usage(database.file.parent).free < RESERVED_MEGABYTES * 10**6:
        raise Refusal(_("This server’s disk is nearly full. Tell whoever runs it."))


@ttl_cache(maxsize=1024, ttl=60)
def check_size(database: Database, group_id: int, megabytes: int) -> None:
    """A pass holds for a minute. A refusal is not kept, so deleting makes room at once."""
    with database.reading() as db:
        if _is_limited(db, group_id) and usage.size(db, group_id) >= megabytes * 10**6:
            reason = _(
                "This group has used up its %(limit)s MB on this server. "
                "Export and delete old sessions, and empty the bin.",
                limit=MAX_MEGABYTES,
            )
            raise Refusal(reason)


def _is_limited(db: Db, group_id: int) -> bool:
    return groups.get(db, group_id).signed_up_at is not None
