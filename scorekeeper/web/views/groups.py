"""The group's own page: its name, its link, and switching to another group."""

from flask import Blueprint, abort, render_template, request, url_for
from flask import session as cookie
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.engine.names import typed_name
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field
from scorekeeper.storage import access, groups
from scorekeeper.storage.tables import GroupRow
from scorekeeper.web.access import current_group, group_page, my_groups, visitor
from scorekeeper.web.context import database
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.qr import invitation
from scorekeeper.web.templates import group_name

blueprint = Blueprint("groups", __name__)


class RenameForm(Form):
    name = Field()


@blueprint.get("/group")
@group_page
def show() -> str:
    group = current_group()
    return _render(group, RenameForm(name=group_name(group)))


@blueprint.post("/group/switch")
def switch() -> Response:
    group = current_group()
    cookie["group"] = group.id
    message = _("You are now in the group %(group)s.", group=group_name(group))
    return redirect_saying(message, url_for("home.show"))


@blueprint.post("/group/name")
def rename() -> ResponseReturnValue:
    group, form = current_group(), RenameForm(request.form)
    try:
        name = typed_name(form.name.text, "name")
        with database().writing() as db:
            if not groups.rename(db, group.id, name):
                raise Refusal(_("Another group on this server has that name."), "name")
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(group, form), 422
    return redirect_saying(_("The group is now called %(name)s.", name=name), url_for(".show"))


@blueprint.post("/group/link")
def replace_link() -> Response:
    group = current_group()
    with database().writing() as db:
        groups.lock(db, group.id)
        # Of two members who do this at once, the second is out, and must not remove the first.
        if all(mine.id != group.id for mine in access.groups_of(db, visitor())):
            abort(403)
        groups.rotate(db, group.id, keeping=visitor().phone)
    message = _("The group’s link is new. Every other phone must open it to get back in.")
    return redirect_saying(message, url_for(".show"))


def _render(group: GroupRow, form: RenameForm) -> str:
    form.prefix_ids("form")
    link = invitation(group.key)
    return render_template("group.html", group=group, groups=my_groups(), link=link, form=form)
