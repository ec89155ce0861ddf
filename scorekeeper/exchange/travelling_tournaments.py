"""A session file's tournaments beside the group's versions of them."""

from collections.abc import Mapping
from itertools import count

from scorekeeper.engine.names import MAX_NAME, folded
from scorekeeper.exchange.listed import Listed
from scorekeeper.exchange.listed_tournaments import ListedTournament
from scorekeeper.exchange.plan import Plan, Verdict
from scorekeeper.exchange.travelling import by_descent
from scorekeeper.storage import results, tournaments
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import TournamentRow

TAKEN = (Verdict.NEW, Verdict.NEWER)


def verdict_on(row: TournamentRow | None, listed: ListedTournament) -> Verdict:
    if not row:
        return Verdict.NEW
    verdict = by_descent(row.saves.split(), listed.columns["saves"].split())
    return verdict if verdict and row.game == listed.columns["game"] else Verdict.DIVERGED


def compare_tournaments(db: Db, plan: Plan, sessions: dict[str, Listed]) -> None:
    """Counts those to take. Their players get the names that they have here, in `sessions` too.

    Otherwise someone who was renamed on either side would be ranked as two, and pay twice.
    """
    for at, listed in enumerate(plan.tournaments):
        row = tournaments.with_origin(db, plan.group_id, listed.origin)
        plan.tournaments_to_take += verdict_on(row, listed) in TAKEN
        if row and (names := _names_here(db, row, listed, sessions)):
            entrants = [e._replace(name=names.get(folded(e.name), e.name)) for e in listed.entrants]
            plan.tournaments[at] = listed._replace(entrants=entrants)
            for origin in {table.session for table in listed.tables} & sessions.keys():
                own = [names.get(folded(name), name) for name in _players(sessions[origin])]
                if own and len({*map(folded, own)}) == len(own):
                    keys = sessions[origin].keys | {"players": own}
                    sessions[origin] = sessions[origin]._replace(keys=keys)


def _names_here(
    db: Db, row: TournamentRow, listed: ListedTournament, sessions: Mapping[str, Listed]
) -> dict[str, str]:
    """By the folded name in the file: who has that seat here, at the tables that both have."""
    shared = [table for table in tournaments.tables(db, row.id) if table.origin in sessions]
    seats, names = results.seats(db, [table.id for table in shared]), dict[str, str]()
    for table in shared:
        ours = [name for _seat, name in seats[table.id]]
        theirs = [*map(folded, _players(sessions[table.origin]))]
        moved = (
            folded(name) in theirs and folded(name) != other
            for name, other in zip(ours, theirs, strict=False)
        )
        if len(ours) == len(theirs) and not any(moved):
            names |= dict(zip(theirs, ours, strict=True))
    renamed = {old: new for old, new in names.items() if old != folded(new)}
    # A name that was given up there may have gone to someone else, who needs another here.
    in_use = {folded(name) for name in (*names.values(), *(e.name for e in listed.entrants))}
    for name in [name for name in renamed.values() if folded(name) not in names]:
        numbered = (f"{name[: MAX_NAME - 7]} ({number})" for number in count(2))
        renamed[folded(name)] = next(each for each in numbered if folded(each) not in in_use)
    return renamed


def _players(session: Listed) -> list[str]:
    """Its replay refuses a list that is not one of names."""
    names = session.keys.get("players")
    return names if isinstance(names, list) and all(isinstance(n, str) for n in names) else []
