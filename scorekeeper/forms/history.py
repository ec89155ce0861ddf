"""The history's filter."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Value, _
from scorekeeper.forms.base import Typed, TypedForm
from scorekeeper.forms.fields import DateField, TypedField


class FilterForm(TypedForm):
    html_id = "filter"

    game = TypedField()
    player = TypedField()
    since = DateField()
    until = DateField()

    def __init__(
        self, typed: Typed, games: Mapping[str, Value], players: Mapping[str, Value]
    ) -> None:
        super().__init__(typed)
        self.games, self.players = games, players

    def read(self) -> dict[str, Any]:
        self.validate()
        if self.game.data and self.game.data not in self.games:
            self.game.errors = [_("There is no such game. Choose one from the list.")]
        if self.player.data and self.player.data not in self.players:
            self.player.errors = [_("That player is no longer in this group.")]
        if self.since.data and self.until.data and self.until.data < self.since.data:
            self.until.errors = [_("The last day can’t be before the first.")]
        if self.errors:
            raise Refusal(self.errors[0])
        return {**self.data, "player": int(self.player.data) if self.player.data else None}

    def arguments(self) -> dict[str, Any]:
        """For a link that keeps the filter."""
        return {field.name: field.typed for field in self.parts() if field.typed}
