"""Presets that become one of a group's own games, and the teams that follow from them."""

from typing import Any

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import folded, spelled_as
from scorekeeper.engine.options import GamePreset
from scorekeeper.games import all_games
from scorekeeper.sessions.variants import linked_as
from scorekeeper.storage import variants
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import VariantRow
from scorekeeper.web import language
from scorekeeper.web.playable import Playable, usual_settings


def unused_presets(db: Db, group_id: int) -> list[Playable]:
    """Those that have not become one of the group's own games yet."""
    unused = []
    for game in (game for game in all_games().values() if game.game_presets):
        known = variants.of_game(db, group_id, game.key)
        unused += [Playable(game, name) for name in game.game_presets if not linked_as(name, known)]
    return unused


def preset_called(game: AnyGame, name: str) -> GamePreset | None:
    return game.game_presets.get(spelled_as(name, game.game_presets) or "")


def as_own_game(group_id: int, game: AnyGame, name: str) -> VariantRow | None:
    """What the preset of that name would become. It has no id until it is saved."""
    if not (known := spelled_as(name, game.game_presets)):
        return None
    options: dict[str, Any] = game.game_presets[known].settings(language.say)
    return VariantRow(
        group_id=group_id, game=game.key, name=known, folded=folded(known), options=options
    )


def teams_preset(game: AnyGame, variant: VariantRow | None) -> GamePreset | None:
    """The one whose teams an own game follows, if it has two and is or was called so."""
    names = (variant.name, *variant.former_names) if variant else ()
    preset = next(filter(None, (preset_called(game, name) for name in names)), None)
    has_two = usual_settings(game, variant).get("teams") == 2
    return preset if preset and preset.two_teams_of and has_two else None


def usual_teams(game: AnyGame, variant: VariantRow | None, players: int | None) -> dict[str, Any]:
    """As a house rule, if the game has it. Without `players`, as it is saved."""
    if (preset := teams_preset(game, variant)) and players:
        return {"teams": preset.teams_for(players)}
    return {name: value for name, value in usual_settings(game, variant).items() if name == "teams"}
