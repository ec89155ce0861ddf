"""A session's title, date and note, the game that it counts for, and the bin."""

from collections.abc import Mapping

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Value, _
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field
from scorekeeper.games import other_games
from scorekeeper.sessions import details, variants
from scorekeeper.sessions.conflicts import Conflict, three_way_merge
from scorekeeper.sessions.session import Session
from scorekeeper.storage import quota
from scorekeeper.storage.access import Role
from scorekeeper.storage.variants import of_game
from scorekeeper.web.access import load_session
from scorekeeper.web.context import database
from scorekeeper.web.flash import redirect_saying

blueprint = Blueprint("details", __name__, url_prefix="/s/<session_id>")


class DetailsForm(Form):
    """Each `seen_` field is a hidden copy of what the form was rendered with."""

    title = Field()
    date = Field()
    note = Field()
    seen_title = Field()
    seen_date = Field()
    seen_note = Field()

    @classmethod
    def showing(cls, seen: Mapping[str, str], shown: Mapping[str, str]) -> "DetailsForm":
        return cls(data={**shown, **{f"seen_{name}": text for name, text in seen.items()}})

    def texts(self, prefix: str = "") -> dict[str, str]:
        """The submitted details, by name."""
        sent = (name for name in details.NAMES if self[name].raw_data)
        return {name: details.tidy(self[prefix + name].data or "") for name in sent}


class MoveForm(Form):
    own = Field()
    """The id of one of the group's own games, the key of a game to count as, or empty for none."""
    variant = Field()
    """A typed name, which goes before `own`."""


@blueprint.get("/details")
def show(session_id: str) -> str:
    return _render(load_session(session_id, Role.SCORE))


@blueprint.post("/details")
def save(session_id: str) -> ResponseReturnValue:
    session, form = load_session(session_id, Role.SCORE), DetailsForm(request.form)
    try:
        details.change(database(), session.id, form.texts("seen_"), form.texts())
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(session, form), 422
    except Conflict:
        return _conflict(load_session(session_id, Role.SCORE), form), 409
    return redirect_saying(_("The title, date and note are saved."), _sheet_of(session))


@blueprint.post("/variant")
def move(session_id: str) -> ResponseReturnValue:
    session, form = load_session(session_id, Role.MEMBER), MoveForm(request.form)
    try:
        name = variants.as_known(database(), session.group_id, session.game, form.variant.text)
        if name:
            quota.check_room(database(), session.group_id)
        chosen = "" if name else form.own.text
        if chosen and chosen not in (games := _games(session)):
            raise Refusal(_("There is no such game. Choose one from the list."), "own")
        counts_as = chosen if chosen in other_games() else None
        name = str(games[chosen]) if chosen and not counts_as else name
        variants.move(database(), session.id, name, counts_as)
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(session, move_form=form), 422
    game = load_session(session_id, Role.MEMBER).game_name
    moved = _("This session now counts for %(game)s.", game=game)
    return redirect_saying(moved, _sheet_of(session))


@blueprint.post("/bin")
def move_to_bin(session_id: str) -> ResponseReturnValue:
    """Nobody is asked whether they are sure: the next page offers to restore it."""
    session = load_session(session_id, Role.MEMBER)
    details.set_binned(database(), session.id, binned=True)
    return redirect(_sheet_of(session), 303)


@blueprint.post("/restore")
def restore(session_id: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.MEMBER)
    details.set_binned(database(), session.id, binned=False)
    words = _("The session is back from the bin.")
    if session.tournament_id != load_session(session_id, Role.MEMBER).tournament_id:
        words = _("The session is back, but outside the tournament: its players have other seats.")
    return redirect_saying(words, _sheet_of(session))


def _conflict(session: Session, sent: DetailsForm) -> str:
    """This phone's changes on top of the other's, ready to be sent again."""
    theirs = details.texts_of(session)
    merged, clashes = three_way_merge(sent.texts("seen_"), sent.texts(), theirs)
    form = DetailsForm.showing(theirs, merged)
    for field in (field for field in form.walk() if field.name in clashes):
        field.errors = [
            _("This has been changed to “%(text)s”. Save again to replace it.", text=text)
            if (text := theirs[field.name])
            else _("This has been emptied meanwhile. Save again to fill it in.")
        ]
    return _render(session, form)


def _render(
    session: Session, form: DetailsForm | None = None, move_form: MoveForm | None = None
) -> str:
    stored = details.texts_of(session)
    form = form or DetailsForm.showing(stored, stored)
    form.prefix_ids("form")
    games = _games(session) if g.role is Role.MEMBER else {}
    present = next((key for key, name in games.items() if name == session.game_name), None)
    return render_template(
        "session/details.html",
        session=session,
        form=form,
        move_form=move_form or MoveForm(own=present),
        games=games,
        role=g.role,
    )


def _games(session: Session) -> dict[str, Value]:
    """Hidden ones too, since an old session may well belong to a game that is no longer played."""
    with database().reading() as db:
        own = {str(row.id): row.name for row in of_game(db, session.group_id, session.game.key)}
    built_in = other_games() if session.game.takes_any_scores else {}
    return {**{key: game.name for key, game in built_in.items()}, **own}


def _sheet_of(session: Session) -> str:
    return url_for("session.show", session_id=session.id)
