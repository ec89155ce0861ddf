"""The sessions that a session file lists, as an import reads them."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from scorekeeper.engine.common import Join
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import check_seat_count
from scorekeeper.engine.text import _
from scorekeeper.exchange.export import checksum
from scorekeeper.exchange.metadata import read_details
from scorekeeper.exchange.session_file import NOT_AN_OBJECT, RefusedSession

_CONTENT = ("game", "players", "dealer", "options", "entries", "uncounted", "title", "date", "note")


@dataclass(slots=True, eq=False)
class Listed:
    number: int
    keys: dict[str, Any]
    details: dict[str, Any]
    origin: str
    saves: list[str]
    """Empty if the file names none, or the session was changed by hand since."""

    def as_json(self) -> dict[str, Any]:
        return self.keys

    def items(self, key: str) -> list[Any]:
        """Empty if it is no list. That fault is left for the replay to name."""
        return listed if isinstance(listed := self.keys.get(key), list) else []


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
            _check_seats(listed := Listed(number, keys, details, origin, _saves(keys)))
        yield listed


@contextmanager
def located(number: int, keys: object) -> Iterator[None]:
    """Names the session and the entry in a refusal. Both count from 1, as a reader would."""
    try:
        yield
    except Refusal as refusal:
        labels = (
            [keys.get(key) for key in ("title", "date", "id")] if isinstance(keys, dict) else []
        )
        shown = [
            text[:40] for text in labels if isinstance(text, str) and text.isprintable() and text
        ]
        session, cause = f"{number} ({', '.join(shown)})" if shown else str(number), refusal.reason
        reason = _("Session %(session)s: %(cause)s", session=session, cause=cause)
        if isinstance(refusal, RefusedSession) and refusal.entry is not None:
            reason = _(
                "Session %(session)s, entry %(entry)s: %(cause)s",
                session=session,
                entry=refusal.entry + 1,
                cause=cause,
            )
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


def _check_seats(listed: Listed) -> None:
    """Before the replay, which is slow with thousands. An export may be older than the limit."""
    entries = (*listed.items("entries"), *listed.items("uncounted"))
    joins = sum(isinstance(entry, dict) and entry.get("kind") == Join.kind for entry in entries)
    if joins and "saved_at" not in listed.details:
        check_seat_count(len(listed.items("players")) + joins)
