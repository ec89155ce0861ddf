from flask import Blueprint, g, render_template, url_for
from werkzeug import Response

from scorekeeper.engine.text import _
from scorekeeper.storage import access, sessions
from scorekeeper.storage.access import Role
from scorekeeper.web.access import load_row, load_session
from scorekeeper.web.context import database
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.qr import invitation

blueprint = Blueprint("share", __name__, url_prefix="/s/<session_id>/share")

blueprint.add_app_template_global(invitation)  # here, since the pocket edition has no links


@blueprint.get("")
def show(session_id: str) -> str:
    session = load_session(session_id, Role.SCORE)
    with database().reading() as db:
        row = sessions.get(db, session.id)
    links = {"score": invitation(row.score_key), "watch": invitation(row.watch_key)}
    return render_template("session/share.html", session=session, links=links, role=g.role)


@blueprint.post("/<any(score, watch):link>")
def replace(session_id: str, link: str) -> Response:
    with database().reading() as db:
        group_id = load_row(db, session_id, Role.MEMBER).group_id
    with database().writing() as db:
        access.rotate(db, group_id, session_id, Role[link.upper()])
    message = _("This link is new. Phones that used the old one have lost access.")
    return redirect_saying(message, url_for(".show", session_id=session_id, _anchor=link))
