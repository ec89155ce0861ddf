"""The one way in which a sheet changes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.engine.common import Join
from scorekeeper.engine.entry import Entry
from scorekeeper.sessions import load
from scorekeeper.sessions.conflicts import Conflict, IdempotencyKey
from scorekeeper.sessions.descent import after_a_save, after_taking, saves_of
from scorekeeper.sessions.journal import Edit
from scorekeeper.sessions.players import as_known
from scorekeeper.sessions.session import Session, money_of
from scorekeeper.sessions.stored import results_of, stored_edit
from scorekeeper.storage import edits, quota, results, sessions
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import now

_Apply = Callable[[Session, Sequence[Edit]], Session]


class Version(NamedTuple):
    edits: Sequence[Edit]
    counted: int
    """How many of its entries must count."""
    saves: Sequence[str]
    """Those that the session has then been through, if the file names its own."""


def save(database: Database, session: Session, edit: Edit, key: IdempotencyKey) -> Session:
    """Returns once the edit is on the disk. A `Conflict` or a `Refusal` has changed nothing."""
    quota.check_can_go_on(database, session.group_id)
    return _save(database, session, [edit], key, lambda latest, new: latest.edited(new[0]))


def save_version(
    database: Database, session: Session, version: Version, key: IdempotencyKey
) -> Session:
    """Like `save`, for the edits that make the sheet what a file says."""

    def apply(latest: Session, new: Sequence[Edit]) -> Session:
        return latest.with_version(new, version.counted)

    return _save(database, session, version.edits, key, apply, version.saves)


def descend_from(database: Database, session: Session, saves: Sequence[str]) -> None:
    """The sheet stays as it is, and has then been through those saves too, which come last."""
    with database.writing() as db:
        row = sessions.lock(db, session.id)
        if row.saves != session.saves:
            raise Conflict
        row.saves = " ".join(after_taking(saves_of(session), saves))
        sessions.raise_revision(row)


def _save(
    database: Database,
    session: Session,
    new: Sequence[Edit],
    key: IdempotencyKey,
    apply: _Apply,
    saves: Sequence[str] = (),
) -> Session:
    new = [_with_known_names(database, session.group_id, edit) for edit in new]
    while (saved := _try_to_save(database, session, new, key, apply, saves)) is None:
        seen, session = session, load.load_by_id(database, session.id)
        if not session.accepts(seen.revision) or session.closed > seen.closed:
            raise Conflict
    if any(isinstance(entry, Join) for edit in new for entry in edit.entries):
        return load.load_by_id(database, session.id)  # the group may spell the name differently
    return load.cache(saved)


def _with_known_names(database: Database, group_id: int, edit: Edit) -> Edit:
    entries = tuple(_with_known_name(database, group_id, entry) for entry in edit.entries)
    return replace(edit, entries=entries)


def _with_known_name(database: Database, group_id: int, entry: Entry) -> Entry:
    if not isinstance(entry, Join):
        return entry
    (name,) = as_known(database, group_id, [entry.name])
    return entry.model_copy(update={"name": name})


def _try_to_save(
    database: Database,
    session: Session,
    new: Sequence[Edit],
    key: IdempotencyKey,
    apply: _Apply,
    saves: Sequence[str],
) -> Session | None:
    """The replay runs before the lock is taken. `None` if the session changed meanwhile."""
    numbered = enumerate(new, start=sessions.next_revision(session.revision))
    new = [replace(edit, revision=number) for number, edit in numbered]
    revision = new[-1].revision
    after = replace(apply(session, new), revision=revision, sheet_revision=revision, saved_at=now())
    reseats = after.sheet.setup.names != session.sheet.setup.names
    after = replace(after, saves=" ".join(saves or after_a_save(session, reseats=reseats)))
    rows = [stored_edit(after, edit, key if edit is new[-1] else None) for edit in new]
    old_results, new_results = results_of(session), results_of(after)
    with database.writing() as db:
        row = sessions.lock(db, session.id)
        if edits.digest_saved_with(db, session.id, key.key) is not None:
            raise Conflict
        if (row.revision, money_of(row)) != (session.revision, money_of(session)):
            return None
        row.revision, row.sheet_revision, row.saved_at = revision, revision, after.saved_at
        row.saves = after.saves
        edits.insert(db, session.group_id, rows)
        results.update(db, row, old_results, new_results)
    return after


def is_saved(database: Database, session_id: str, key: IdempotencyKey) -> bool:
    """Whether an earlier copy of this form went through."""
    with database.reading() as db:
        return edits.digest_saved_with(db, session_id, key.key) == key.digest
