"""Telling whether two sides have the same of something, without sending it."""

import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from scorekeeper.engine.names import folded
from scorekeeper.sessions.details import tidy
from scorekeeper.sessions.session import MONEY
from scorekeeper.storage import known, tournaments, variants
from scorekeeper.storage.database import Database

BUCKETS = 64

DETAILS = {
    "title": ("title",),
    "date": ("date",),
    "note": ("note",),
    "money": MONEY,
    "league": ("variant", "counts_as"),
}
"""The columns behind each of a fingerprint's digests."""


class Kind(StrEnum):
    """The first letter of a key. The rest is an `id`, or an own game's game and name."""

    SESSION = "s"
    TOURNAMENT = "t"
    OWN_GAME = "g"


class Fingerprint(NamedTuple):
    save: str = ""
    """The last one, which stands for the sheet."""
    title: str = ""
    date: str = ""
    note: str = ""
    money: str = ""
    league: str = ""
    binned: bool | None = None
    names: tuple[str, ...] = ()
    tournament: str = ""
    """A table has the same as its tournament."""
    tables: str = ""

    @classmethod
    def of_session(cls, columns: Mapping[str, Any], seated: Sequence[str]) -> "Fingerprint":
        columns = {**columns, "variant": folded(columns.get("variant", ""))}
        title, date, note, money, league = (
            _digest(*(tidy(str(columns.get(name, ""))) for name in names))
            for names in DETAILS.values()
        )
        names, binned = tuple(map(_name_digest, seated)), bool(columns.get("binned"))
        return cls(_last(columns.get("saves", "")), title, date, note, money, league, binned, names)

    @property
    def details(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*DETAILS, "binned")}


Index = dict[str, Fingerprint]


def index_of(database: Database, group_id: int) -> Index:
    index = Index()
    with database.reading() as db:
        drawn = {each.id: each for each in tournaments.newest(db, group_id)}
        tables, seated = defaultdict[str, list[str]](list), known.seated(db, group_id)
        for row in known.outlines(db, group_id):
            found = Fingerprint.of_session(row, seated[row["id"]])
            if tournament := drawn.get(row["tournament_id"]):
                found = found._replace(tournament=_digest(tournament.origin))
                tables[tournament.id] += [] if found.binned else [row["origin"]]
            index[Kind.SESSION + row["origin"]] = found
        for each in drawn.values():
            own, its_tables = _digest(each.origin), _digest(*sorted(tables[each.id]))
            found = Fingerprint(_last(each.saves), tournament=own, tables=its_tables)
            index[Kind.TOURNAMENT + each.origin] = found
        for game in variants.every(db, group_id):
            index[own_game_key(game.game, game.folded)] = Fingerprint()
    return index


def own_game_key(game: str, folded_name: str) -> str:
    return f"{Kind.OWN_GAME}{game} {folded_name}"


def bucket_of(key: str) -> int:
    return zlib.crc32(key.encode()) % BUCKETS


def bucket_digests(index: Index) -> list[str]:
    """So that of a large index only the part travels in which something has changed."""
    buckets: list[list[object]] = [[] for _number in range(BUCKETS)]
    for key in sorted(index):
        buckets[bucket_of(key)].append((key, index[key]))
    return [_digest(*bucket) for bucket in buckets]


def _digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:10] if any(values) else ""


@lru_cache(maxsize=1024)  # a group's few names are at thousands of seats
def _name_digest(name: str) -> str:
    return _digest(folded(name))


def _last(saves: str) -> str:
    return saves.rpartition(" ")[2]
