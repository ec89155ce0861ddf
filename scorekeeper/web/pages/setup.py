from collections.abc import Mapping

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import clean_line
from scorekeeper.engine.options import Preset
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.forms.house import with_options
from scorekeeper.forms.setup import SetupForm
from scorekeeper.sessions import starting
from scorekeeper.sessions.saving import Stale
from scorekeeper.storage import players, sessions
from scorekeeper.storage.tables import GroupRow
from scorekeeper.web import tickets
from scorekeeper.web.access import current_group, posted_group
from scorekeeper.web.context import database
from scorekeeper.web.games import game_or_404

blueprint = Blueprint("setup", __name__)

_PLAYER_CHIPS = 12


@blueprint.get("/new/<key>")
def show(key: str) -> str:
    group, game = current_group(), game_or_404(key)
    form = with_options(SetupForm, game.house)()
    form.fill({**game.house().settings(), "dealer": 0, "preset": "default"})
    return _draw(group, game, form)


@blueprint.post("/new/<key>")
def start(key: str) -> ResponseReturnValue:
    group, game = posted_group(), game_or_404(key)
    form = with_options(SetupForm, game.house)(request.form)
    try:
        setup = form.setup(game, _presets(group, game))
        title = clean_line(form.title.typed, starting.MAX_TITLE, "title")
        date, ticket = tickets.posted_date(), tickets.posted_ticket()
        row = starting.start(database(), group.id, setup, title, date, ticket)
    except Refusal as refusal:
        form.refuse(refusal)
        return _draw(group, game, form), 422
    except Stale:
        form.general_error = _(
            "This form has started a session already, with other details. "
            "Press Start again if you want a second one."
        )
        return _draw(group, game, form), 409
    return redirect(url_for("scoring.show", session_id=row.id), 303)


def _draw(group: GroupRow, game: AnyGame, form: SetupForm) -> str:
    with database().reading() as db:
        recent = players.recent_names(db, group.id, _PLAYER_CHIPS)
    presets = _presets(group, game)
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
