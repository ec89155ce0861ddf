"""Putting imported sessions into their chains of rematches."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from sqlalchemy import select
from sqlmodel import col

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.storage import access, sessions
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import SessionRow


def link(db: Db, group_id: int, import_id: int, pairs: Sequence[tuple[str, str]]) -> None:
    """Each pair is the origins of a session and its rematch. Links that are there stay."""
    columns = (getattr(SessionRow, name) for name in ("origin", "id", "rematch_id", "rematch_of"))
    query = select(*columns, col(SessionRow.import_id)).filter_by(group_id=group_id)
    rows = {row.origin: row for row in db.connection().execute(query)}
    before = {row.id: row.rematch_of for row in rows.values() if row.rematch_of}
    after = {row.id: row.rematch_id for row in rows.values() if row.rematch_id}
    linked = []
    for one, other in ((rows[a], rows[b]) for a, b in pairs if a in rows and b in rows):
        if other.id not in before:
            before[other.id] = one.id
            after.setdefault(one.id, other.id)
            linked.append((one, other))
    try:
        TopologicalSorter({later: [earlier] for later, earlier in before.items()}).prepare()
    except CycleError:
        raise Refusal(_("A chain of rematches leads back to its own start.")) from None
    ids = {row.id for pair in linked for row in pair}
    sessions.relink(db, {each: (before.get(each), after.get(each)) for each in ids})
    for one, other in linked:
        if one.import_id != import_id == other.import_id:
            access.copy_guests(db, one.id, other.id)
