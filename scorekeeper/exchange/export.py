"""Writing a session file."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from scorekeeper.exchange.session_file import FORMAT
from scorekeeper.exchange.tournament_export import tournaments_as_json
from scorekeeper.exchange.variants import variant_as_json
from scorekeeper.sessions.descent import saves_of
from scorekeeper.sessions.load import replay_each
from scorekeeper.sessions.session import Session
from scorekeeper.storage import players, sessions, variants
from scorekeeper.storage.database import Database
from scorekeeper.storage.sessions import Filter


class GroupExport:
    """A group's sessions, those in the bin too, oldest first. One at a time is in memory."""

    def __init__(self, database: Database, group_id: int, wanted: Filter | None = None) -> None:
        wanted = replace(wanted or Filter(), binned=None)
        self._database = database
        with database.reading() as db:
            self.session_ids = sessions.ids_by_date(db, group_id, wanted)
            exported = None if wanted == Filter(binned=None) else set(self.session_ids)
            self._lists: dict[str, Sequence[object]] = {
                "hidden_players": sorted(p.name for p in players.every(db, group_id) if p.hidden),
                "variants": [variant_as_json(row) for row in variants.every(db, group_id)],
                "tournaments": list(tournaments_as_json(db, group_id, exported)),
            }

    def content(self) -> Iterator[bytes]:
        replayed = replay_each(self._database, self.session_ids)
        return session_file(self._database, replayed, **self._lists)


def session_file(
    database: Database, replayed: Iterable[Session], **lists: Sequence[object]
) -> Iterator[bytes]:
    """One session a line, so that a file of any size can be streamed."""
    yield f'{{"format": {FORMAT}, '.encode()
    for key, listed in lists.items():
        if listed:
            yield f'"{key}": {json.dumps(listed, ensure_ascii=False)}, '.encode()
    yield b'"sessions": ['
    for count, session in enumerate(replayed):
        keys, separator = as_json(session), ",\n" if count else "\n"
        for key, other in (("rematch_of", session.rematch_of), ("rematch", session.rematch_id)):
            if other:
                with database.reading() as db:
                    if row := sessions.find(db, other):
                        keys[key] = row.origin
        yield (separator + json.dumps(keys, ensure_ascii=False)).encode()
    yield b"\n]}\n"


def as_json(session: Session) -> dict[str, object]:
    sheet = session.sheet
    keys: dict[str, object] = {
        "id": session.origin,
        "title": session.title,
        "date": session.date.isoformat(),
        "note": session.note,
        "started_at": session.started_at.isoformat(),
        "saved_at": session.saved_at.isoformat(),
        "game": session.game.key,
        "players": list(sheet.setup.names),
        "dealer": sheet.setup.dealer,
        "options": sheet.setup.house.settings(),
        "entries": [entry.as_json() for entry in sheet.entries],
    }
    if session.counts_as != session.game.key:
        keys["counts_as"] = session.counts_as
    if session.variant:
        keys["variant"] = session.variant
    if sheet.uncounted:
        keys["uncounted"] = [entry.as_json() for entry in sheet.uncounted]
    if session.unit_value:
        keys["unit_value"] = session.unit_value
    if session.kitty:
        keys["kitty"] = {key: text for key, text in session.kitty._asdict().items() if text}
    if session.binned:
        keys["binned"] = True
    ids = " ".join(saves_of(session))
    return keys | {"saves": {"ids": ids, "checksum": checksum(keys, ids)}}


def checksum(keys: Mapping[str, object], ids: str) -> str:
    """It no longer fits once the sheet is changed by hand, which no save stands for."""
    sheet = [keys.get(k) for k in ("game", "players", "dealer", "options", "entries", "uncounted")]
    return hashlib.sha256(json.dumps([ids, sheet], sort_keys=True).encode()).hexdigest()[:16]
