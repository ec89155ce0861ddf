"""A group's players: the list, and renaming, merging or hiding one."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field
from scorekeeper.sessions import players as actions
from scorekeeper.sessions.session import Session
from scorekeeper.storage import players, results
from scorekeeper.storage.access import Role
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import PlayerRow
from scorekeeper.web.access import current_group, load_session, my_groups
from scorekeeper.web.context import database
from scorekeeper.web.idempotency import digest

blueprint = Blueprint("players", __name__)


class RenameForm(Form):
    name = Field()


class MergeForm(Form):
    into = Field()
    seen = Field()
    """As in a correction: the digest of what was shown for confirming."""


@blueprint.get("/players")
def index() -> str:
    group = current_group()
    with database().reading() as db:
        everyone, counts = players.every(db, group.id), players.session_counts(db, group.id)
    return render_template("players/list.html", players=everyone, counts=counts)


@blueprint.get("/players/<int:player_id>")
def show(player_id: int) -> str:
    return _render(_load(player_id))


@blueprint.post("/players/<int:player_id>/name")
def rename(player_id: int) -> ResponseReturnValue:
    player, form = _load(player_id), RenameForm(request.form)
    if _rename(player.group_id, player.id, form):
        return _to_page_of(player)
    return _render(player, rename_form=form), 422


@blueprint.post("/players/<int:player_id>/hidden")
def hide(player_id: int) -> ResponseReturnValue:
    player, hidden = _load(player_id), bool(request.form.get("hidden"))
    actions.set_hidden(database(), player.group_id, player.id, hidden=hidden)
    return _to_page_of(player)


@blueprint.post("/players/<int:player_id>/merge")
def merge(player_id: int) -> ResponseReturnValue:
    """A merge can't be undone, so it asks first."""
    player, form = _load(player_id), MergeForm(request.form)
    try:
        with database().reading() as db:
            if (kept := _others(db, player).get(form.into.text)) is None:
                raise Refusal(_("Choose a player."), "into")
            actions.check_can_merge(db, player, kept)
        if form.seen.data != (shown := digest(request.path, [(player.name, kept.name)])):
            return render_template("players/merge.html", player=player, kept=kept, seen=shown)
        actions.merge(database(), player.group_id, player.id, kept.id)
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(player, merge_form=form), 422
    return _to_page_of(kept)


@blueprint.get("/s/<session_id>/players")
def at_table(session_id: str) -> str:
    session = load_session(session_id, Role.MEMBER)
    return render_template("session/players.html", session=session, forms=_forms_for(session))


@blueprint.post("/s/<session_id>/players/<int:player_id>")
def rename_at_table(session_id: str, player_id: int) -> ResponseReturnValue:
    session = load_session(session_id, Role.MEMBER)
    forms = _forms_for(session)
    form = forms.get(player_id) or abort(404)
    form.process(request.form)
    if _rename(session.group_id, player_id, form):
        return redirect(url_for("session.show", session_id=session.id), 303)
    return render_template("session/players.html", session=session, forms=forms), 422


def _rename(group_id: int, player_id: int, form: RenameForm) -> bool:
    try:
        actions.rename(database(), group_id, player_id, form.name.text)
    except Refusal as refusal:
        form.add_error(refusal)
    return not form.errors


def _forms_for(session: Session) -> dict[int, RenameForm]:
    with database().reading() as db:
        seats = results.seats(db, [session.id])[session.id]
    forms = {seat.player_id: RenameForm(name=name) for seat, name in seats}
    for player_id, form in forms.items():
        form.prefix_ids(f"player-{player_id}")
    return forms


def _load(player_id: int) -> PlayerRow:
    """From any of this phone's groups, since another tab may have switched groups."""
    group_ids = [group.id for group in my_groups()]
    with database().reading() as db:
        return players.find(db, group_ids, player_id) or abort(404)


def _others(db: Db, player: PlayerRow) -> dict[str, PlayerRow]:
    everyone = players.every(db, player.group_id)
    return {str(other.id): other for other in everyone if other.id != player.id}


def _render(
    player: PlayerRow, rename_form: RenameForm | None = None, merge_form: MergeForm | None = None
) -> str:
    with database().reading() as db:
        others = {key: other.name for key, other in _others(db, player).items()}
    return render_template(
        "players/player.html",
        player=player,
        others=others,
        rename_form=rename_form or RenameForm(name=player.name),
        merge_form=merge_form or MergeForm(),
    )


def _to_page_of(player: PlayerRow) -> ResponseReturnValue:
    return redirect(url_for(".show", player_id=player.id), 303)
