"""The rules pages, which anyone may read."""

from functools import cache
from importlib.resources import files

from flask import Blueprint, render_template

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.sheet import Sheet
from scorekeeper.exchange.session_file import read_sessions, score_session
from scorekeeper.games import all_games, package_of
from scorekeeper.sessions.session import Session
from scorekeeper.storage.access import Role
from scorekeeper.web.access import load_session
from scorekeeper.web.games import game_or_404

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def index() -> str:
    return render_template("rules/index.html", games=all_games())


@blueprint.get("/rules/<key>")
def show(key: str) -> str:
    return _render(game_or_404(key))


@blueprint.get("/s/<session_id>/rules")
def at_table(session_id: str) -> str:
    session = load_session(session_id, Role.WATCH)
    return _render(session.game, session)


def _render(game: AnyGame, session: Session | None = None) -> str:
    page = f"games/{game.key}/rules.html"
    return render_template(page, game=game, session=session, example=example(game))


@cache
def example(game: AnyGame) -> Sheet:
    (session,) = read_sessions(files(package_of(game)).joinpath("example.json").read_bytes())
    return score_session(session)
