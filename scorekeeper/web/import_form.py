"""The form of an import's preview: its mapping, and the choices that its plan waits for."""

import hashlib
from collections.abc import Collection
from typing import Any

from scorekeeper.engine.names import typed_name
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange.plan import Choice, Plan
from scorekeeper.exchange.spreadsheets import mapping
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import DateField, Field, FlagField, ListField, NumberField
from scorekeeper.games import game_called, other_games

_NOT_LISTED = _("Choose one from the list.")


class ChoiceField(Field):
    def __init__(self, options: Collection[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.options = {str(option): option for option in options}

    def parse(self, text: str) -> object:
        if text not in self.options:
            raise Refusal(_NOT_LISTED)
        return self.options[text]


class ChoicesField(ChoiceField):
    """Each value is an option, a colon, and what it is chosen for."""

    def parse_all(self, texts: list[str]) -> object:
        chosen = {key: option for option, _colon, key in (text.partition(":") for text in texts)}
        return {key: self.parse(chosen[key]) for key in sorted(chosen)}


class ImportForm(Form):
    """Most of its fields have the names of a `Mapping`'s."""

    rows = ChoiceField(mapping.ROWS)
    roles = ChoicesField(list(mapping.Role))
    players = Field()
    transpose = FlagField()
    header_row = NumberField()
    skip_rows = ListField()
    keep_rows = ListField()
    zero_is_absent = FlagField()
    totals = ChoiceField(mapping.TOTALS)
    date = DateField()
    dates = ChoiceField(mapping.DATES)
    thousands = ChoiceField(mapping.THOUSANDS)
    encoding = ChoiceField(("windows-1252", "mac-roman", "cp850", "windows-1250", "windows-1251"))
    tabs = ListField()
    game = Field()
    """The key of a game, or a slash and the name of one of the group's own."""
    variant = Field()
    wins = ChoiceField(("highest", "lowest"))

    shown = Field()
    """The label of the tab in the grid."""
    newer = ChoiceField((Choice.REPLACE, Choice.KEEP_STORED))
    diverged = ChoiceField(list(Choice))
    replaces = ChoiceField(list(Choice))
    exceptions = ChoicesField(list(Choice))

    def to_mapping(self) -> mapping.Mapping:
        """A typed name of one of our games means that game, so that it has one league."""
        data, (key, _slash, own) = self.validated_data(), self.game.text.partition("/")
        if data["variant"]:
            game = game_called(typed := typed_name(data["variant"], "variant"))
            key, own = (game.key, "") if game else ("", typed)
        elif key and key not in other_games():
            raise Refusal(_NOT_LISTED, "game")
        data |= {"game": key, "variant": own, "players": mapping.names_in(self.players.text)}
        data |= {name: sorted(set(data[name] or ())) for name in ("skip_rows", "keep_rows", "tabs")}
        given = {name: data[name] for name in vars(mapping.Mapping()) if data.get(name)}
        return mapping.Mapping(**given, lowest_wins=data["wins"] and data["wins"] == "lowest")

    def choose(self, plan: Plan) -> None:
        for step in plan.open_steps:
            step.choice = (self.exceptions.data or {}).get(step.origin) or self[step.verdict].data
            if not step.choice:
                raise Refusal(_("Choose what to do with these sessions."), step.verdict)

    def digest(self, plan: Plan) -> str:
        """Of what the preview showed: the mapping, and the stored sheets that its plan is about."""
        steps = ((step.verdict, each) for step in plan.open_steps for each in step.stored)
        seen = [(verdict, each.id, each.sheet_revision, each.binned) for verdict, each in steps]
        return hashlib.sha256(ascii((self.to_mapping(), seen)).encode()).hexdigest()[:32]
