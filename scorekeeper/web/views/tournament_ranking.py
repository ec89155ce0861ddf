"""A tournament's ranking, for a wall and for every guest's phone, and its CSV files."""

from collections.abc import Iterator, Sequence
from functools import partial

from flask import Blueprint, Response, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.exchange.csv_export import Cell
from scorekeeper.storage import tournaments
from scorekeeper.storage.access import Role, tournament_version
from scorekeeper.tournaments.ranking import Ranking, ranking_of
from scorekeeper.tournaments.tournament import Tournament
from scorekeeper.web.access import find_tournament, load_tournament
from scorekeeper.web.attachments import csv_attachment, slug
from scorekeeper.web.context import database, settings
from scorekeeper.web.polls import polled
from scorekeeper.web.ranking_board import board_of

blueprint = Blueprint("ranking", __name__, url_prefix="/t/<tournament_id>")


@blueprint.get("/ranking")
def show(tournament_id: str) -> str:
    tournament = load_tournament(tournament_id, Role.WATCH)
    board = board_of(tournament_id, g.version, latest=g.role is Role.MEMBER)
    return render_template(
        "tournament/ranking.html", tournament=tournament, board=Markup(board.html), role=g.role
    )


@blueprint.get("/ranking/live")
@polled(partial(tournament_version, need=Role.WATCH))
def live(tournament_id: str) -> ResponseReturnValue:
    load_tournament(tournament_id, Role.WATCH)
    board = board_of(tournament_id, g.version)
    if request.args.get("v") in (g.version, board.version):
        return "", 204
    if request.accept_encodings["gzip"] and not settings().pocket:
        return board.gzipped, {"Content-Encoding": "gzip"}
    return board.html


@blueprint.get("/ranking.csv")
def download(tournament_id: str) -> Response:
    with database().reading() as db:
        ranking = ranking_of(db, tournament := find_tournament(db, tournament_id))
    return csv_attachment(_ranking_rows(tournament, ranking), f"{_stem(tournament)}-ranking")


@blueprint.get("/tables.csv")
def download_tables(tournament_id: str) -> Response:
    with database().reading() as db:
        tournament = find_tournament(db, tournament_id)
        seated = tournaments.seated(db, tournament_id)
    rows = [
        (
            seat.series,
            seat.table_number,
            seat.name,
            url_for("session.show", session_id=seat.session_id),
        )
        for seat in seated
    ]
    header = "series", "table", "player", "address"
    return csv_attachment([header, *rows], f"{_stem(tournament)}-tables")


def _ranking_rows(tournament: Tournament, ranking: Ranking) -> Iterator[Sequence[Cell]]:
    series = (f"series_{number}" for number in range(1, tournament.row.series + 1))
    yield "rank", "player", "points", "won", "lost", "fine", "prize", *series
    for place in ranking.places:
        games = place.games if tournament.rules.game.counts_solo_games else (None, None)
        yield (
            place.rank,
            place.name,
            place.points,
            *games,
            place.fine,
            place.prize,
            *place.by_series,
        )


def _stem(tournament: Tournament) -> str:
    row = tournament.row
    return slug(f"{slug(row.variant) or row.counts_as} {row.date} {row.title}")
