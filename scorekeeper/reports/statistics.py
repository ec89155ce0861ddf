"""The games' own success rates, and one player's career. Neither replays a session."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from scorekeeper.engine.text import Text
from scorekeeper.games import all_games
from scorekeeper.storage import statistics as store
from scorekeeper.storage.database import Db
from scorekeeper.storage.statistics import (
    Direction,
    HeadToHead,
    Partnership,
    PlayedAs,
    Rate,
    Record,
    Scope,
)


class Streaks(NamedTuple):
    """Of sessions won in a row."""

    current: int
    longest: int

    @classmethod
    def of(cls, wins: Iterable[bool]) -> "Streaks":
        runs = list(accumulate(wins, lambda run, won: run + 1 if won else 0, initial=0))
        return cls(runs[-1], max(runs))


@dataclass(frozen=True)
class Career:
    record: Record
    direction: Direction | None
    streaks: Streaks
    games: Mapping[PlayedAs, Record]
    rivals: Sequence[tuple[int, HeadToHead]]
    """With each player's id, the one met most often first."""
    partners: Sequence[tuple[int, Partnership]]
    rates: Mapping[PlayedAs, Sequence[tuple[Text, Rate]]]


def rates_by_feat(
    game: str, by_player: Mapping[int, Mapping[str, Rate]]
) -> dict[Text, list[tuple[int, Rate]]]:
    """For each of the game's feats, those who tried it, the most successful first."""
    by_feat = {
        label: [(player_id, own[feat]) for player_id, own in by_player.items() if feat in own]
        for feat, label in all_games()[game].feats.items()
    }
    return {
        label: sorted(tried, key=lambda it: (-it[1].share, -it[1].tried, it[0]))
        for label, tried in by_feat.items()
        if tried
    }


def career(db: Db, scope: Scope) -> Career | None:
    """Of the scope's player; `None` until they have finished a session."""
    direction = store.direction(db, scope)
    records = store.records_by_game(db, scope, direction)
    if not records:
        return None
    games = dict(sorted(records.items(), key=lambda it: (-it[1].played, it[0])))
    wins = store.wins_in_order(db, scope)
    rank_sum = sum(record.rank_sum for record in games.values())
    overall = Record(len(wins), sum(wins), rank_sum, highest=None, lowest=None)
    rates = store.rates(db, scope)
    by_game = {
        played_as: [
            (label, rates[played_as][feat])
            for feat, label in all_games()[played_as.game].feats.items()
            if feat in rates.get(played_as, ())
        ]
        for played_as in games
    }
    return Career(
        record=next(iter(games.values())) if scope.wanted.game else overall,
        direction=direction,
        streaks=Streaks.of(wins),
        games=games,
        rivals=sorted(store.head_to_head(db, scope).items(), key=lambda it: (-sum(it[1]), it[0])),
        partners=sorted(
            store.partnerships(db, scope).items(), key=lambda it: (-it[1].played, it[0])
        ),
        rates={game: tried for game, tried in by_game.items() if tried},
    )
