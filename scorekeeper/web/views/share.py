from flask import Blueprint, g, redirect, render_template, request, url_for
from werkzeug import Response

from scorekeeper.storage import access, sessions
from scorekeeper.storage.access import Role
from scorekeeper.web.access import load_row, load_session
from scorekeeper.web.context import database
from scorekeeper.web.qr import invitation

blueprint = Blueprint("share", __name__, url_prefix="/s/<session_id>/share")


@blueprint.get("")
def show(session_id: str) -> str:
    session = load_session(session_id, Role.SCORE)
    with database().reading() as db:
        row = sessions.get(db, session.id)
    links = {"score": invitation(row.score_key), "watch": invitation(row.watch_key)}
    replaced = request.args.get("replaced")
    return render_template(
        "session/share.html", session=session, links=links, role=g.role, replaced=replaced
    )


@blueprint.post("/<any(score, watch):link>")
def replace(session_id: str, link: str) -> Response:
    with database().reading() as db:
        load_row(db, session_id, Role.MEMBER)
    with database().writing() as db:
        access.rotate(db, sessions.lock(db, session_id), Role[link.upper()])
    return redirect(url_for(".show", session_id=session_id, replaced=link), 303)
