"""Setting up a new session."""

from collections.abc import Mapping
from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import clean_line
from scorekeeper.engine.options import Preset
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import Sheet
from scorekeeper.engine.text import _
from scorekeeper.forms.house import with_options
from scorekeeper.forms.setup import DRAW, SetupForm
from scorekeeper.sessions.conflicts import Conflict
from scorekeeper.sessions.load import load_by_id
from scorekeeper.sessions.players import as_known
from scorekeeper.sessions.session import MAX_TITLE
from scorekeeper.sessions.start import new_session, start
from scorekeeper.storage import players, sessions
from scorekeeper.storage.tables import GroupRow
from scorekeeper.web.access import current_group
from scorekeeper.web.context import database, today
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.games import game_or_404
from scorekeeper.web.idempotency import posted_key

blueprint = Blueprint("setup", __name__)

_PLAYER_CHIPS = 12
_STARTED_ALREADY = _(
    "This form has started a session already, with other details. "
    "Press Start again if you want a second one."
)


@blueprint.get("/new/<key>")
def show(key: str) -> str:
    group, game = current_group(), game_or_404(key)
    form = with_options(SetupForm, game.house)(data=game.house().settings())
    return _render(group, game, form, _presets(group, game))


@blueprint.post("/new/<key>")
def submit(key: str) -> ResponseReturnValue:
    group, game = current_group(), game_or_404(key)
    form, presets = with_options(SetupForm, game.house)(request.form), _presets(group, game)
    form.apply_preset(presets)
    try:
        setup = form.setup(game)
        sheet = Sheet.replay(replace(setup, names=as_known(database(), group.id, setup.names)))
        title = clean_line(form.title.text, MAX_TITLE, "title")
        session_id = start(database(), new_session(group.id, sheet, today(), title), posted_key())
    except Refusal as refusal:
        if refusal.field in form.options and form.preset.data and len(presets) > 1:
            refusal = Refusal(refusal.reason, "preset")  # that is what was chosen, not the option
        form.add_error(refusal)
        return _render(group, game, form, presets), 422
    except Conflict:
        form.form_errors.append(_STARTED_ALREADY)
        return _render(group, game, form, presets), 409
    location = url_for("session.show", session_id=session_id)
    if form.dealer.data != DRAW:
        return redirect(location, 303)
    stored = load_by_id(database(), session_id).sheet.setup  # a resent form keeps its first draw
    drawn = _("%(name)s was drawn at random.", name=stored.names[stored.dealer])
    return redirect_saying(drawn, location)


def _render(group: GroupRow, game: AnyGame, form: SetupForm, presets: Mapping[str, Preset]) -> str:
    with database().reading() as db:
        recent = players.recent_names(db, group.id, game.key, _PLAYER_CHIPS)
    form.prefix_ids("form")
    return render_template(
        "setup.html", group=group, game=game, form=form, recent=recent, presets=presets
    )


def _presets(group: GroupRow, game: AnyGame) -> Mapping[str, Preset]:
    """What the group last played by, unless that is the defaults; the defaults; the game's own."""
    presets = {"default": Preset(_("Usual rules"), {}), **game.presets}
    with database().reading() as db:
        last = sessions.latest(db, group.id, game.key)
    if last and (changes := game.house().differences(last.latest_options)):
        return {"last": Preset(_("As last time"), changes), **presets}
    return presets
