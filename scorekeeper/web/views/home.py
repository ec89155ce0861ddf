"""The home page: the games, the latest sessions, and the others that are still under way."""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, abort, render_template, request
from flask import session as cookie

from scorekeeper.games import all_games
from scorekeeper.storage import access, evenings, results, sessions, tournaments
from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import Filter
from scorekeeper.storage.tables import SessionRow
from scorekeeper.tournaments.tournament import Tournament
from scorekeeper.web.access import current_group, group_page_if_several, my_groups, visitor
from scorekeeper.web.context import database, settings, today
from scorekeeper.web.game_presets import unused_presets
from scorekeeper.web.playable import usual_first
from scorekeeper.web.views import sign_up

blueprint = Blueprint("home", __name__)

_LATEST = 3
_LISTED = 20
_TILES = 16
"""Any more are folded away, so that the latest sessions stay near the top."""
_UNDER_WAY, _FINISHED = Filter(finished=False), Filter(finished=True)


@dataclass(frozen=True)
class Older:
    """One page of the sessions under way that are not among the latest."""

    rows: Sequence[SessionRow] = ()
    total: int = 0
    page: int = 1
    last_page: int = 1


@blueprint.get("/")
@group_page_if_several
def show() -> str:
    groups = my_groups()
    group = current_group(groups) if groups else None
    with database().reading() as db:
        latest = _latest(db, group.id) if group else []
        older = _older(db, group.id, latest) if group else Older()
        tonight = evenings.with_several_tables(db, group.id, _these_days()) if group else []
        running = _running_tournaments(db, group.id) if group else []
        playable = usual_first(db, group.id) if group else []
        presets = unused_presets(db, group.id) if group else []
        shared = [
            row
            for row in access.guest_sessions(db, visitor(), _LISTED)
            if not group or row.group_id != group.id
        ]
        seats = results.seats(db, [row.id for row in (*latest, *older.rows, *shared)])
    if not group and not shared:
        return sign_up.show() if settings().open_sign_up else abort(403)
    cookie.permanent = True  # each visit gives the cookie its full life again
    return render_template(
        "home.html",
        group=group,
        latest=latest,
        older=older,
        unfolded="page" in request.args,
        evenings=tonight,
        tournaments=running,
        shared=shared,
        seats=seats,
        games=all_games(),
        tiles=playable[:_TILES],
        presets=presets,
        more_tiles=playable[_TILES:],
    )


def _these_days() -> list[dt.date]:
    """An evening may run past midnight, and the phones may be in another zone than the server."""
    return [today() + dt.timedelta(days=days) for days in (-1, 0, 1)]


def _running_tournaments(db: Db, group_id: int) -> list[Tournament]:
    """Those that were set up in the last weeks, and have not been ended."""
    newest, since = tournaments.newest(db, group_id, _LATEST), today() - dt.timedelta(weeks=4)
    return [Tournament(row) for row in newest if not row.finished and row.date >= since]


def _latest(db: Db, group_id: int) -> list[SessionRow]:
    """Finished or not. Each kind is asked for alone, since the index has them apart."""
    rows = [
        *sessions.last_saved(db, group_id, _UNDER_WAY, _LATEST),
        *sessions.last_saved(db, group_id, _FINISHED, _LATEST),
    ]
    return sorted(rows, key=lambda row: row.saved_at, reverse=True)[:_LATEST]


def _older(db: Db, group_id: int, latest: Sequence[SessionRow]) -> Older:
    shown = sum(not row.finished for row in latest)
    total = sessions.count(db, group_id, _UNDER_WAY) - shown
    last_page = max(1, math.ceil(total / _LISTED))
    page = min(max(1, request.args.get("page", 1, type=int)), last_page)
    skip = shown + (page - 1) * _LISTED
    rows = sessions.last_saved(db, group_id, _UNDER_WAY, _LISTED, skip)
    return Older(rows, total, page, last_page)
