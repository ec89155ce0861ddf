"""The rules pages, which anyone may read."""

from collections.abc import Sequence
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
from scorekeeper.engine.names import MAX_NAME
from scorekeeper.engine.options import HouseRules, Preset
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import Sheet
from scorekeeper.engine.text import Text
from scorekeeper.exchange.session_file import read_file, score_session
from scorekeeper.forms.house import HouseForm, with_options
from scorekeeper.games import all_games, package_of
from scorekeeper.sessions.session import Session
from scorekeeper.storage.access import Role
from scorekeeper.web import language
from scorekeeper.web.access import group_page_if_several, load_session, pass_the_group_on
from scorekeeper.web.games import game_or_404

blueprint = Blueprint("rules", __name__)

_SETUP = "setup.show"
_LEADS_BACK_TO = {
    _SETUP,
    *(f"session.{page}" for page in ("board", "entry", "correct", "insert")),
    *(f"session.{page}" for page in ("record", "rescore", "reseat", "undone")),
}


@blueprint.get("/rules")
@group_page_if_several
def index() -> str:
    pass_the_group_on()
    return render_template("rules/index.html", games=all_games())


@blueprint.get("/rules/<key>")
@group_page_if_several
def show(key: str) -> ResponseReturnValue:
    """A set-up puts its options, its number of `players` and its `variant` in the address."""
    pass_the_group_on()
    game = game_or_404(key)
    form = with_options(HouseForm, game.house)(request.args)
    name = request.args.get("variant", "")[:MAX_NAME]
    asked = {option: form[option].data for option in form.options if form.was_sent(option)}
    if preset := game.game_presets.get(request.args.get("preset", "")):
        name, asked = request.args["preset"], dict(preset.settings(language.say))
    players = request.args.get("players", 0, int)
    if players not in game.players:
        chosen = Preset(game.name, asked)
        fitting = (count for count in game.players if not chosen.why_not(game.house(), count))
        players = next(fitting, game.players[0])
    house, ignored = _playable(game, asked, players)
    return _noting_the_way_back() or render_rules(game, house, players, name, ignored=ignored)


@blueprint.get("/s/<session_id>/rules")
def at_table(session_id: str) -> ResponseReturnValue:
    session = load_session(session_id, Role.WATCH)
    house, players = session.table.house, len(session.table.playing)
    game, name = session.game, session.variant
    return _noting_the_way_back() or render_rules(game, house, players, name, session)


def _playable(
    game: AnyGame, asked: dict[str, object], players: int
) -> tuple[HouseRules, list[Text]]:
    """The house rules without those that a set-up would refuse, and its reasons."""
    try:
        return game.house().changed(asked, players), []
    except Refusal as refusal:
        others = {name: value for name, value in asked.items() if name != refusal.field}
        house, reasons = _playable(game, others if refusal.field in asked else {}, players)
        return house, [refusal.reason, *reasons]


def _noting_the_way_back() -> ResponseReturnValue | None:
    """Only the browser knows the address of the form it came from, since htmx changes it."""
    if "back" not in request.args and (referrer := _own_page(request.referrer)):
        # In the address, the way back outlives a change of language.
        values = {**request.args.to_dict(), "back": referrer}
        return redirect(f"?{urlencode(values)}")
    return None


def render_rules(
    game: AnyGame,
    house: HouseRules,
    players: int = 0,
    variant: str = "",
    session: Session | None = None,
    ignored: Sequence[Text] = (),
) -> str:
    return render_template(
        f"games/{game.key}/rules.html",
        game=game,
        variant=variant,
        house=house,
        players=max(game.players[0], players),
        crib=crib_of(game),
        example=example(game),
        session=session,
        ignored=ignored,
        back=_own_page(request.args.get("back")),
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
    # `lang` would undo a change of language on the rules page.
    query = urlencode([(name, value) for name, value in parse_qsl(parts.query) if name != "lang"])
    path = url_for(endpoint, group=None, **values)
    return f"{path}?{query}" if query and endpoint == _SETUP else path


@cache
def example(game: AnyGame) -> Sheet:
    (session,) = read_file(files(package_of(game)).joinpath("example.json").read_bytes()).sessions
    return score_session(session)
