"""A session file's sessions, with the keys that scoring ignores and an import keeps."""

import datetime as dt
import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from scorekeeper.engine.common import Join
from scorekeeper.engine.kitty import read_way
from scorekeeper.engine.names import MAX_NAME, check_note, clean_line
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import check_seat_count
from scorekeeper.engine.text import _
from scorekeeper.engine.typed import read_date, read_fee, read_unit_value
from scorekeeper.exchange.export import checksum
from scorekeeper.exchange.files import quoted
from scorekeeper.exchange.session_file import NOT_AN_OBJECT, RefusedSession, items_of
from scorekeeper.games import find_game, plain_sheet
from scorekeeper.sessions.session import MAX_TITLE

MAX_ID = 64

_CONTENT = ("game", "players", "dealer", "options", "entries", "uncounted", "title", "date", "note")
_EARLIEST, _LATEST = (dt.datetime(*day, tzinfo=dt.UTC) for day in ((1900, 1, 1), (2200, 12, 31)))
"""A time from a wrong clock is moved to the nearer of these, which every time zone can show."""


class Listed(NamedTuple):
    number: int
    keys: dict[str, Any]
    details: dict[str, Any]
    origin: str
    saves: list[str]
    """Empty if the file names none, or the session was changed by hand since."""


def read_listed(sessions: list[object]) -> Iterator[Listed]:
    numbers, alike = dict[str, int](), Counter[str]()
    for number, keys in enumerate(sessions, start=1):
        with located(number, keys):
            if not isinstance(keys, dict):
                raise Refusal(NOT_AN_OBJECT)
            details = read_details(keys)
            origin = details.get("id") or _origin(keys, alike)
            if (first := numbers.setdefault(origin, number)) != number:
                raise Refusal(_("Session %(number)s has the same “id”.", number=first))
            if "saved_at" not in details:  # an export may be from before the limit
                _check_seats(keys)
        yield Listed(number, keys, details, origin, _saves(keys))


@contextmanager
def located(number: int, keys: object) -> Iterator[None]:
    """Names the session and the entry in a refusal. Both count from 1, as a reader would."""
    try:
        yield
    except Refusal as refusal:
        labels = map(keys.get, ("title", "date", "id")) if isinstance(keys, dict) else ()
        shown = ", ".join(quoted(text) for text in labels if isinstance(text, str) and text)
        name = f"{number} ({shown})" if shown else str(number)
        place = _("Session %(name)s", name=name)
        if isinstance(refusal, RefusedSession) and refusal.entry is not None:
            place = _("%(session)s, entry %(number)s", session=place, number=refusal.entry + 1)
        raise Refusal(_("%(name)s: %(cause)s", name=place, cause=refusal.reason)) from None


def read_details(keys: Mapping[str, object]) -> dict[str, Any]:
    """`null` counts as missing."""
    given = {key: keys[key] for key in _READERS if keys.get(key) is not None}
    details = {key: read_key(key, value, _READERS[key]) for key, value in given.items()}
    is_plain = keys.get("game") == plain_sheet().key and not details.get("variant")
    if not is_plain and details.get("counts_as") not in (None, keys.get("game")):
        raise Refusal(_("“counts_as” is only for a plain sheet without a “variant”."))
    return details | _kitty(keys.get("kitty"))


def _kitty(keys: object) -> dict[str, str]:
    if keys is None:
        return {}
    if not isinstance(keys, dict) or not keys.keys() <= {"pays", "fee"}:
        raise Refusal(_("“kitty” must be a JSON object with “pays” and, if you like, “fee”."))
    fee = "" if keys.get("fee") is None else read_key("fee", keys["fee"], read_fee)
    return {"kitty_pays": read_key("kitty", keys.get("pays") or "", read_way), "kitty_fee": fee}


def read_key(key: str, value: object, read: Callable[[str], Any] | None) -> Any:
    """A switch, if there is nothing to `read` its text with."""
    try:
        if not (read or isinstance(value, bool)):
            raise Refusal(_("It must be true or false."))
        if read and not isinstance(value, str):
            raise Refusal(_("It must be text, in quotation marks."))
        return read(str(value)) if read else value
    except Refusal as refusal:
        reason = _("“%(key)s” can’t be used. %(cause)s", key=key, cause=refusal.reason)
        raise Refusal(reason) from None


def _origin(keys: Mapping[str, object], alike: Counter[str]) -> str:
    """The same at every import. `alike` numbers identical sessions, so that each is kept."""
    content = json.dumps([keys.get(key) for key in _CONTENT], sort_keys=True)
    alike[digest := hashlib.sha256(content.encode()).hexdigest()[:24]] += 1
    return f"{digest}-{alike[digest]}"


def _saves(keys: Mapping[str, object]) -> list[str]:
    match keys.get("saves"):
        case {"ids": str(ids), "checksum": stated} if stated == checksum(keys, ids):
            return ids.split() if ids.isascii() and ids.isprintable() else []
    return []


def _check_seats(keys: Mapping[str, object]) -> None:
    """Before the replay, which is slow with thousands."""
    entries = (*items_of(keys, "entries"), *items_of(keys, "uncounted"))
    if joins := sum(isinstance(each, dict) and each.get("kind") == Join.kind for each in entries):
        check_seat_count(len(items_of(keys, "players")) + joins)


def read_id(text: str) -> str:
    if origin := clean_line(text, MAX_ID, "id"):
        return origin
    raise Refusal(_("It is empty. Fill it in, or leave it out."))


def _moment(text: str) -> dt.datetime:
    with suppress(ValueError):
        if (moment := dt.datetime.fromisoformat(text)).tzinfo:
            return min(max(moment, _EARLIEST), _LATEST).astimezone(dt.UTC)
    raise Refusal(_("Write a time with its zone, like 2026-12-24T20:15:00+01:00."))


_READERS: dict[str, Callable[[str], object] | None] = {
    **dict.fromkeys(("id", "rematch", "rematch_of"), read_id),
    **dict.fromkeys(("started_at", "saved_at"), _moment),
    "counts_as": lambda text: find_game(text).key,
    "variant": lambda text: clean_line(text, MAX_NAME, "variant"),
    "title": lambda text: clean_line(text, MAX_TITLE, "title"),
    "date": read_date,
    "note": check_note,
    "unit_value": read_unit_value,
    "binned": None,
}
