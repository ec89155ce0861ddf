from flask import Blueprint, abort, render_template, request

from scorekeeper.games import all_games
from scorekeeper.reports import statistics
from scorekeeper.storage import statistics as store
from scorekeeper.storage.statistics import Scope
from scorekeeper.web.access import current_group
from scorekeeper.web.context import database
from scorekeeper.web.games import game_or_404

blueprint = Blueprint("stats", __name__)


@blueprint.get("/stats")
def show() -> str:
    scope = _scope()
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
def player(player_id: int) -> str:
    scope = _scope(player_id)
    with database().reading() as db:
        names = store.names(db, scope.group_id)
        if player_id not in names:
            abort(404)
        career = statistics.career(db, scope)
    return render_template(
        "stats/player.html", scope=scope, games=all_games(), names=names, career=career
    )


def _scope(player_id: int | None = None) -> Scope:
    group, key = current_group(), request.args.get("game")
    return Scope(group.id, game_or_404(key).key if key else None, player_id)
