"""The filters and globals that templates use."""

from urllib.parse import urlencode

from flask import Flask, g, request, url_for
from jinja2 import StrictUndefined

from scorekeeper.engine.text import Signed, _
from scorekeeper.storage.access import Role
from scorekeeper.storage.groups import FIRST_GROUP
from scorekeeper.storage.tables import GroupRow, new_key
from scorekeeper.web import language
from scorekeeper.web.fragments import Fragments
from scorekeeper.web.games import part_of


def init_app(app: Flask) -> None:
    templates = app.jinja_env
    templates.undefined = StrictUndefined
    templates.trim_blocks = templates.lstrip_blocks = True
    # Jinja's default is a ChainMap, which it walks at every import and include.
    templates.make_globals = lambda extra: {**templates.globals, **(extra or {})}  # type: ignore[method-assign,assignment]
    templates.filters.update(
        say=language.say,
        signed=lambda score: language.say(Signed(score)),
        group_name=_group_name,
        listed=lambda items: language.say(tuple(items)),
    )
    templates.globals.update(
        Role=Role,
        cached=Fragments().cached,
        new_key=new_key,
        part_of=part_of,
        language=language.current,
        languages=language.offered,
        excel_wants_semicolons=language.has_decimal_comma,
        query_with=_query_with,
        sprite=_sprite,
    )


def compile_ahead(app: Flask) -> None:
    """The session page's templates, so that the first save after a start waits for none."""
    for name in app.jinja_env.list_templates():
        if name.startswith(("base.", "components/", "session/")):
            app.jinja_env.get_template(name)


def _group_name(group: GroupRow) -> str:
    """Nobody chose the first group's, so it is in the reader's language."""
    return language.say(_("Friends")) if group.name == FIRST_GROUP else group.name


def _sprite() -> str:
    """Asked for by every icon, so worked out once a request."""
    if (url := g.get("sprite")) is None:
        url = g.sprite = url_for("static", filename="icons/sprite.svg")
    return str(url)


def _query_with(**changes: object) -> str:
    """A link to the same page with other arguments."""
    return "?" + urlencode({**request.args.to_dict(), **changes})
