"""Opening a link, and the group's own page."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask import session as cookie
from werkzeug import Response

from scorekeeper.storage import access
from scorekeeper.storage.tables import GroupRow, new_key
from scorekeeper.web.access import TOKEN, current_group, my_groups, posted_group
from scorekeeper.web.context import database
from scorekeeper.web.qr import invitation

blueprint = Blueprint("groups", __name__)


@blueprint.get("/join/<key>")
def join(key: str) -> Response:
    phone = cookie.get("phone") or new_key()
    with database().writing() as db:
        opened = access.open_link(db, phone, key) if TOKEN.fullmatch(key) else None
    if opened is None:
        abort(404)
    cookie.permanent = True
    cookie["phone"] = phone
    if isinstance(opened, GroupRow):
        cookie["group"] = opened.id
        return redirect(url_for("home.show"), 303)
    return redirect(url_for("session.show", session_id=opened.id), 303)


@blueprint.after_app_request
def keep_key_out_of_referrers(response: Response) -> Response:
    """By path, since a link with a slash after it matches no route and still holds the key."""
    if request.path.startswith("/join/"):
        response.headers["Referrer-Policy"] = "no-referrer"
    return response


@blueprint.get("/group")
def show() -> str:
    groups = my_groups()
    current = current_group(groups)
    return render_template("group.html", group=current, groups=groups, link=invitation(current.key))


@blueprint.post("/group/switch")
def switch() -> Response:
    cookie["group"] = posted_group().id
    return redirect(url_for("home.show"), 303)
