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
def all_games() -> Mapping[str, AnyGame]:
    folders = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    games = [import_module(f"{__name__}.{folder}").GAME for folder in folders]
    return {game.key: game for game in games}


def find_game(key: object) -> AnyGame:
    if isinstance(key, str) and key in all_games():
        return all_games()[key]
    raise Refusal(_("“game” must be one of these: %(games)s.", games=", ".join(all_games())))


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
    return f"{__name__}.{game.key.replace('-', '_')}"
