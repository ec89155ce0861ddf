"""What a group can sit down to: a game, or one of its own games."""

from collections import Counter
from typing import Any, NamedTuple

from flask import request

from scorekeeper.engine.game import AnyGame
from scorekeeper.games import all_games
from scorekeeper.sessions.variants import linked_as
from scorekeeper.storage import players, results, sessions, variants
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import SessionRow, VariantRow

_RECENT_SESSIONS = 50


class Playable(NamedTuple):
    game: AnyGame
    variant: str


def usual_first(db: Db, group_id: int) -> list[Playable]:
    """By how often each was played lately. Of the rest, the group's own games come first."""
    games = all_games()
    own = [Playable(games[v.game], v.name) for v in variants.every(db, group_id) if not v.hidden]
    played = Counter(map(tuple, sessions.games_played(db, group_id, _RECENT_SESSIONS)))
    listed = [*own, *(Playable(game, "") for game in games.values())]
    return sorted(listed, key=lambda each: -played[each.game.key, each.variant])


def names_a_variant() -> bool:
    """Whether the address does, even if the group has none such."""
    return bool(request.args.get("own") or request.args.get("variant"))


def variant_in_address(db: Db, group_id: int, game: AnyGame) -> VariantRow | None:
    """A link names it as `variant`, perhaps by a former name. A form posts to its id, `own`."""
    if not names_a_variant():
        return None
    own, name = request.args.get("own"), request.args.get("variant", "")
    known = variants.of_game(db, group_id, game.key)
    by_id = (each for each in known if str(each.id) == own)
    return next(by_id, None) or linked_as(name, known)


def usual_settings(game: AnyGame, variant: VariantRow | None) -> dict[str, Any]:
    return {**game.house().settings(), **(variant.options if variant else {})}


def players_of(db: Db, session: SessionRow | None) -> list[str]:
    """Those who would sit down again: not the hidden, nor anyone who went home."""
    if session is None:
        return []
    hidden = {player.id for player in players.every(db, session.group_id) if player.hidden}
    seats = results.seats(db, [session.id])[session.id]
    names = [name for seat, name in seats if not (seat.went_home or seat.player_id in hidden)]
    return names[: all_games()[session.game].players[-1]]
