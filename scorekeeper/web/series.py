"""The scores that a session shows besides its own: its series, and its players' lifetime score."""

from typing import NamedTuple

from flask import g

from scorekeeper.sessions.session import Session
from scorekeeper.storage import series
from scorekeeper.storage.access import Role
from scorekeeper.storage.series import PlayerScore, Score
from scorekeeper.storage.sessions import Filter
from scorekeeper.web.access import visitor
from scorekeeper.web.context import database


class Meetings(NamedTuple):
    series: Score | None = None
    lifetime: Score | None = None


def meetings(session: Session) -> Meetings:
    """A guest gets no lifetime score, since it tells of sessions that their link doesn't open."""
    if session.binned:
        return Meetings()
    where, lowest_wins = (session.group_id, session.id), session.table.lowest_wins
    guest = None if g.role is Role.MEMBER else visitor().phone
    with database().reading() as db:
        chain = _shown(session, series.of_chain(db, *where, guest))
        if guest is not None:
            return Meetings(chain)
        game = Filter(game=session.counts_as, variant=session.variant)
        ever = series.of_same_players(db, *where, game, lowest_wins=lowest_wins)
    lifetime = _shown(session, ever)
    return Meetings(chain, None if lifetime == chain else lifetime)


def _shown(session: Session, score: Score) -> Score | None:
    """With the most wins first; `None` if it holds no session but this one."""
    if score.sessions <= (1 if session.finished and session.table.rounds else 0):
        return None
    table = session.table

    def weakness(player: PlayerScore) -> tuple[float, ...]:
        rank = player.average_rank if table.counts_penalties else 0  # their sum rewards absence
        return -player.wins, rank, player.points if table.lowest_wins else -player.points

    return Score(score.sessions, tuple(sorted(score.players, key=weakness)))
