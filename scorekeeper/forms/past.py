"""The form for a past result: its date, and a row for each player with their total."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scorekeeper.engine.common import Result
from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.options import HouseRules
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.engine.sheet import Sheet
from scorekeeper.engine.text import _
from scorekeeper.forms.base import FormData
from scorekeeper.forms.common import shared_by_partners
from scorekeeper.forms.fields import DateField, Field, FieldGroup, NumberField
from scorekeeper.forms.house import HouseForm


class RowsField(FieldGroup):
    """One field for each seat that the game can have."""

    def __init__(self, each: Any, **kwargs: Any) -> None:
        super().__init__(dict.fromkeys(range(kwargs["_form"].game.players[-1]), each), **kwargs)

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        self.process_fields(formdata, dict(enumerate(data or ())))

    def collect(self) -> object:
        return [field.data for field in self.fields.values()]


class PastForm(HouseForm):
    date = DateField()
    title = Field()
    players = RowsField(Field())
    totals = RowsField(NumberField(halves=True))

    def __init__(
        self, game: AnyGame, formdata: FormData | None = None, data: Mapping[str, Any] | None = None
    ) -> None:
        self.game = game
        super().__init__(formdata, data=data)

    @property
    def rows(self) -> list[int]:
        """By seat. A row without a name is left out."""
        return [row for row, field in self.players.fields.items() if field.data]

    def setup(self, usual: Mapping[str, object]) -> Setup:
        """The house rules that the form leaves out are as `usual`."""
        values = self.validated_data()
        chosen = {name: values[name] for name in self.options if values[name] is not None}
        for row, field in self.players.fields.items():
            if not field.data and self.totals[row].data is not None:
                field.errors = [_("Enter a name.")]
                raise Refusal(field.errors[0])
        setup = Setup.checked(self.game, [self.players[row].data for row in self.rows], chosen)
        setup.names.check_typed("players")
        return replace(setup, house=_fitting(setup, {**usual, **chosen}))

    def sheet(self, setup: Setup) -> Sheet:
        sheet = Sheet.replay(setup)
        totals = shared_by_partners(sheet.table, [self.totals[row].data for row in self.rows])
        return sheet.play(Result.read({"totals": totals}))

    def add_error(self, refusal: Refusal) -> None:
        row = None if refusal.seat is None else self.rows[refusal.seat]
        super().add_error(Refusal(refusal.reason, refusal.field, row))


def _fitting(setup: Setup, settings: dict[str, object]) -> HouseRules:
    """A rule that so many can't play by goes back to its default: the form doesn't offer it."""
    try:
        return setup.house.changed(settings, len(setup.names))
    except Refusal as refusal:
        others = {name: value for name, value in settings.items() if name != refusal.field}
        return setup.house if others == settings else _fitting(setup, others)
