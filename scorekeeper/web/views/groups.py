"""The group's own page: its name, its link, switching to another group, and deleting it."""

from flask import Blueprint, abort, render_template, request, url_for
from flask import session as cookie
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.engine.names import spelled_as, typed_name
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field
from scorekeeper.storage import access, group_deletion, groups, staging, usage
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import GroupRow, SessionRow
from scorekeeper.web import language
from scorekeeper.web.access import current_group, group_page, my_groups, visitor
from scorekeeper.web.attachments import attachment, slug
from scorekeeper.web.context import database
from scorekeeper.web.flash import redirect_saying
from scorekeeper.web.qr import Invitation, invitation
from scorekeeper.web.templates import group_name

blueprint = Blueprint("groups", __name__)


class NameForm(Form):
    name = Field()


@blueprint.get("/group")
@group_page
def show() -> str:
    group = current_group()
    return _render(group, NameForm(name=group_name(group)))


@blueprint.post("/group/switch")
def switch() -> Response:
    group = current_group()
    cookie["group"] = group.id
    message = _("You are now in the group %(group)s.", group=group_name(group))
    return redirect_saying(message, url_for("home.show"))


@blueprint.post("/group/name")
def rename() -> ResponseReturnValue:
    group, form = current_group(), NameForm(request.form)
    try:
        name = typed_name(form.name.text, "name")
    except Refusal as refusal:
        form.add_error(refusal)
        return _render(group, form), 422
    with database().writing() as db:
        groups.lock(db, group.id).name = name
    return redirect_saying(_("The group is now called %(name)s.", name=name), url_for(".show"))


@blueprint.post("/group/link")
def replace_link() -> Response:
    group = current_group()
    with database().writing() as db:
        _check_still_a_member(db, groups.lock(db, group.id))
        groups.rotate(db, group.id, keeping=visitor().phone)
    message = _("The group’s link is new. Every other phone must open it to get back in.")
    return redirect_saying(message, url_for(".show"))


@blueprint.get("/group/link.txt")
@group_page
def download_link() -> Response:
    group = current_group()
    name = f"scorekeeper-{slug(f'{group.name} link')}.txt"
    return attachment([_reminder(group, invitation(group.key)).encode()], "text/plain", name)


@blueprint.get("/group/delete")
@group_page
def confirm_deleting() -> str:
    return _render_deleting(current_group(), NameForm())


@blueprint.post("/group/delete")
def delete() -> ResponseReturnValue:
    group, form = current_group(), NameForm(request.form)
    if not spelled_as(" ".join(form.name.text.split()), (group.name, name := group_name(group))):
        form.add_error(Refusal(_("That is not the group’s name. Nothing was deleted."), "name"))
        return _render_deleting(group, form), 422
    with database().writing() as db:
        _check_still_a_member(db, group := group_deletion.lock(db, group.id))
        group_deletion.discard(db, group)
    staging.clear_abandoned(database())
    message = _("The group %(group)s is deleted, with all that it had.", group=name)
    return redirect_saying(message, url_for("home.show", group=None))


def _check_still_a_member(db: Db, locked: GroupRow) -> None:
    """Someone who was shut out a moment ago must not shut out or delete the others."""
    if all(mine.id != locked.id for mine in access.groups_of(db, visitor())):
        abort(403)


def _reminder(group: GroupRow, link: Invitation) -> str:
    words = _(
        "This link opens the group %(group)s in Scorekeeper. It is the only key, so keep it.",
        group=group_name(group),
    )
    return f"{language.say(words)}\r\n\r\n{link.url}\r\n"


def _render_deleting(group: GroupRow, form: NameForm) -> str:
    with database().reading() as db:
        count = usage.count(db, SessionRow, group.id)
        is_first = group.id == groups.first(db).id
    return render_template("delete_group.html", form=form, sessions=count, is_first=is_first)


def _render(group: GroupRow, form: NameForm) -> str:
    form.prefix_ids("form")
    link = invitation(group.key)
    return render_template(
        "group.html",
        group=group,
        groups=my_groups(),
        link=link,
        reminder=_reminder(group, link),
        form=form,
        is_new="new" in request.args,
    )
