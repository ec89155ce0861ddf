"""The league table, and one player's career. Neither replays a session."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.text import Text
from scorekeeper.games import all_games
from scorekeeper.storage import statistics as store
from scorekeeper.storage.database import Db
from scorekeeper.storage.statistics import HeadToHead, Rate, Record, Scope


class Streaks(NamedTuple):
    """Of sessions won in a row."""

    current: int
    longest: int

    @classmethod
    def of(cls, wins: Iterable[bool]) -> "Streaks":
        runs = list(accumulate(wins, lambda run, won: run + 1 if won else 0, initial=0))
        return cls(runs[-1], max(runs))


@dataclass(frozen=True)
class League:
    records: Sequence[tuple[int, Record]]
    """With each player's id, the leader first."""
    rates: Mapping[Text, Sequence[tuple[int, Rate]]]
    """For each of the game's feats, those who tried it, the most successful first."""


@dataclass(frozen=True)
class Career:
    record: Record
    streaks: Streaks
    games: Mapping[str, Record]
    rivals: Sequence[tuple[int, HeadToHead]]
    """With each player's id, the one met most often first."""
    rates: Mapping[AnyGame, Sequence[tuple[Text, Rate]]]


def league(db: Db, scope: Scope) -> League:
    records = sorted(store.records_by_player(db, scope).items(), key=_place)
    if scope.game is None:
        return League(records, {})
    rates = sorted(store.rates(db, scope).items(), key=lambda it: (-it[1].share, -it[1].tried))
    by_feat = {
        label: [(player_id, rate) for (_game, key, player_id), rate in rates if key == feat]
        for feat, label in all_games()[scope.game].feats.items()
    }
    return League(records, {label: tried for label, tried in by_feat.items() if tried})


def career(db: Db, scope: Scope) -> Career | None:
    """Of the scope's player; `None` until they have finished a session."""
    games = store.records_by_game(db, scope)
    if not games:
        return None
    wins = store.wins_in_order(db, scope)
    rank_sum = sum(record.rank_sum for record in games.values())
    overall = Record(len(wins), sum(wins), rank_sum, highest=None, lowest=None)
    rates = {(game, feat): rate for (game, feat, _id), rate in store.rates(db, scope).items()}
    by_game = {
        game: [
            (label, rates[key, feat]) for feat, label in game.feats.items() if (key, feat) in rates
        ]
        for key, game in all_games().items()
    }
    return Career(
        record=games[scope.game] if scope.game else overall,
        streaks=Streaks.of(wins),
        games=dict(sorted(games.items(), key=lambda it: (-it[1].played, it[0]))),
        rivals=sorted(store.head_to_head(db, scope).items(), key=lambda it: (-sum(it[1]), it[0])),
        rates={game: tried for game, tried in by_game.items() if tried},
    )


def _place(entry: tuple[int, Record]) -> tuple[float, ...]:
    player_id, record = entry
    return -record.won, record.average_rank, record.played, player_id
