"""A group's league, its CSV files, and each player's page."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.exchange.csv_export import Cell
from scorekeeper.games import all_games
from scorekeeper.reports import statistics
from scorekeeper.reports.league import (
    League,
    account_rows,
    accounts,
    amount,
    kitty_accounts,
    kitty_rows,
)
from scorekeeper.reports.season import Season
from scorekeeper.storage import statistics as store
from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import Filter
from scorekeeper.storage.statistics import Scope
from scorekeeper.web.access import current_group, find_player, group_page
from scorekeeper.web.attachments import csv_attachment, slug
from scorekeeper.web.context import database, today
from scorekeeper.web.filters import StatsForm

blueprint = Blueprint("stats", __name__)


@blueprint.get("/stats")
@group_page
def show() -> ResponseReturnValue:
    group = current_group()
    with database().reading() as db:
        form = StatsForm(request.args, db, group.id)
        valid = form.validate()
        scope = Scope(group.id, form.to_filter() if valid else Filter())
        page = _choices(db, form, scope) | {"sessions": store.sessions_by_game(db, scope)}
        if valid:
            page |= _figures(db, scope)
    return render_template("stats/league.html", **page), _status(form)


@blueprint.get("/stats/<any(league, money, kitty, season):table>.csv")
@group_page
def download(table: str) -> ResponseReturnValue:
    group = current_group()
    rows: Iterable[Sequence[Cell]]
    with database().reading() as db:
        form = StatsForm(request.args, db, group.id)
        if not form.validate():  # the page says what is wrong with it
            return redirect(url_for(".show", **form.arguments()), 303)
        wanted = form.to_filter()
        scope = Scope(group.id, wanted)
        if table == "money":
            rows = account_rows(db, scope)
        elif table == "kitty":
            rows = kitty_rows(db, scope)
        elif table == "season":
            rows = Season.of(db, scope, League.of(db, scope), every_day=True).rows()
        else:
            rows = League.of(db, scope).rows(form.sort.data)
    about = wanted.variant or wanted.game or group.name, wanted.since, wanted.until
    stem = slug(" ".join(str(part) for part in about if part))
    return csv_attachment(rows, "-".join(filter(None, ("scorekeeper", stem, table))))


@blueprint.get("/stats/players/<int:player_id>")
def player(player_id: int) -> ResponseReturnValue:
    current_group()  # a guest is refused, whether or not the player exists
    if (found := find_player(player_id)) is None:  # that page says what has become of them
        return redirect(url_for("players.show", player_id=player_id), 303)
    with database().reading() as db:
        form = StatsForm(request.args, db, found.group_id)
        valid = form.validate()
        scope = Scope(found.group_id, form.to_filter() if valid else Filter(), player_id)
        page = _choices(db, form, scope) | {"names": store.names(db, scope.group_id)}
        if valid:
            page["career"] = statistics.career(db, scope)
            page["account"] = store.money(db, scope).get(player_id)
    return render_template("stats/player.html", **page), _status(form)


def _figures(db: Db, scope: Scope) -> dict[str, object]:
    game, direction = scope.wanted.game, store.direction(db, scope)
    records, money, rates = store.sums(db, scope, direction)
    league = League(store.names(db, scope.group_id), records, direction)
    return {
        "league": league,
        "season": Season.of(db, scope, league),
        "accounts": accounts(money),
        "kitty": kitty_accounts(money),
        "rates": statistics.rates_by_feat(game, rates) if game else {},
    }


def _status(form: StatsForm) -> int:
    if form.game.errors:
        return 404
    return 422 if form.errors else 200


def _choices(db: Db, form: StatsForm, scope: Scope) -> dict[str, object]:
    """What both pages need to name their game and dates, and to offer others."""

    @cache  # a league links to each player from a dozen tables
    def player_url(player_id: int) -> str:
        arguments: dict[str, Any] = form.link(sort=None)
        return url_for(".player", player_id=player_id, **arguments)

    return {
        "form": form,
        "scope": scope,
        "games": all_games(),
        "years": store.years(db, scope),
        "this_year": today().year,
        "amount": amount,
        "player_url": player_url,
    }
