"""Whether the stored copies of a session's results are what its entries come to."""

from collections.abc import Iterator

from scorekeeper.engine.names import folded
from scorekeeper.sessions import load
from scorekeeper.sessions.stored import results_of
from scorekeeper.storage import Unavailable, results, sessions
from scorekeeper.storage.database import Database
from scorekeeper.storage.results import Results


def verify_all(database: Database) -> Iterator[tuple[str, str | None]]:
    """Every session's id, in every group and in the bin, with what is wrong with it."""
    with database.reading() as db:
        session_ids = sessions.all_ids(db)
    for session_id in session_ids:
        try:
            problem = _problem(database, session_id)
        except Unavailable:
            raise
        except Exception as error:  # damaged rows can fail anywhere, and the rest must be checked
            problem = f"can't be read ({type(error).__name__}: {' '.join(str(error).split())})"
        yield session_id, problem


def _problem(database: Database, session_id: str) -> str | None:
    with database.reading() as db:
        if not (row := sessions.find(db, session_id)):
            return None
        replayed, stored = _facts(results_of(load.replay(db, row))), _facts(results.read(db, row))
    differences = [
        f"{what} stored as {copy}, replayed as {replayed[what]}"
        for what, copy in stored.items()
        if copy != replayed[what]
    ]
    return f"is off: {'; '.join(differences)}" if differences else None


def _facts(found: Results) -> dict[str, object]:
    return {
        "finished": found.finished,
        "rounds": found.rounds,
        "house rules": found.latest_options,
        "standings": found.standings,
        "players": [folded(seat.name) for seat in found.seats],
        "seats": [seat.seat for seat in found.seats],
        "totals": [seat.total for seat in found.seats],
        "ranks": [seat.rank for seat in found.seats],
        "winners": [seat.seat for seat in found.seats if seat.won],
        "never played": [seat.seat for seat in found.seats if seat.never_played],
        "lowest wins": [seat.lowest_wins for seat in found.seats],
        "penalties": [seat.penalties for seat in found.seats],
        "knock-out": [seat.knock_out for seat in found.seats],
        "tie-break": [seat.games_break_ties for seat in found.seats],
        "teams": [seat.team for seat in found.seats],
        "attendance": [seat.attendance for seat in found.seats],
        "gone home": [seat.seat for seat in found.seats if seat.went_home],
        "cents": [seat.cents for seat in found.seats],
        "feats": [tuple(feat) for feat in found.feats],
    }
