"""Who has signed up for a tournament. The caller of a change has locked the group."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import sqlalchemy
from sqlalchemy import func
from sqlmodel import col, delete, select, update

from scorekeeper.engine.names import alphabetical
from scorekeeper.storage import players
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import (
    EntrantRow,
    PlayerRow,
    TournamentRow,
    insert_rows,
)

_PLAYER = col(EntrantRow.player_id)


class Entrant(NamedTuple):
    player_id: int
    name: str
    paid: bool
    playing: bool


def every(db: Db, tournament_id: str) -> list[Entrant]:
    columns = _PLAYER, col(PlayerRow.name), col(EntrantRow.paid), col(EntrantRow.playing)
    query = sqlalchemy.select(*columns).filter_by(tournament_id=tournament_id).join(PlayerRow)
    found = map(Entrant._make, db.connection().execute(query))
    return sorted(found, key=lambda entrant: (alphabetical(entrant.name), entrant.name))


def count(db: Db, tournament_id: str) -> int:
    return db.exec(select(func.count()).where(EntrantRow.tournament_id == tournament_id)).one()


def add(
    db: Db, tournament: TournamentRow, names: Sequence[str], hidden: Collection[str] = ()
) -> dict[str, int]:
    """Those who are entered already stay as they are. Returns each name's player."""
    ids = players.ids(db, tournament.group_id, names, hidden)
    new = {*ids.values()} - {entrant.player_id for entrant in every(db, tournament.id)}
    usual = {"tournament_id": tournament.id, "paid": False, "playing": True}
    insert_rows(db, EntrantRow, [{**usual, "player_id": each} for each in new])
    return ids


def tick(db: Db, tournament_id: str, column: str, ticks: Mapping[int, bool]) -> None:
    """Sets `paid` or `playing`, by player."""
    for value in set(ticks.values()):
        theirs = _PLAYER.in_([player for player, own in ticks.items() if own == value])
        query = update(EntrantRow).filter_by(tournament_id=tournament_id).where(theirs)
        db.exec(query.values({column: value}))


def remove(db: Db, tournament: TournamentRow, player_ids: Collection[int]) -> None:
    entered = delete(EntrantRow).filter_by(tournament_id=tournament.id)
    db.exec(entered.where(_PLAYER.in_(player_ids)))
    players.delete_if_unknown(db, tournament.group_id, player_ids)


def hand_over(db: Db, player_id: int, kept_id: int) -> None:
    """For a merge. Where both are entered, one entry stays, with the ticks of either."""
    for row in db.exec(select(EntrantRow).filter_by(player_id=player_id)).all():
        if kept := db.get(EntrantRow, (row.tournament_id, kept_id)):
            kept.paid, kept.playing = kept.paid or row.paid, kept.playing or row.playing
            db.delete(row)
        else:
            row.player_id = kept_id
    db.flush()
