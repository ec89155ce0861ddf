"""The games, found by their folders. Each folder's `__init__.py` gives its `GAME`."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import folded
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _


@cache
def _packages() -> Mapping[str, str]:
    """By each game's key, which is its folder's name with hyphens."""
    folders = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    return {folder.replace("_", "-"): f"{__name__}.{folder}" for folder in folders}


@cache
def _game(key: str) -> AnyGame:
    game: AnyGame = import_module(_packages()[key]).GAME
    return game


@cache
def all_games() -> Mapping[str, AnyGame]:
    return {key: _game(key) for key in _packages()}


def find_game(key: object) -> AnyGame:
    """Imports that game alone, so that the first save after a start needn't wait for all."""
    if isinstance(key, str) and key in _packages():
        return _game(key)
    raise Refusal(_("“game” must be one of these: %(games)s.", games=", ".join(_packages())))


def plain_sheet() -> AnyGame:
    return next(game for game in all_games().values() if game.takes_any_scores)


def other_games() -> dict[str, AnyGame]:
    """Those that a plain sheet can count as."""
    return {key: game for key, game in all_games().items() if not game.takes_any_scores}


def game_called(name: str) -> AnyGame | None:
    """By its key or its name."""
    games = all_games().values()
    return next((g for g in games if folded(name) in (g.key, folded(g.name.message))), None)


def package_of(game: AnyGame) -> str:
    return _packages()[game.key]
