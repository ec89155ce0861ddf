"""The rules pages, which anyone may read."""

from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec
from types import ModuleType
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.options import HouseRules
from scorekeeper.engine.sheet import Sheet
from scorekeeper.exchange.session_file import read_file, score_session
from scorekeeper.games import all_games, package_of
from scorekeeper.sessions.session import Session
from scorekeeper.storage.access import Role
from scorekeeper.web.access import load_session
from scorekeeper.web.games import game_or_404

blueprint = Blueprint("rules", __name__)

_LEADS_BACK_TO = {
    "setup.show",
    *(f"session.{page}" for page in ("board", "entry", "correct", "insert")),
    *(f"session.{page}" for page in ("record", "rescore", "reseat", "undone")),
}


@blueprint.get("/rules")
def index() -> str:
    return render_template("rules/index.html", games=all_games())


@blueprint.get("/rules/<key>")
def show(key: str) -> ResponseReturnValue:
    game = game_or_404(key)
    return _respond(game, game.house())


@blueprint.get("/s/<session_id>/rules")
def at_table(session_id: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.WATCH)
    return _respond(session.game, session.table.house, session)


def _respond(
    game: AnyGame, house: HouseRules, session: Session | None = None
) -> ResponseReturnValue:
    """Only the browser knows the address of the form it came from, since htmx changes it."""
    if "back" not in request.args and (referrer := _own_page(request.referrer)):
        # In the address, the way back outlives a change of language.
        values = {**request.args.to_dict(), "back": referrer}
        return redirect(f"?{urlencode(values)}")
    return render_rules(game, house, session, _own_page(request.args.get("back")))


def render_rules(
    game: AnyGame, house: HouseRules, session: Session | None = None, back: str | None = None
) -> str:
    return render_template(
        f"games/{game.key}/rules.html",
        game=game,
        house=house,
        players=max(game.players[0], len(session.table.playing) if session else 0),
        crib=crib_of(game),
        example=example(game),
        session=session,
        back=back,
    )


def crib_of(game: AnyGame) -> ModuleType | None:
    """The data of a game's rules page, if it has any. Only that page imports it."""
    name = f"{package_of(game)}.crib"
    return import_module(name) if find_spec(name) else None


def _own_page(address: str | None) -> str | None:
    """The path of this session's form, or this game's set-up, if the address is of one.

    It is built anew from its route, so that it can't lead out of the app.
    """
    try:
        parts = urlsplit(address or "")
        path = parts.path.removeprefix(request.script_root)
        endpoint, values = current_app.url_map.bind("").match(path, "GET")
    except (ValueError, HTTPException):
        return None
    own = (request.view_args or {}).items() <= values.items()
    if not own or endpoint not in _LEADS_BACK_TO:
        return None
    query = dict(parse_qsl(parts.query))
    return url_for(endpoint, group=query.get("group"), variant=query.get("variant"), **values)


@cache
def example(game: AnyGame) -> Sheet:
    (session,) = read_file(files(package_of(game)).joinpath("example.json").read_bytes()).sessions
    return score_session(session)
