"""A session's title, date and note, and the bin."""

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.forms.details import DetailsForm
from scorekeeper.sessions import details
from scorekeeper.sessions.details import Details, Overtaken
from scorekeeper.sessions.session import Session
from scorekeeper.storage.access import Role
from scorekeeper.web.access import load_session
from scorekeeper.web.context import database

blueprint = Blueprint("details", __name__, url_prefix="/s/<session_id>")


@blueprint.get("/details")
def show(session_id: str) -> str:
    session = load_session(session_id, Role.SCORE)
    return _draw(session, _form(details.of(session.row), changes={}))


@blueprint.post("/details")
def save(session_id: str) -> ResponseReturnValue:
    session, form = load_session(session_id, Role.SCORE), DetailsForm(request.form)
    try:
        details.change(database(), session.id, form.seen(), form.typed())
    except Refusal as refusal:
        form.refuse(refusal)
        return _draw(session, form), 422
    except Overtaken as overtaken:
        return _draw(session, _caught_up(form, overtaken)), 409
    return _to_the_sheet(session)


@blueprint.post("/bin")
def move_to_bin(session_id: str) -> ResponseReturnValue:
    """Nobody is asked whether they are sure: the next page offers to restore it."""
    session = load_session(session_id, Role.MEMBER)
    details.set_binned(database(), session.id, binned=True)
    return _to_the_sheet(session)


@blueprint.post("/restore")
def restore(session_id: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.MEMBER)
    details.set_binned(database(), session.id, binned=False)
    return _to_the_sheet(session)


def _form(seen: Details, changes: Details) -> DetailsForm:
    form = DetailsForm()
    form.fill({**seen, **changes, **{f"seen_{name}": text for name, text in seen.items()}})
    return form


def _caught_up(sent: DetailsForm, overtaken: Overtaken) -> DetailsForm:
    """This phone's changes on top of the other's, ready to be sent again."""
    form = _form(overtaken.now, details.changes(sent.seen(), sent.typed()))
    for field in (field for field in form.parts() if field.name in overtaken.clashes):
        field.errors = [
            _("Another phone has changed this to “%(text)s”. Save again to replace it.", text=text)
            if (text := overtaken.now[field.name])
            else _("Another phone has emptied this. Save again to fill it in.")
        ]
    return form


def _draw(session: Session, form: DetailsForm) -> str:
    return render_template("session/details.html", session=session, form=form, role=g.role)


def _to_the_sheet(session: Session) -> ResponseReturnValue:
    return redirect(url_for("scoring.show", session_id=session.id), 303)
