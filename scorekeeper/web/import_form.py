"""The form of an import's preview: its mapping, and the choices that its plan waits for."""

import csv
import hashlib
from collections.abc import Mapping as Options
from typing import Any

from scorekeeper.engine.names import typed_name
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, Value, _
from scorekeeper.engine.typed import read_number
from scorekeeper.exchange.plan import CHOICES, Choice, Plan, Verdict
from scorekeeper.exchange.spreadsheets.mapping import Mapping, Role
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import DateField, Field, FlagField, ListField
from scorekeeper.games import game_called, other_games

ROLES = {
    Role.PLAYER: _("Player"),
    Role.NAMES: _("Names"),
    Role.POINTS: _("Points"),
    Role.DATE: _("Date"),
    Role.ROUND: _("Round"),
    Role.SESSION: _("Session"),
    Role.TITLE: _("Title"),
    Role.GAME: _("Game"),
    Role.LEFT_OUT: _("Left out"),
}
CHOICE_LABELS = {
    Choice.REPLACE: _("Take the file’s"),
    Choice.KEEP_BOTH: _("Keep both"),
    Choice.KEEP_STORED: _("Keep what is here"),
}
_NOT_LISTED = _("Choose one from the list.")


class ChoiceField(Field):
    def __init__(self, options: Options[Any, Value], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.options = options

    def parse(self, text: str) -> object:
        if text not in self.options:
            raise Refusal(_NOT_LISTED)
        return text


class PairsField(ListField):
    """Each value is an option, a colon, and what it is chosen for."""

    def __init__(self, options: Options[Any, Text], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.options = options

    def parse(self, text: str) -> object:
        option, _colon, key = text.partition(":")
        if option not in self.options:
            raise Refusal(_NOT_LISTED)
        return key, option

    @property
    def chosen(self) -> dict[str, str]:
        return dict(self.data or ())


class RowField(Field):
    def parse(self, text: str) -> object:
        if (number := read_number(text)) < 1:
            raise Refusal(_("Rows are counted from 1."))
        return number


class ImportForm(Form):
    rows = ChoiceField(
        {
            "changes": _("The scores of one round"),
            "totals": _("The running totals after a round"),
            "results": _("The result of a whole session"),
        }
    )
    columns = PairsField(ROLES)
    players = Field()
    """With commas between them, for a file that has no header."""
    transpose = FlagField()
    header_row = RowField()
    skip_rows = ListField()
    keep_rows = ListField()
    zero_is_absent = FlagField()
    totals = ChoiceField({"restart": _("They start again from 0"), "continue": _("They go on")})
    date = DateField()
    dates = ChoiceField(
        {"day-first": _("Day first: 24/12"), "month-first": _("Month first: 12/24")}
    )
    thousands = ChoiceField({"point": _("1.250 is 1250"), "comma": _("1,250 is 1250")})
    encoding = ChoiceField(
        {
            "windows-1252": _("Western European (Windows)"),
            "mac-roman": _("Western European (Mac)"),
            "cp850": _("Western European (DOS)"),
            "windows-1250": _("Central European (Windows)"),
            "windows-1251": _("Cyrillic (Windows)"),
        }
    )
    tabs = ListField()
    game = Field()
    """The key of a game, or a slash and the name of one of the group's own."""
    variant = Field()
    """A typed name, which goes before `game`."""
    wins = ChoiceField({"highest": _("The highest total"), "lowest": _("The lowest total")})

    shown = Field()
    """The label of the tab in the grid."""
    newer = ChoiceField({choice: CHOICE_LABELS[choice] for choice in CHOICES[Verdict.NEWER]})
    diverged = ChoiceField(CHOICE_LABELS)
    replaces = ChoiceField(CHOICE_LABELS)
    exceptions = PairsField(CHOICE_LABELS)

    def mapping(self) -> Mapping:
        data = self.validated_data()
        names = next(csv.reader([" ".join(self.players.text.split())], skipinitialspace=True))
        same = "rows transpose header_row zero_is_absent totals date dates thousands encoding"
        game, variant = self._game()
        return Mapping(
            **{name: data[name] or getattr(Mapping, name) for name in same.split()},
            roles={key: Role(role) for key, role in self.columns.chosen.items()},
            players=tuple(filter(None, map(str.strip, names))),
            skip_rows=tuple(key.strip() for key in data["skip_rows"] or ()),
            keep_rows=tuple(data["keep_rows"] or ()),
            tabs=tuple(data["tabs"] or ()),
            game=game,
            variant=variant,
            lowest_wins=data["wins"] and data["wins"] == "lowest",
        )

    def _game(self) -> tuple[str | None, str | None]:
        """A typed "Cego" is our Cego, so that the group has one league of that name."""
        if self.variant.data:
            game = game_called(name := typed_name(self.variant.text, "variant"))
            return (game.key, None) if game else (None, name)
        if self.game.text.startswith("/"):
            return None, self.game.text[1:]
        if self.game.data and self.game.text not in other_games():
            raise Refusal(_NOT_LISTED, "game")
        return self.game.data, None

    def choose(self, plan: Plan) -> None:
        """Raises a `Refusal` if a step is left without a choice."""
        exceptions = self.exceptions.chosen
        for step in plan.open_steps:
            if not (choice := exceptions.get(step.origin) or self[step.verdict].data):
                raise Refusal(_("Choose what to do with these sessions."), step.verdict)
            step.choice = Choice(choice)

    def digest(self, plan: Plan) -> str:
        """Of what the preview showed: the mapping, and the plan with the stored sheets in it."""
        steps = [
            (step.origin, step.verdict, [(e.id, e.sheet_revision, e.binned) for e in step.stored])
            for step in plan.open_steps
        ]
        return hashlib.sha256(ascii((self.mapping(), steps)).encode()).hexdigest()[:32]
