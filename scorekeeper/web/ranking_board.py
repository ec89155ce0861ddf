"""The part of a tournament's ranking that a poll replaces, rendered once for all who watch it."""

import gzip
from threading import Condition
from typing import NamedTuple

from cachetools import TTLCache, cached
from cachetools.func import ttl_cache
from flask import render_template

from scorekeeper.storage import entrants, tournaments
from scorekeeper.storage.database import Database
from scorekeeper.tournaments.ranking import ranking_of
from scorekeeper.tournaments.tournament import Tournament
from scorekeeper.web import language
from scorekeeper.web.audience import Audience
from scorekeeper.web.context import database

LARGE = 100
"""With more entrants, rendering the ranking after every save would keep the server busy."""

LAG_SECONDS = 5
"""Its page waits a little longer between polls, so another process can't make it step back."""

_versions: TTLCache[object, str | None] = TTLCache(maxsize=128, ttl=LAG_SECONDS)
_asking = Condition()


class Board(NamedTuple):
    version: str
    html: str
    gzipped: bytes


def board_of(tournament_id: str, version: str, *, latest: bool = False) -> Board:
    """A large tournament's may lag behind its tables, unless the `latest` is asked for."""
    if latest:  # for everyone, or the next poll would step back
        with _asking:
            _versions.pop(lagging_version.cache_key(database(), tournament_id), None)
    version = lagging_version(database(), tournament_id) or version
    return cached_board(Audience.of_request(), tournament_id, version)


@cached(_versions, condition=_asking)
def lagging_version(database: Database, tournament_id: str) -> str | None:
    with database.reading() as db:
        is_large = entrants.count(db, tournament_id) > LARGE
        return tournaments.with_version(db, tournament_id)[1] if is_large else None


@ttl_cache(maxsize=24, ttl=60)
def cached_board(audience: Audience, tournament_id: str, _at_least_version: str) -> Board:
    with audience.context():
        with database().reading() as db:
            row, version = tournaments.with_version(db, tournament_id)
            ranking = ranking_of(db, tournament := Tournament(row))
        numbers = {n for each in ranking.places for n in (each.points, each.total, *each.by_series)}
        html = render_template(
            "tournament/places.html",
            tournament=tournament,
            ranking=ranking,
            written={n: "–" if n is None else language.say(n) for n in numbers},
            version=version,
            poll_seconds=LAG_SECONDS + 1 if ranking.entrants > LARGE else None,
        )
    return Board(version, html, gzip.compress(html.encode(), compresslevel=5))
