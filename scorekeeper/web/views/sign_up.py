"""Starting a group, on a server with --open-sign-up."""

import hmac
from base64 import urlsafe_b64encode

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask import session as cookie
from flask.typing import ResponseReturnValue

from scorekeeper.engine.names import typed_name
from scorekeeper.engine.refusal import Refusal
from scorekeeper.forms.base import Form
from scorekeeper.forms.fields import Field
from scorekeeper.games import all_games
from scorekeeper.storage.sign_up import sign_up
from scorekeeper.storage.tables import new_key
from scorekeeper.web.context import database
from scorekeeper.web.playable import Playable

blueprint = Blueprint("sign_up", __name__, url_prefix="/groups/new")


class SignUpForm(Form):
    name = Field()


@blueprint.get("")
def show(form: SignUpForm | None = None) -> str:
    """It is also the front page, for a phone that has opened no link."""
    return render_template(
        "sign_up.html",
        form=form or SignUpForm(),
        games=[Playable(game, "") for game in all_games().values()],
        is_front_page=request.blueprint != blueprint.name,
    )


@blueprint.post("")
def submit() -> ResponseReturnValue:
    form, phone = SignUpForm(request.form), cookie.get("phone") or new_key()
    try:
        name = typed_name(form.name.text, "name")
        group = sign_up(database(), name, _link_key(name), phone)
    except Refusal as refusal:
        form.add_error(refusal)
        return show(form), 422
    cookie.permanent = True
    cookie["phone"], cookie["group"] = phone, group.id
    return redirect(url_for("groups.show", group=group.id, new=1), 303)


def _link_key(name: str) -> str:
    """The same only if this browser sends the same form again. Nobody can work it out."""
    sent = ascii(("sign-up", cookie["csrf_token"], request.form.get("key") or new_key(), name))
    digest = hmac.digest(current_app.config["SECRET_KEY"].encode(), sent.encode(), "sha256")
    return urlsafe_b64encode(digest[:16]).decode().rstrip("=")
