"""The limits of a group that came from open sign-up. The host's own groups have none.

Call those that take a `Database` before a write: measuring a group must keep no other save waiting.
"""

import datetime as dt
from collections.abc import Sequence, Sized
from shutil import disk_usage
from threading import Condition

from cachetools import TTLCache, cached

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.storage import groups, usage
from scorekeeper.storage.database import Database, Db
from scorekeeper.storage.tables import PlayerRow, SessionRow

MAX_SESSIONS = 10_000
MAX_PLAYERS = 10_000
MAX_IMPORTS_A_DAY = 100
MAX_OWN_GAMES, MAX_TOURNAMENTS, MAX_ENTRANTS = 500, 50, 5000
"""In one import."""
MAX_MEGABYTES = 200
GRACE_MEGABYTES = 20
"""Sessions under way get these on top, so that no game is stopped in the middle."""
RESERVED_MEGABYTES = 200
"""Of SQLite's disk, for sessions under way and the host's own groups."""

_sizes: TTLCache[object, int | None] = TTLCache(maxsize=1024, ttl=60)
_measuring = Condition()


def check_room(database: Database, group_id: int, new_sessions: int = 0) -> None:
    """Before something new is started."""
    with database.reading() as db:
        if not _is_limited(db, group_id):
            return
        check_count(db, group_id, new_sessions)
    check_disk(database)
    _check_size(database, group_id, MAX_MEGABYTES)


def check_count(db: Db, group_id: int, new_sessions: int) -> None:
    if new_sessions and _is_limited(db, group_id):
        count = usage.count(db, SessionRow, group_id) + new_sessions
        if count > MAX_SESSIONS:
            reason = _(
                "A group on this server can have %(limit)s sessions, and that would make "
                "%(count)s. Export and delete old ones, and empty the bin.",
                limit=MAX_SESSIONS,
                count=count,
            )
            raise Refusal(reason)


def check_players(db: Db, group_id: int) -> None:
    """Before a long list of names. Each save that brings a name reads all of the group's."""
    if usage.count(db, PlayerRow, group_id) > MAX_PLAYERS and _is_limited(db, group_id):
        reason = _("A group on this server can have %(limit)s players.", limit=MAX_PLAYERS)
        raise Refusal(reason)


def check_can_go_on(database: Database, group_id: int) -> None:
    """Before a change to something that is under way."""
    _check_size(database, group_id, MAX_MEGABYTES + GRACE_MEGABYTES)


def check_can_admit(database: Database, group_id: int) -> None:
    """Each phone takes a row. A full group must still let in those who could make room."""
    _check_size(database, group_id, MAX_MEGABYTES + 2 * GRACE_MEGABYTES)


def check_import(database: Database, group_id: int, new_sessions: int = 0) -> None:
    with database.reading() as db:
        if not _is_limited(db, group_id):
            return
        today = usage.imports_within(db, group_id, dt.timedelta(days=1))
        check_players(db, group_id)
    if today >= MAX_IMPORTS_A_DAY:
        reason = _(
            "A group on this server can import %(limit)s times in 24 hours. Try again tomorrow.",
            limit=MAX_IMPORTS_A_DAY,
        )
        raise Refusal(reason)
    measure_again(database, group_id)  # the last import may have been another process's
    check_room(database, group_id, new_sessions)


def check_own_games(database: Database, group_id: int, imported: Sized) -> None:
    """An import stores these and its tournaments in one transaction, for which every save waits."""
    if len(imported) > MAX_OWN_GAMES:
        reason = _("On this server, one import can bring %(limit)s own games.", limit=MAX_OWN_GAMES)
        _refuse_if_limited(database, group_id, reason)


def check_tournaments(database: Database, group_id: int, entrants: Sequence[int]) -> None:
    """`entrants` has their number in each of an import's tournaments."""
    if len(entrants) > MAX_TOURNAMENTS or sum(entrants) > MAX_ENTRANTS:
        reason = _(
            "On this server, one import can bring %(tournaments)s tournaments, with %(entrants)s "
            "entrants in all. Export a year at a time, and import those files.",
            tournaments=MAX_TOURNAMENTS,
            entrants=MAX_ENTRANTS,
        )
        _refuse_if_limited(database, group_id, reason)


def check_disk(database: Database) -> None:
    if database.file and disk_usage(database.file.parent).free < RESERVED_MEGABYTES * 10**6:
        raise Refusal(_("This server’s disk is nearly full. Tell whoever runs it."))


def measure_again(database: Database, group_id: int) -> None:
    """Around something that adds or deletes a lot."""
    with _measuring:
        _sizes.pop(recent_size.cache_key(database, group_id), None)


@cached(_sizes, condition=_measuring)
def recent_size(database: Database, group_id: int) -> int | None:
    """`None` for a group without limits."""
    with database.reading() as db:
        return usage.size(db, group_id) if _is_limited(db, group_id) else None


def _check_size(database: Database, group_id: int, megabytes: int) -> None:
    size = recent_size(database, group_id)
    if size is not None and size >= megabytes * 10**6:
        reason = _(
            "This group has used up its %(limit)s MB on this server. "
            "Export and delete old sessions, and empty the bin.",
            limit=MAX_MEGABYTES,
        )
        raise Refusal(reason)


def _refuse_if_limited(database: Database, group_id: int, reason: Text) -> None:
    with database.reading() as db:
        if _is_limited(db, group_id):
            raise Refusal(reason)


def _is_limited(db: Db, group_id: int) -> bool:
    return groups.get(db, group_id).signed_up_at is not None
