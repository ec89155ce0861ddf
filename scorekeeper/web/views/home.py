from flask import Blueprint, abort, render_template
from flask import session as cookie

from scorekeeper.games import all_games
from scorekeeper.storage import access, results, sessions
from scorekeeper.web.access import current_group, my_groups, visitor
from scorekeeper.web.context import database

blueprint = Blueprint("home", __name__)

_LISTED = 20


@blueprint.get("/")
def show() -> str:
    groups = my_groups()
    group = current_group(groups) if groups else None
    with database().reading() as db:
        own = sessions.under_way(db, group.id, _LISTED) if group else []
        shared = [
            row
            for row in access.guest_sessions(db, visitor(), _LISTED)
            if not group or row.group_id != group.id
        ]
        seats = results.seats(db, [row.id for row in (*own, *shared)])
    if not group and not shared:
        abort(403)
    cookie.permanent = True  # each visit gives the cookie its full life again
    return render_template(
        "home.html", group=group, own=own, shared=shared, seats=seats, games=all_games()
    )
