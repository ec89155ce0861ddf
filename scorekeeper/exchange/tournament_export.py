"""Writing a group's tournaments for a session file. Their tables are named by `id`."""

from collections.abc import Collection, Iterator, Sequence

from scorekeeper.storage import entrants, tournaments
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import SessionRow, TournamentRow

_AS_STORED = ("title", "game", "variant", "counts_as", "options", "settings", "series", "finished")


def tournaments_as_json(
    db: Db, group_id: int, exported: Collection[str] | None = None
) -> Iterator[dict[str, object]]:
    """Given the sessions of a filtered export, only those whose tables are all among them."""
    for row in sorted(tournaments.newest(db, group_id), key=lambda row: (row.date, row.origin)):
        tables = tournaments.tables(db, row.id)
        if exported is None or (tables and all(table.id in exported for table in tables)):
            yield tournament_as_json(db, row, tables)


def tournament_as_json(
    db: Db, row: TournamentRow, tables: Sequence[SessionRow]
) -> dict[str, object]:
    return {
        "id": row.origin,
        "date": row.date.isoformat(),
        **{name: getattr(row, name) for name in _AS_STORED},
        "entrants": [
            {"name": each.name, "paid": each.paid, "playing": each.playing}
            for each in entrants.every(db, row.id)
        ],
        "tables": [
            {"series": each.series, "table": each.table_number, "session": each.origin}
            for each in tables
        ],
        "saves": row.saves,
    }
