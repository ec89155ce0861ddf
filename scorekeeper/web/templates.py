"""The filters and globals that templates use."""

import re
from collections.abc import Callable
from fractions import Fraction
from urllib.parse import urlencode

from flask import Flask, g, request, url_for
from jinja2 import StrictUndefined

from scorekeeper.engine.numbers import rounded
from scorekeeper.engine.text import Signed, _
from scorekeeper.forms.house import controls_for
from scorekeeper.sessions.descent import COPY
from scorekeeper.settings import ASSETS
from scorekeeper.storage.access import Role
from scorekeeper.storage.groups import FIRST_GROUP
from scorekeeper.storage.tables import GroupRow
from scorekeeper.tournaments.tournament import suits_a_tournament
from scorekeeper.web import language
from scorekeeper.web.audience import form_key
from scorekeeper.web.context import View
from scorekeeper.web.flash import flashed
from scorekeeper.web.games import part_of
from scorekeeper.web.name_parts import name_parts, shortened
from scorekeeper.web.session_page.render import is_htmx
from scorekeeper.web.session_page.sheet_lines import render_line

_NAMED_TEMPLATE = re.compile(r'(?:extends|include|import|from) "([\w/]+\.html)"')
"""`jinja2.meta` would find these too, but by parsing each template a second time."""


def init_app(app: Flask) -> None:
    templates = app.jinja_env
    templates.undefined = StrictUndefined
    templates.trim_blocks = templates.lstrip_blocks = True
    templates.filters.update(
        signed=lambda score: language.say(Signed(score)),
        figure=lambda number: language.say(Fraction(rounded(number, 1))),
        rounded=rounded,
        group_name=group_name,
        listed=lambda items: language.say(tuple(items)),
    )
    templates.globals.update(
        controls_for=controls_for,
        is_copy=COPY.search,
        Role=Role,
        suits_a_tournament=suits_a_tournament,
        render_line=render_line,
        flashed=flashed,
        is_htmx=is_htmx,
        name_parts=name_parts,
        shortened=shortened,
        new_key=form_key,
        open_sign_up=app.extensions["settings"].open_sign_up,
        part_of=part_of,
        pocket=app.extensions["settings"].pocket,
        excel_wants_semicolons=language.has_decimal_comma,
        query_with=_query_with,
        sprite=_sprite,
    )
    app.context_processor(_about_the_request)


def compiled_at_start(*names: str) -> Callable[[View], View]:
    """For a route that must not wait for its templates after a restart. Each slows the start."""

    def declare(view: View) -> View:
        vars(view)["compiled_at_start"] = names
        return view

    return declare


def compile_declared(app: Flask) -> None:
    """The templates that routes declare, and those that they extend, include or import by name."""
    views = app.view_functions.values()
    names = [name for view in views for name in getattr(view, "compiled_at_start", ())]
    for name in names:  # which grows
        if (file := ASSETS / "templates" / name).exists():  # a server lacks the pocket's
            app.jinja_env.get_template(name)
            named = _NAMED_TEMPLATE.findall(file.read_text("utf-8"))
            names.extend(dict.fromkeys(other for other in named if other not in names))


def group_name(group: GroupRow) -> str:
    """The first group has a default name, which is translated."""
    return language.say(_("Friends")) if group.name == FIRST_GROUP else group.name


def _about_the_request() -> dict[str, object]:
    return {"posted": request.method == "POST", "shown_group": g.get("group")}


def _sprite() -> str:
    """Every icon needs it, so it is built once a request."""
    if (url := g.get("sprite_url")) is None:
        url = g.sprite_url = url_for("static", filename="icons/sprite.svg")
    return str(url)


def _query_with(**changes: object) -> str:
    """A link to the same page with other arguments."""
    group = {"group": g.group.id} if "group" in g else {}
    return "?" + urlencode({**request.args.to_dict(), **group, **changes})
