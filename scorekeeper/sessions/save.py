"""The one way in which a sheet changes."""

from dataclasses import replace

from scorekeeper.engine.common import Join
from scorekeeper.sessions import load
from scorekeeper.sessions.conflicts import Conflict, IdempotencyKey
from scorekeeper.sessions.journal import Edit
from scorekeeper.sessions.session import Session
from scorekeeper.sessions.stored import results_of, stored_edit
from scorekeeper.storage import edits, results, sessions
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import now


def save(database: Database, session: Session, edit: Edit, key: IdempotencyKey) -> Session:
    """Returns once the edit is on the disk. A `Conflict` or a `Refusal` has changed nothing.

    The replay runs before the lock is taken. It is still right if the revision has not moved.
    """
    edit = replace(edit, revision=sessions.next_revision(session.revision))
    after = replace(session.edited(edit), revision=edit.revision, saved_at=now())
    old_results, new_results = results_of(session), results_of(after)
    with database.writing() as db:
        row = sessions.lock(db, session.id)
        if row.revision != session.revision or edits.digest_saved_with(db, session.id, key.key):
            raise Conflict
        row.revision, row.saved_at = after.revision, after.saved_at
        edits.insert(db, session.group_id, [stored_edit(after, edit, key)])
        results.update(db, row, old_results, new_results)
    if isinstance(edit.entry, Join):  # the group may spell the name differently
        return load.load_by_id(database, session.id)
    return load.cache(after)


def is_saved(database: Database, session_id: str, key: IdempotencyKey) -> bool:
    """Whether an earlier copy of this form went through."""
    with database.reading() as db:
        return edits.digest_saved_with(db, session_id, key.key) == key.digest
