"""A group's players: the list, and renaming, merging or hiding one."""

from flask import Blueprint, abort, make_response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.names import clean_name
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field
from scorekeeper.sessions import players as actions
from scorekeeper.sessions.session import Session
from scorekeeper.storage import players, results, sessions
from scorekeeper.storage.access import Role
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import PlayerRow
from scorekeeper.web.access import current_group, find_player, group_page, load_session
from scorekeeper.web.context import database
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.idempotency import digest

blueprint = Blueprint("players", __name__)

_GONE = _("That player is no longer in the list. They were merged or deleted.")


class RenameForm(Form):
    name = Field()


class MergeForm(Form):
    into = Field()
    seen = Field()
    """As in a correction: the digest of what was shown for confirming."""
    name = Field()
    session = Field()
    """The player's name and one of their sessions, to know the merge by once they are gone."""


@blueprint.get("/players")
@group_page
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
    if message := _rename(player.group_id, player.id, form):
        return _to_page_of(player, message)
    return _render(player, rename_form=form), 422


@blueprint.post("/players/<int:player_id>/hidden")
def hide(player_id: int) -> ResponseReturnValue:
    player, hidden = _load(player_id), bool(request.form.get("hidden"))
    actions.set_hidden(database(), player.group_id, player.id, hidden=hidden)
    if hidden:
        return _to_page_of(player, _("%(name)s is now hidden.", name=player.name))
    return _to_page_of(player, _("%(name)s is shown again.", name=player.name))


@blueprint.post("/players/<int:player_id>/merge")
def merge(player_id: int) -> ResponseReturnValue:
    """A merge can't be undone, so it asks first."""
    player, form = find_player(player_id), MergeForm(request.form)
    if player is None:
        return _merged_before(form)
    try:
        with database().reading() as db:
            if (kept := _others(db, player).get(form.into.text)) is None:
                raise Refusal(_("Choose a player."), "into")
            actions.check_can_merge(db, player, kept)
            theirs = sessions.ids_with(db, player.id)
        if form.seen.data != (shown := _seen(player.name, kept)):
            session_id = next(iter(theirs), "")
            return render_template(
                "players/merge.html", player=player, kept=kept, seen=shown, session_id=session_id
            )
        actions.merge(database(), player.group_id, player.id, kept.id)
    except Refusal as refusal:
        if find_player(player_id) is None:
            return _merged_before(form)
        form.add_error(refusal)
        return _render(player, merge_form=form), 422
    return _merged(player.name, kept)


def _merged_before(form: MergeForm) -> ResponseReturnValue:
    """A second tap gets the first one's answer, unless the player went to someone else."""
    into = form.into.text
    kept = find_player(int(into)) if into.isdecimal() and len(into) < 10 else None
    if kept and form.seen.data == _seen(form.name.text, kept):
        with database().reading() as db:
            if form.session.text in ("", *sessions.ids_with(db, kept.id)):
                return _merged(form.name.text, kept)
    return _gone()


def _seen(name: str, kept: PlayerRow) -> str:
    return digest(request.path, [(name, kept.name)])


def _merged(name: str, kept: PlayerRow) -> ResponseReturnValue:
    message = _("%(kept)s has taken over every session of %(name)s.", kept=kept.name, name=name)
    return _to_page_of(kept, message)


@blueprint.get("/s/<session_id>/players")
def at_table(session_id: str) -> str:
    session = load_session(session_id, Role.MEMBER)
    return render_template("session/players.html", session=session, forms=_forms_for(session))


@blueprint.post("/s/<session_id>/players/<int:player_id>")
def rename_at_table(session_id: str, player_id: int) -> ResponseReturnValue:
    session = load_session(session_id, Role.MEMBER)
    forms = _forms_for(session)
    if (form := forms.get(player_id)) is None:
        _load(player_id)  # says so if they were merged
        abort(404)
    form.process(request.form)
    if message := _rename(session.group_id, player_id, form):
        return redirect_saying(message, url_for("session.show", session_id=session.id))
    return render_template("session/players.html", session=session, forms=forms), 422


def _rename(group_id: int, player_id: int, form: RenameForm) -> Text | None:
    """What was done, or `None` with the reason in the form."""
    try:
        actions.rename(database(), group_id, player_id, form.name.text)
    except Refusal as refusal:
        form.add_error(refusal)
        return None
    return _("The player is now called %(name)s.", name=clean_name(form.name.text, "name"))


def _forms_for(session: Session) -> dict[int, RenameForm]:
    with database().reading() as db:
        seats = results.seats(db, [session.id])[session.id]
    forms = {seat.player_id: RenameForm(name=name) for seat, name in seats}
    for player_id, form in forms.items():
        form.prefix_ids(f"player-{player_id}")
    return forms


def _load(player_id: int) -> PlayerRow:
    return find_player(player_id) or abort(make_response(_gone()))


def _gone() -> ResponseReturnValue:
    """Back, or a page left open, can lead to a player who has been merged."""
    if request.method == "POST":
        return render_template("players/gone.html", reason=_GONE), 404
    return redirect_saying(_GONE, url_for(".index"))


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


def _to_page_of(player: PlayerRow, message: Text) -> ResponseReturnValue:
    return redirect_saying(message, url_for(".show", player_id=player.id))
