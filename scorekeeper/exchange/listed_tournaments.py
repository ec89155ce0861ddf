"""Reading a session file's tournaments."""

import datetime as dt
from collections.abc import Mapping
from typing import Any, NamedTuple

from scorekeeper.engine.names import clean_name, folded
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange.listed import read_details, read_id, read_key
from scorekeeper.exchange.session_file import items_of
from scorekeeper.games import find_game
from scorekeeper.tournaments.entrants import MAX_ENTRANTS, check_entrant_count
from scorekeeper.tournaments.settings import NAMES
from scorekeeper.tournaments.tournament import MAX_SERIES, Rules

MAX_TOURNAMENTS = 1000
"""In one file. Each new one is added while the write lock is held."""

_MAX_TABLES = MAX_SERIES * MAX_ENTRANTS
_FIRST_SAVE = "by-hand"
_DETAILS = ("id", "title", "date", "game", "variant", "counts_as")


class ListedEntrant(NamedTuple):
    name: str
    paid: bool
    playing: bool


class ListedTable(NamedTuple):
    session: str
    series: int
    table: int


class ListedTournament(NamedTuple):
    origin: str
    columns: Mapping[str, Any]
    """Of its `TournamentRow`."""
    entrants: list[ListedEntrant]
    tables: list[ListedTable]


def read_tournaments(listed: object, today: dt.date) -> list[ListedTournament]:
    if listed is None:
        return []
    if not isinstance(listed, list) or len(listed) > MAX_TOURNAMENTS:
        reason = _("“tournaments” must be a list of at most %(limit)s.", limit=MAX_TOURNAMENTS)
        raise Refusal(reason)
    found: dict[str, ListedTournament] = {}
    for number, keys in enumerate(listed, start=1):
        try:
            each = _tournament(_given(keys), today)
            if found.setdefault(each.origin, each) is not each:
                raise Refusal(_("Another one has the same “id”."))
        except Refusal as refusal:
            item = _("Item %(number)s of “tournaments”", number=number)
            raise Refusal(_("%(name)s: %(cause)s", name=item, cause=refusal.reason)) from None
    return list(found.values())


def _given(keys: object) -> dict[str, Any]:
    """`null` counts as missing."""
    if not isinstance(keys, dict):
        raise Refusal(_("It must be a JSON object."))
    return {key: value for key, value in keys.items() if value is not None}


def _tournament(keys: Mapping[str, Any], today: dt.date) -> ListedTournament:
    details = read_details({key: keys.get(key) for key in _DETAILS})
    if not (origin := details.pop("id", None)):
        raise Refusal(_("“%(key)s” is missing.", key="id"))
    if len(listed := items_of(keys, "tables")) > _MAX_TABLES:
        raise Refusal(_("A tournament has at most %(limit)s tables.", limit=_MAX_TABLES))
    rules, tables = _rules(keys), [_table(each) for each in listed]
    series = _number("series", keys.get("series", 0), range(MAX_SERIES + 1))
    columns = {
        **{"title": "", "date": today, "variant": "", "counts_as": rules.game.key},
        **details,
        **rules.columns(),
        "series": max([series, *(table.series for table in tables)]),
        "finished": read_key("finished", keys.get("finished", False), None),
        "saves": read_key("saves", keys.get("saves", ""), _saves) or _FIRST_SAVE,
    }
    return ListedTournament(origin, columns, _entrants(items_of(keys, "entrants")), tables)


def _rules(keys: Mapping[str, Any]) -> Rules:
    game = find_game(keys.get("game"))
    options, settings = (_given(keys.get(key, {})) for key in ("options", "settings"))
    texts = {name: read_key(name, settings[name], str) for name in NAMES if name in settings}
    return Rules.checked(game, options, texts)


def _entrants(listed: list[object]) -> list[ListedEntrant]:
    check_entrant_count(len(listed))
    found: dict[str, ListedEntrant] = {}
    for keys in map(_given, listed):
        name = read_key("name", keys.get("name", ""), lambda text: clean_name(text, "name"))
        if folded(name) in found:
            raise Refusal(_("%(name)s is entered already. Each needs their own name.", name=name))
        paid = read_key("paid", keys.get("paid", False), None)
        playing = read_key("playing", keys.get("playing", True), None)
        found[folded(name)] = ListedEntrant(name, paid, playing)
    return list(found.values())


def _table(listed: object) -> ListedTable:
    keys = _given(listed)
    return ListedTable(
        read_key("session", keys.get("session"), read_id),
        _number("series", keys.get("series"), range(1, MAX_SERIES + 1)),
        _number("table", keys.get("table"), range(1, MAX_ENTRANTS + 1)),
    )


def _number(key: str, value: object, span: range) -> int:
    if type(value) is int and value in span:
        return value
    reason = _(
        "“%(option)s” takes a whole number from %(low)s to %(high)s.",
        option=key,
        low=span[0],
        high=span[-1],
    )
    raise Refusal(reason)


def _saves(text: str) -> str:
    return text.strip() if text.isascii() and text.isprintable() else ""
