"""A game's web side, found by its folder: its forms and its templates."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module

from flask import abort

from scorekeeper.engine.common import COMMON_ENTRIES
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import AnyGame
from scorekeeper.forms import common
from scorekeeper.forms.base import AnyEntryForm
from scorekeeper.forms.house import with_options
from scorekeeper.games import all_games, package_of
from scorekeeper.settings import ASSETS


def game_or_404(key: str) -> AnyGame:
    return all_games().get(key) or abort(404)


@cache
def entry_forms(game: AnyGame) -> Mapping[type[Entry], type[AnyEntryForm]]:
    own = import_module(f"{package_of(game)}.forms").FORMS
    options = with_options(common.OptionsForm, game.house, lambda option: not option.fixed)
    return {form.entry_type: form for form in (*own, *common.FORMS, options)}


def entry_template(game: AnyGame, kind: type[Entry]) -> str:
    folder = "entries" if kind in COMMON_ENTRIES else f"games/{game.key}"
    return f"{folder}/{kind.kind}.html"


def kind_or_404(game: AnyGame, kind: str) -> type[Entry]:
    return next((known for known in entry_forms(game) if known.kind == kind), None) or abort(404)


@cache
def part_of(game: AnyGame, name: str) -> str:
    """The template for a part that a game may render its own way. Jinja doesn't cache a miss."""
    candidates = (f"games/{game.key}/{name}.html", f"components/{name}.html")
    present = (path for path in candidates if (ASSETS / "templates" / path).exists())
    return next(present, "components/nothing.html")
