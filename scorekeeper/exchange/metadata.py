"""The keys of a session that scoring ignores and an import keeps. `null` counts as missing."""

import datetime as dt
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from scorekeeper.engine.names import MAX_NAME, check_note, clean_line
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.engine.typed import read_date, read_unit_value
from scorekeeper.sessions.session import MAX_TITLE

MAX_ID = 64

_YEARS = range(1900, 2201)


def read_details(session: Mapping[str, object]) -> dict[str, Any]:
    details = {}
    for key, read in _READERS.items():
        try:
            if session.get(key) is not None:
                details[key] = read(session[key])
        except Refusal as refusal:
            reason = _("“%(key)s” can’t be used. %(cause)s", key=key, cause=refusal.reason)
            raise Refusal(reason) from None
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
    with suppress(OverflowError):
        if (moment := moment.astimezone(dt.UTC)).year in _YEARS:
            return moment
    first, last = str(_YEARS[0]), str(_YEARS[-1])
    raise Refusal(_("The year must be from %(first)s to %(last)s.", first=first, last=last))


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise Refusal(_("It must be true or false."))
    return value


_READERS: dict[str, Callable[[object], object]] = {
    "id": _id,
    "variant": lambda value: clean_line(_text(value), MAX_NAME, "variant"),
    "title": lambda value: clean_line(_text(value), MAX_TITLE, "title"),
    "date": lambda value: read_date(_text(value)),
    "note": lambda value: check_note(_text(value)),
    "started_at": _moment,
    "saved_at": _moment,
    "unit_value": lambda value: read_unit_value(_text(value)),
    "binned": _switch,
}
