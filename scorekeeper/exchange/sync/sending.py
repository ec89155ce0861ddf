"""The session file that holds some of a group's sessions, tournaments and own games."""

from collections.abc import Collection

from scorekeeper.exchange.export import session_file
from scorekeeper.exchange.sync.fingerprints import Kind, own_game_key
from scorekeeper.exchange.tournament_export import tournament_as_json
from scorekeeper.exchange.variants import variant_as_json
from scorekeeper.sessions.load import replay_each
from scorekeeper.storage import players, results, sessions, tournaments, variants
from scorekeeper.storage.database import Database


def file_of(database: Database, group_id: int, keys: Collection[str]) -> str:
    """What is no longer there is left out."""
    with database.reading() as db:
        ids = [row.id for row in sessions.with_origins(db, group_id, _ids(Kind.SESSION, keys))]
        rows = (tournaments.with_origin(db, group_id, each) for each in _ids(Kind.TOURNAMENT, keys))
        drawn = [tournament_as_json(db, row, tournaments.tables(db, row.id)) for row in rows if row]
        own = [v for v in variants.every(db, group_id) if own_game_key(v.game, v.folded) in keys]
        seated = {name for seats in results.seats(db, ids).values() for _seat, name in seats}
        hidden = [p.name for p in players.every(db, group_id) if p.hidden and p.name in seated]
    content = session_file(
        database,
        replay_each(database, ids),
        hidden_players=hidden,
        variants=[*map(variant_as_json, own)],
        tournaments=drawn,
    )
    return b"".join(content).decode()


def _ids(kind: Kind, keys: Collection[str]) -> set[str]:
    return {key[1:] for key in keys if key[0] == kind}
