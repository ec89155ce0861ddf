"""A tournament's rules, and the one way in which a tournament changes."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from scorekeeper.engine.game import AnyGame, AnyTable
from scorekeeper.engine.names import Names
from scorekeeper.engine.options import HouseRules
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup, check_count
from scorekeeper.engine.text import Text, Value, _
from scorekeeper.games import find_game
from scorekeeper.sessions.conflicts import IdempotencyKey
from scorekeeper.storage import quota, tournaments
from scorekeeper.storage.database import Database, Db
from scorekeeper.storage.tables import TournamentRow
from scorekeeper.tournaments.settings import Settings

MAX_SERIES = 20

NOT_FOR_TOURNAMENTS = _("A tournament needs a game with points, and without teams.")


@dataclass(frozen=True)
class Rules:
    game: AnyGame
    house: HouseRules
    settings: Settings

    @classmethod
    def checked(
        cls, game: AnyGame, options: Mapping[str, object], texts: Mapping[str, str]
    ) -> Self:
        settings = Settings.read(game, texts)
        try:
            names = _anybody(game, settings.table_size)
        except Refusal as refusal:
            raise Refusal(refusal.reason, "table_size") from None
        if not suits_a_tournament(game, options):
            raise Refusal(NOT_FOR_TOURNAMENTS)
        rules = cls(game, game.house().changed(options, len(names)), settings)
        if rules.first_table().knocks_out:
            return cls(game, rules.house, Settings.read(game, {**texts, "ranking": "places"}))
        return rules

    @cached_property
    def unplayable(self) -> dict[int, Text]:
        """The sizes of table that the game allows and the house rules don't, with the reason."""
        reasons = {}
        for size in self.game.players:
            try:
                self.house.check(size)
            except Refusal as refusal:
                reasons[size] = refusal.reason
        return reasons

    @property
    def playable(self) -> list[int]:
        return [size for size in self.game.players if size not in self.unplayable]

    def setup(self, names: Sequence[str]) -> Setup:
        """The first seat deals."""
        return Setup(self.game, Names(names), self.house, dealer=0)

    def first_table(self, size: int | None = None) -> AnyTable:
        return self.setup(_anybody(self.game, size or self.settings.table_size)).first_table()

    def columns(self) -> dict[str, Any]:
        texts = self.settings.texts()
        return {"game": self.game.key, "options": self.house.settings(), "settings": texts}


def suits_a_tournament(game: AnyGame, options: Mapping[str, object]) -> bool:
    table = Setup.checked(game, _anybody(game, game.players[0]), {}).first_table()
    return game.has_points and not (table.teams or options.get("teams"))


def _anybody(game: AnyGame, size: int) -> list[str]:
    check_count(game, size, game.players[-1])
    return [str(seat) for seat in range(size)]


@dataclass(frozen=True)
class Tournament:
    row: TournamentRow

    @cached_property
    def rules(self) -> Rules:
        return Rules.checked(find_game(self.row.game), self.row.options, self.row.settings)

    @property
    def game_name(self) -> Value:
        return self.row.variant or find_game(self.row.counts_as).name

    @property
    def name(self) -> Value:
        return self.row.title or _("Tournament: %(game)s", game=self.game_name)


Action = Callable[[Db, Tournament], Text]
"""Changes a locked tournament and says what it did, or raises a `Refusal`."""


def change(database: Database, row: TournamentRow, key: IdempotencyKey, action: Action) -> Text:
    """In one transaction, and once however often the same form is sent."""
    quota.check_can_go_on(database, row.group_id)
    with database.writing() as db:
        row = tournaments.lock(db, row.group_id, row.id)
        if (save := save_id(key)) in row.saves.split():
            return _("That was saved already.")
        done = action(db, Tournament(row))
        row.saves += f" {save}"
        row.import_id = None  # undoing its import would lose this change
        tournaments.store(db, row)
    return done


def save_id(key: IdempotencyKey) -> str:
    """The same for a resent form, and another for one that was changed and sent again."""
    return hashlib.sha256(repr(tuple(key)).encode()).hexdigest()[:12]
