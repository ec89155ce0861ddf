"""Deleting a group and all that it has."""

from sqlmodel import col, delete, select, update

from scorekeeper.storage import groups, sessions, staging
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import (
    EntrantRow,
    GroupRow,
    GuestRow,
    ImportRow,
    MemberRow,
    PlayerRow,
    SessionRow,
    SpectatorRow,
    TournamentRow,
    UploadRow,
    VariantRow,
    new_key,
)


def lock(db: Db, group_id: int) -> GroupRow:
    """Its sessions come before the group, as in a save. No link can be opened meanwhile."""
    theirs = col(SessionRow.group_id) == group_id
    sessions.lock_all(db, theirs)
    group = groups.lock(db, group_id)
    sessions.lock_all(db, theirs)  # those that were started meanwhile
    db.exec(select(TournamentRow.id).filter_by(group_id=group_id).with_for_update()).all()
    return group


def discard(db: Db, group: GroupRow) -> None:
    """Puts all of a locked group out of everyone's reach. `staging.clear_abandoned` does the rest.

    The first group stays, empty and with a new link. Otherwise a stranger's would become the one
    that `serve` prints, that commands use and that `--trust-localhost` opens.
    """
    discarded, execute = staging.discarded_group(db), db.connection().execute
    own_sessions = select(SessionRow.id).filter_by(group_id=group.id)
    own_tournaments = select(TournamentRow.id).filter_by(group_id=group.id)
    execute(delete(GuestRow).where(col(GuestRow.session_id).in_(own_sessions)))
    for table in (EntrantRow, SpectatorRow):
        execute(delete(table).where(col(table.tournament_id).in_(own_tournaments)))
    unlinked = dict.fromkeys(("tournament_id", "import_id", "rematch_id"))
    move = sessions.changed(group_id=discarded, binned=True, **unlinked)
    execute(move.filter_by(group_id=group.id))
    execute(update(PlayerRow).filter_by(group_id=group.id).values(group_id=discarded))
    for owned in (TournamentRow, ImportRow, UploadRow, VariantRow, MemberRow):
        execute(delete(owned).filter_by(group_id=group.id))
    if group.id == groups.first(db).id:
        group.name, group.key = groups.FIRST_GROUP, new_key()
    else:
        db.delete(group)
