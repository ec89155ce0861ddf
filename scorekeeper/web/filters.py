"""The filter in an address, which the history, the statistics and their CSV files read alike."""

from dataclasses import replace
from typing import Any

from flask import abort, redirect, request, url_for
from werkzeug.datastructures import MultiDict

from scorekeeper.engine.names import folded
from scorekeeper.engine.text import Value, _
from scorekeeper.forms.base import Form, FormData
from scorekeeper.forms.fields import DateField, Field, Invalid
from scorekeeper.games import all_games
from scorekeeper.reports.league import COLUMNS
from scorekeeper.sessions.variants import linked_as
from scorekeeper.storage import players, variants
from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import Filter
from scorekeeper.storage.tables import VariantRow
from scorekeeper.web.context import database


class FilterForm(Form):
    game = Field()
    variant = Field()
    player = Field()
    since = DateField()
    until = DateField()

    def __init__(self, formdata: FormData, db: Db, group_id: int) -> None:
        """It offers a hidden player only if the address asks for them."""
        super().__init__(formdata)
        self.prefix_ids("filter")
        game, slash, variant = self.game.text.partition("/")
        if slash:  # from the dropdown, which can send only one value
            self.game.process_data(game)
            self.variant.process_data(variant)
        self.games = {key: game.name for key, game in all_games().items()}
        self.variants = variants.every(db, group_id)
        self.players = {
            str(player.id): player.name
            for player in players.every(db, group_id)
            if not player.hidden or str(player.id) == self.player.data
        }

    def game_choices(self) -> dict[str, Value]:
        """For one dropdown: the group's own games, a hidden one only if chosen, then the games."""
        chosen = self._variant_row()
        own: dict[str, Value] = {
            f"{row.game}/{row.name}": _(
                "%(name)s (%(game)s)", name=row.name, game=self.games[row.game]
            )
            for row in self.variants
            if not row.hidden or row is chosen
        }
        return {**own, **self.games}

    def game_chosen(self) -> str:
        """Its key in `game_choices`."""
        row = self._variant_row()
        return f"{row.game}/{row.name}" if row else self.game.text

    def validate_game(self, field: Field) -> None:
        if field.data and field.data not in self.games:
            raise Invalid(_("There is no such game. Choose one from the list."))

    def validate_variant(self, field: Field) -> None:
        if field.data and not self._variant():
            raise Invalid(_("There is no such game. Choose one from the list."))

    def validate_player(self, field: Field) -> None:
        if field.data and field.data not in self.players:
            raise Invalid(_("That player no longer exists."))

    def validate_until(self, field: Field) -> None:
        if field.data and self.since.data and field.data < self.since.data:
            raise Invalid(_("The last day can’t be before the first."))

    def to_filter(self) -> Filter:
        """A game without a variant means the sessions that have none."""
        game, player = self.game.data, self.player.data and int(self.player.data)
        variant = self._variant() or ("" if game else None)
        return Filter(game, player, self.since.data, self.until.data, variant=variant)

    def _variant(self) -> str | None:
        return row.name if (row := self._variant_row()) else None

    def _variant_row(self) -> VariantRow | None:
        known = [row for row in self.variants if row.game == (self.game.data or row.game)]
        return linked_as(self.variant.text, known) if self.variant.data else None

    def arguments(self) -> dict[str, Any]:
        """For a link that keeps the filter."""
        return {field.name: field.text for field in self.walk() if field.text}


class StatsForm(FilterForm):
    """For a page of statistics, or its CSV file."""

    sort = Field()

    def __init__(self, arguments: MultiDict[str, str], db: Db, group_id: int) -> None:
        """A league is everybody's, so the history's `player` is ignored."""
        pairs = [(name, text) for name, text in arguments.items() if name != "player"]
        super().__init__(MultiDict(pairs), db, group_id)

    def validate_sort(self, field: Field) -> None:
        if field.data and field.data not in COLUMNS:
            raise Invalid(_("The table has no such column to sort by."))

    def to_filter(self) -> Filter:
        """A variant's name is enough, unless several games have a variant of that name."""
        wanted = super().to_filter()
        if wanted.variant and not wanted.game:
            games = [row.game for row in self.variants if row.folded == folded(wanted.variant)]
            if len(games) == 1:
                return replace(wanted, game=games[0])
        return wanted

    def link(self, **changes: object) -> dict[str, object]:
        """The arguments for a link: the valid ones of this page, with these changed."""
        valid = {field.name: field.text for field in self.walk() if field.text and not field.errors}
        return valid | changes


def export_filter(group_id: int) -> Filter:
    """For a group's export. A bad filter leads to the history, which says what is wrong with it."""
    with database().reading() as db:
        form = FilterForm(request.args, db, group_id)
    if not form.validate():
        abort(redirect(url_for("history.show", **form.arguments()), 303))
    return form.to_filter()
