"""The form that sets up a session: its players, first dealer, preset and house rules."""

import secrets
from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.forms.fields import Field, ListField, NumberField
from scorekeeper.forms.presets import PresetForm

DRAW = "draw"


class DealerField(NumberField):
    """A seat, or `DRAW`."""

    def parse(self, text: str) -> object:
        return DRAW if text == DRAW else super().parse(text)


class SetupForm(PresetForm):
    players = ListField()
    dealer = DealerField(default=0)
    title = Field()
    variant = Field()

    invalid_box: int | None = None
    """Which of the boxes for names the error is about."""

    def setup(self, game: AnyGame, seating: Mapping[str, object]) -> Setup:
        """`seating` has the house rules that are not among the form's options."""
        values = self.validated_data()
        options = {**{name: values[name] for name in self.options}, **seating}
        is_drawn = values["dealer"] == DRAW
        dealer = 0 if is_drawn else values["dealer"] or 0
        setup = Setup.checked(game, values["players"] or [], options, dealer)
        setup.names.check_typed("players")
        return replace(setup, dealer=secrets.randbelow(len(setup.names))) if is_drawn else setup

    def add_error(self, refusal: Refusal) -> None:
        super().add_error(refusal)
        if refusal.field == "players" and refusal.seat is not None:
            filled = [box for box, name in enumerate(self.players.raw_data) if name.strip()]
            self.invalid_box = filled[refusal.seat]


class TeamsSetupForm(SetupForm):
    teams = NumberField()
    """This house rule depends on who sits down, so it is asked apart, and no preset sets it."""
