"""A group's sessions, a page at a time: the history, and the bin."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.games import all_games
from scorekeeper.storage import evenings, results, sessions
from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import Filter
from scorekeeper.storage.tables import SeatRow, SessionRow
from scorekeeper.web.access import current_group, group_page
from scorekeeper.web.context import database
from scorekeeper.web.filters import FilterForm

blueprint = Blueprint("history", __name__, url_prefix="/history")

PAGE_SIZE = 20


@dataclass(frozen=True)
class Page:
    rows: Sequence[SessionRow]
    seats: Mapping[str, list[tuple[SeatRow, str]]]
    number: int
    last: int
    total: int


@blueprint.get("")
@group_page
def show() -> ResponseReturnValue:
    group = current_group()
    with database().reading() as db:
        form = FilterForm(request.args, db, group.id)
        page = _page(db, group.id, form.to_filter()) if form.validate() else None
        shared = evenings.of_sessions(db, group.id, page.rows) if page else []
    html = render_template(
        "history/sessions.html", form=form, page=page, evenings=shared, games=all_games()
    )
    return html, 200 if page else 422


@blueprint.get("/bin")
@group_page
def show_bin() -> str:
    group = current_group()
    with database().reading() as db:
        page = _page(db, group.id, Filter(binned=True))
    return render_template("history/bin.html", page=page, games=all_games())


def _page(db: Db, group_id: int, wanted: Filter) -> Page:
    """The nearest that exists, since a link to the last page outlives the sessions on it."""
    total = sessions.count(db, group_id, wanted)
    last = max(1, math.ceil(total / PAGE_SIZE))
    number = min(max(1, request.args.get("page", 1, type=int)), last)
    rows = sessions.newest(db, group_id, wanted, PAGE_SIZE, skip=(number - 1) * PAGE_SIZE)
    return Page(rows, results.seats(db, [row.id for row in rows]), number, last, total)
