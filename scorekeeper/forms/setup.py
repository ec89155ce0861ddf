"""The set-up form."""

from collections.abc import Mapping

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.options import Preset
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.forms.fields import ManyField, NumberField, TypedField
from scorekeeper.forms.house import HouseForm


class SetupForm(HouseForm):
    players = ManyField()
    dealer = NumberField()
    title = TypedField()
    preset = TypedField()
    applied = TypedField()
    """The preset that JavaScript has already copied into the options' fields."""

    invalid_box: int | None = None

    def setup(self, game: AnyGame, presets: Mapping[str, Preset]) -> Setup:
        options = self.settings()
        if self.preset.data in presets and self.preset.data != self.applied.data:
            options.update(presets[self.preset.data].changes)
        return Setup.checked(game, self.players.data or [], options, self.dealer.data or 0)

    def refuse(self, refusal: Refusal) -> None:
        super().refuse(refusal)
        if refusal.field == "players" and refusal.seat is not None:
            filled = [row for row, name in enumerate(self.players.sent) if name.strip()]
            self.invalid_box = filled[refusal.seat]
