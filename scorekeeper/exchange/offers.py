"""Taking up an import's offers: adding the rest of a session, or keeping the file's as a copy."""

import datetime as dt
import json
from collections.abc import Iterable, Sequence

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import read_entry
from scorekeeper.engine.text import Text, ngettext
from scorekeeper.exchange.importer import Import
from scorekeeper.exchange.matches import Match
from scorekeeper.exchange.session_file import FORMAT, read_file
from scorekeeper.sessions.conflicts import Conflict, IdempotencyKey
from scorekeeper.sessions.load import load_by_id
from scorekeeper.sessions.save import save_entries
from scorekeeper.storage.database import Database


def offered_file(matches: Iterable[Match]) -> bytes:
    """A session file of just those with an offer, which is quick to compare again."""
    return _file_of(match.offer.content for match in matches if match.offer)


def compare(database: Database, group_id: int, content: bytes, today: dt.date) -> list[Match]:
    job = Import(database, group_id, read_file(content), today)
    list(job.dry_run())
    return job.matches


def add_the_rest(database: Database, match: Match, key: IdempotencyKey) -> bool:
    """False, with nothing saved, if the stored session has changed since it was compared."""
    assert match.offer
    session, keys = load_by_id(database, match.stored.id), json.loads(match.offer.content)
    if session.sheet_revision != match.offer.sheet_revision or session.binned:
        return False
    counted = keys.get("entries", [])
    rest = [*counted, *keys.get("uncounted", [])][len(session.journal.items) :]
    entries = [read_entry(session.game, entry) for entry in rest]
    try:
        save_entries(database, session, entries, key, counted=len(counted))
    except (Conflict, Refusal):
        return False
    return True


def keep_both(
    database: Database, group_id: int, matches: Sequence[Match], today: dt.date, key: str | None
) -> int:
    """Returns the number of copies."""
    offers = (match.offer for match in matches if match.offer)
    copies = (json.dumps(json.loads(each.content) | each.copy_keys).encode() for each in offers)
    job = Import(database, group_id, read_file(_file_of(copies)), today)
    list(job.check())
    job.save(key)
    return job.added


def continued_words(count: int) -> Text:
    return ngettext("%(num)s session continued.", "%(num)s sessions continued.", count)


def kept_words(count: int) -> Text:
    return ngettext("%(num)s session added as a copy.", "%(num)s sessions added as copies.", count)


def _file_of(sessions: Iterable[bytes]) -> bytes:
    return b'{"format": %d, "sessions": [%s]}' % (FORMAT, b",\n".join(sessions))
