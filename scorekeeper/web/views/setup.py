"""Setting up a new session."""

from collections.abc import Mapping
from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import clean_line
from scorekeeper.engine.options import Preset
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.engine.sheet import Sheet
from scorekeeper.engine.text import _
from scorekeeper.forms.fields import Field, ListField, NumberField
from scorekeeper.forms.house import HouseForm, with_options
from scorekeeper.sessions.conflicts import Conflict
from scorekeeper.sessions.players import as_known
from scorekeeper.sessions.session import MAX_TITLE
from scorekeeper.sessions.start import new_session, start
from scorekeeper.storage import players, sessions
from scorekeeper.storage.tables import GroupRow
from scorekeeper.web.access import current_group
from scorekeeper.web.context import database, today
from scorekeeper.web.games import game_or_404
from scorekeeper.web.idempotency import posted_key

blueprint = Blueprint("setup", __name__)

_PLAYER_CHIPS = 12
_STARTED_ALREADY = _(
    "This form has started a session already, with other details. "
    "Press Start again if you want a second one."
)


class SetupForm(HouseForm):
    players = ListField()
    dealer = NumberField(default=0)
    title = Field()
    preset = Field(default="default")
    applied = Field()
    """The preset that JavaScript has already copied into the options' fields."""

    invalid_box: int | None = None
    """Which of the boxes for names the error is about."""

    def setup(self, game: AnyGame, presets: Mapping[str, Preset]) -> Setup:
        options = self.settings()
        if self.preset.data in presets and self.preset.data != self.applied.data:
            options.update(presets[self.preset.data].changes)
        setup = Setup.checked(game, self.players.data or [], options, self.dealer.data or 0)
        setup.names.check_typed("players")
        return setup

    def add_error(self, refusal: Refusal) -> None:
        super().add_error(refusal)
        if refusal.field == "players" and refusal.seat is not None:
            filled = [box for box, name in enumerate(self.players.raw_data) if name.strip()]
            self.invalid_box = filled[refusal.seat]


@blueprint.get("/new/<key>")
def show(key: str) -> str:
    group, game = current_group(), game_or_404(key)
    return _render(group, game, with_options(SetupForm, game.house)(data=game.house().settings()))


@blueprint.post("/new/<key>")
def submit(key: str) -> ResponseReturnValue:
    group, game = current_group(), game_or_404(key)
    form = with_options(SetupForm, game.house)(request.form)
    try:
        setup = form.setup(game, _presets(group, game))
        sheet = Sheet.replay(replace(setup, names=as_known(database(), group.id, setup.names)))
        title = clean_line(form.title.text, MAX_TITLE, "title")
        session_id = start(database(), new_session(group.id, sheet, today(), title), posted_key())
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(group, game, form), 422
    except Conflict:
        form.form_errors.append(_STARTED_ALREADY)
        return _render(group, game, form), 409
    return redirect(url_for("session.show", session_id=session_id), 303)


def _render(group: GroupRow, game: AnyGame, form: SetupForm) -> str:
    with database().reading() as db:
        recent = players.recent_names(db, group.id, _PLAYER_CHIPS)
    presets = _presets(group, game)
    form.prefix_ids("form")
    return render_template(
        "setup.html", group=group, game=game, form=form, recent=recent, presets=presets
    )


def _presets(group: GroupRow, game: AnyGame) -> Mapping[str, Preset]:
    """The defaults, the game's own, and whatever else the group played last."""
    presets = {"default": Preset(_("Usual rules"), {}), **game.presets}
    with database().reading() as db:
        last = sessions.latest(db, group.id, game.key)
    if last and (changes := game.house().differences(last.latest_options)):
        presets["last"] = Preset(_("As last time"), changes)
    return presets
