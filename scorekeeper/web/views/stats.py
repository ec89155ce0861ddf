from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.games import all_games
from scorekeeper.reports import statistics
from scorekeeper.storage import statistics as store
from scorekeeper.storage.statistics import Scope
from scorekeeper.web.access import current_group, find_player
from scorekeeper.web.context import database
from scorekeeper.web.games import game_or_404

blueprint = Blueprint("stats", __name__)


@blueprint.get("/stats")
def show() -> str:
    scope = _scope(current_group().id)
    with database().reading() as db:
        return render_template(
            "stats/league.html",
            scope=scope,
            games=all_games(),
            names=store.names(db, scope.group_id),
            sessions=store.sessions_by_game(db, scope.group_id),
            league=statistics.league(db, scope),
        )


@blueprint.get("/stats/players/<int:player_id>")
def player(player_id: int) -> ResponseReturnValue:
    current_group()  # a guest is refused, whether or not the player exists
    if (found := find_player(player_id)) is None:  # that page says what has become of them
        return redirect(url_for("players.show", player_id=player_id), 303)
    scope = _scope(found.group_id, player_id)
    with database().reading() as db:
        names = store.names(db, scope.group_id)
        career = statistics.career(db, scope)
    return render_template(
        "stats/player.html", scope=scope, games=all_games(), names=names, career=career
    )


def _scope(group_id: int, player_id: int | None = None) -> Scope:
    key = request.args.get("game")
    return Scope(group_id, game_or_404(key).key if key else None, player_id)
