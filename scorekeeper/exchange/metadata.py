"""The keys of a session that scoring ignores and an import keeps. `null` counts as missing."""

import datetime as dt
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from scorekeeper.engine.names import MAX_NAME, check_note, clean_line
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.engine.typed import read_date, read_unit_value
from scorekeeper.games import all_games, plain_sheet
from scorekeeper.sessions.session import MAX_TITLE

MAX_ID = 64

_EARLIEST = dt.datetime(1900, 1, 1, tzinfo=dt.UTC)
_LATEST = dt.datetime(2200, 12, 31, 23, 59, 59, tzinfo=dt.UTC)
"""A time from a wrong clock is moved to the nearer of these, which every time zone can show."""


def read_details(session: Mapping[str, object]) -> dict[str, Any]:
    details = {}
    for key, read in _READERS.items():
        try:
            if session.get(key) is not None:
                details[key] = read(session[key])
        except Refusal as refusal:
            reason = _("“%(key)s” can’t be used. %(cause)s", key=key, cause=refusal.reason)
            raise Refusal(reason) from None
    if details.get("counts_as", game := session.get("game")) != game and (
        game != plain_sheet().key or details.get("variant")
    ):
        raise Refusal(_("“counts_as” is only for a plain sheet without a “variant”."))
    return details


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise Refusal(_("It must be text, in quotation marks."))
    return value


def _id(value: object) -> str:
    if origin := clean_line(_text(value), MAX_ID, "id"):
        return origin
    raise Refusal(_("It is empty. Fill it in, or leave it out."))


def _moment(value: object) -> dt.datetime:
    moment = None
    with suppress(ValueError):
        moment = dt.datetime.fromisoformat(_text(value))
    if not (moment and moment.tzinfo):
        raise Refusal(_("Write a time with its zone, like 2026-12-24T20:15:00+01:00."))
    return min(max(moment, _EARLIEST), _LATEST).astimezone(dt.UTC)


def _game(value: object) -> str:
    if _text(value) not in all_games():
        raise Refusal(_("It must be one of these: %(games)s.", games=", ".join(all_games())))
    return str(value)


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise Refusal(_("It must be true or false."))
    return value


_READERS: dict[str, Callable[[object], object]] = {
    "id": _id,
    "rematch": _id,
    "rematch_of": _id,
    "counts_as": _game,
    "variant": lambda value: clean_line(_text(value), MAX_NAME, "variant"),
    "title": lambda value: clean_line(_text(value), MAX_TITLE, "title"),
    "date": lambda value: read_date(_text(value)),
    "note": lambda value: check_note(_text(value)),
    "started_at": _moment,
    "saved_at": _moment,
    "unit_value": lambda value: read_unit_value(_text(value)),
    "binned": _switch,
}
