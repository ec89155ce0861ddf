"""A session file's `uncounted`: the entries that a correction left not fitting."""

from collections.abc import Iterator

from pydantic import JsonValue

from scorekeeper.engine.common import Join
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import check_note, clean_name
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import Sheet, check_entry_count, read_entry
from scorekeeper.engine.text import _
from scorekeeper.exchange.session_file import RefusedSession


def with_uncounted(sheet: Sheet, listed: object) -> Sheet:
    if listed is None or listed == []:
        return sheet
    if not isinstance(listed, list):
        raise Refusal(_("“%(key)s” must be a list.", key="uncounted"))
    check_entry_count(len(sheet.entries) + len(listed))
    entries = list(sheet.entries)
    for keys in listed:
        try:
            entries.append(_storable(sheet.game, keys))
        except Refusal as refusal:
            raise RefusedSession(refusal.reason, len(entries)) from None
    whole = Sheet.replay(sheet.setup, entries)
    if len(whole.entries) > len(sheet.entries):  # the totals would differ from those of `score`
        reason = _("This entry fits, so it belongs in “entries”, not in “uncounted”.")
        raise RefusedSession(reason, len(sheet.entries))
    return whole


def _storable(game: AnyGame, keys: object) -> Entry:
    """The rules never get to see it, so its text is checked here."""
    entry = read_entry(game, keys)
    if isinstance(entry, Join):
        clean_name(entry.name, "name")
    for text in _texts(entry.model_dump()):
        check_note(text)
    return entry


def _texts(value: JsonValue | tuple[JsonValue, ...]) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts((*value, *value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)
