"""The filter in an address, which the history and its CSV read alike."""

from flask import request

from scorekeeper.engine.refusal import Refusal
from scorekeeper.forms.history import FilterForm
from scorekeeper.games import all_games
from scorekeeper.storage import players
from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import Filter


def filter_form(db: Db, group_id: int) -> FilterForm:
    """It offers a hidden player only if the address asks for them."""
    offered = {
        str(player.id): player.name
        for player in players.every(db, group_id)
        if not player.hidden or str(player.id) == request.args.get("player")
    }
    return FilterForm(request.args, {key: game.name for key, game in all_games().items()}, offered)


def read_filter(form: FilterForm) -> Filter | None:
    """`None` leaves each error beside its field."""
    try:
        return Filter(**form.read())
    except Refusal:
        return None
