"""Changing what is on the sheet already."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.text import _
from scorekeeper.sessions.rounds import round_around
from scorekeeper.storage.access import Role
from scorekeeper.web.access import load_session
from scorekeeper.web.desk.drawing import draw
from scorekeeper.web.desk.mending import Correct, Insert, Remove, inserting_tasks, mending_tasks
from scorekeeper.web.desk.panels import Desk
from scorekeeper.web.desk.setting import ChangeHouse, Reseat
from scorekeeper.web.desk.submitting import handle
from scorekeeper.web.games import kind_or_404

blueprint = Blueprint("mending", __name__, url_prefix="/s/<session_id>")

ENTRY = "/entries/<int(max=9999):index>"


@blueprint.get(ENTRY)
def entry(session_id: str, index: int) -> ResponseReturnValue:
    session = load_session(session_id, Role.SCORE)
    desk = Desk.of(session, mending_tasks(session, index))
    if not desk.panels or session.row.binned:
        return redirect(url_for("scoring.show", session_id=session.id), 303)
    tapped = Correct(index, type(session.journal.items[index].entry))
    desk.opened = next((panel for panel in desk.panels if panel.task == tapped), desk.opened)
    for task in inserting_tasks(session, round_around(session.sheet, index)[0])[:1]:
        desk.links.append((_("Insert a round before it"), task.url(session)))
    return draw(session, desk)


@blueprint.route(f"{ENTRY}/correct/<kind>", methods=["GET", "POST"])
def correct(session_id: str, index: int, kind: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.SCORE)
    return handle(session, Correct(index, kind_or_404(session.game, kind)))


@blueprint.route(f"{ENTRY}/insert/<kind>", methods=["GET", "POST"])
def insert(session_id: str, index: int, kind: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.SCORE)
    return handle(session, Insert(index, kind_or_404(session.game, kind)))


@blueprint.post(f"{ENTRY}/remove")
def remove(session_id: str, index: int) -> ResponseReturnValue:
    return handle(load_session(session_id, Role.SCORE), Remove(index))


@blueprint.post(f"{ENTRY}/remove-rest")
def remove_rest(session_id: str, index: int) -> ResponseReturnValue:
    return handle(load_session(session_id, Role.SCORE), Remove(index, rest=True))


@blueprint.route("/house", methods=["GET", "POST"])
def house(session_id: str) -> ResponseReturnValue:
    return handle(load_session(session_id, Role.SCORE), ChangeHouse())


@blueprint.route("/seats", methods=["GET", "POST"])
def seats(session_id: str) -> ResponseReturnValue:
    return handle(load_session(session_id, Role.SCORE), Reseat())
