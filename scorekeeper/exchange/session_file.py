"""Reading a session file, and scoring the sessions in it."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.engine.common import Join, Result
from scorekeeper.engine.names import check_note, clean_name
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.engine.sheet import Sheet, check_entry_count, read_entry
from scorekeeper.engine.text import Text, _
from scorekeeper.games import find_game

FORMAT = 1

NOT_AN_OBJECT = _("A session must be a JSON object.")

MAX_CONTAINERS = 2_000_000
"""JSON objects and lists. An export has at most one in 18 bytes, so 1.2 million in 20 MB."""

_BYTES_PER_CONTAINER = 10
"""Commands take files of any size, so the limit grows with a larger one."""


class NotASessionFile(Refusal):
    pass


class RefusedSession(Refusal):
    def __init__(self, reason: Text, entry: int | None) -> None:
        super().__init__(reason)
        self.entry = entry
        """The index of the first refused entry; `None` if the set-up is at fault."""


class SessionFile(NamedTuple):
    """Its parts, unchecked."""

    sessions: list[object]
    hidden_players: object
    variants: object
    tournaments: object


def read_file(content: bytes) -> SessionFile:
    """UTF-8, -16 and -32 are told apart by their first bytes."""
    if not content.strip():
        raise NotASessionFile(_("This is not a session file: it is empty."))
    _check_containers(content)
    try:
        document = json.loads(content, parse_int=_bounded_int)
    except UnicodeDecodeError:
        raise NotASessionFile(_("This is not a session file: save it as UTF-8.")) from None
    except json.JSONDecodeError as error:
        reason = _(
            "This is not a session file: the JSON breaks at line %(line)s, column %(column)s.",
            line=str(error.lineno),
            column=str(error.colno),
        )
        raise NotASessionFile(reason) from None
    except RecursionError:
        raise NotASessionFile(_("This is not a session file: it nests too deeply.")) from None
    if not isinstance(document, dict) or "format" not in document:
        raise NotASessionFile(_("This is not a session file: it names no “format”."))
    if type(document["format"]) is not int:
        raise NotASessionFile(_("“%(key)s” takes whole numbers only.", key="format"))
    if document["format"] != FORMAT:
        reason = _(
            "This file has format %(found)s, and this Scorekeeper reads format %(known)s.",
            found=document["format"],
            known=FORMAT,
        )
        raise NotASessionFile(reason)
    if not isinstance(sessions := document.get("sessions"), list):
        raise NotASessionFile(_("This is not a session file: it has no list of “sessions”."))
    return SessionFile(sessions, *map(document.get, SessionFile._fields[1:]))


def score_session(session: object) -> Sheet:
    try:
        if not isinstance(session, dict):
            raise Refusal(NOT_AN_OBJECT)
        setup, listed = _setup(session), items_of(session, "entries")
        check_entry_count(len(listed))
    except Refusal as refusal:
        raise RefusedSession(refusal.reason, None) from None
    entries, unreadable = [], None
    for keys in listed:
        try:
            entries.append(read_entry(setup.game, keys))
        except Refusal as refusal:
            unreadable = refusal
            break
    sheet = Sheet.replay(setup, entries)
    if first := sheet.refusal or unreadable:
        raise RefusedSession(first.reason, len(sheet.entries))
    return sheet


def whole_sheet(keys: Mapping[str, object]) -> Sheet:
    """With its `uncounted`. The rules never get to see those, so their text is checked here."""
    sheet, listed = score_session(keys), items_of(keys, "uncounted")
    check_entry_count(len(entries := list(sheet.entries)) + len(listed))
    for each in listed:
        try:
            if isinstance(entry := read_entry(sheet.game, each), Join):
                clean_name(entry.name, "name")
            _check_texts(entry.model_dump())
        except Refusal as refusal:
            raise RefusedSession(refusal.reason, len(entries)) from None
        entries.append(entry)
    whole = sheet.rewritten(sheet.setup, entries) if listed else sheet
    if len(whole.entries) > len(sheet.entries):  # the totals would differ from those of `score`
        reason = _("This entry fits, so it belongs in “entries”, not in “uncounted”.")
        raise RefusedSession(reason, len(sheet.entries))
    return whole


def _check_texts(value: object) -> None:
    if isinstance(value, str):
        check_note(value)
    elif isinstance(value, dict | list | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            _check_texts(item)


def _setup(keys: Mapping[str, object]) -> Setup:
    session = {key: value for key, value in keys.items() if value is not None}
    game, players = find_game(session.get("game")), items_of(session, "players")
    names = [name for name in players if isinstance(name, str)]
    options, dealer = session.get("options", {}), session.get("dealer", 0)
    if len(names) < len(players):
        raise Refusal(_("“players” must be a list of names."))
    if not isinstance(options, dict):
        raise Refusal(_("“options” must be a JSON object."))
    if type(dealer) is not int:
        raise Refusal(_("“%(key)s” takes whole numbers only.", key="dealer"))
    match session.get("entries"):
        case [{"kind": Result.kind}] if not session.get("uncounted"):
            return Setup.checked(game, names, options, dealer, totals_only=True)
    return Setup.checked(game, names, options, dealer)


def items_of(session: Mapping[str, object], key: str) -> list[object]:
    if (items := session.get(key)) is None:
        return []
    if not isinstance(items, list):
        raise Refusal(_("“%(key)s” must be a list.", key=key))
    return items


def _check_containers(content: bytes) -> None:
    """Before parsing, which takes 25 bytes of memory for each byte of a file full of `{}`."""
    limit = max(MAX_CONTAINERS, len(content) // _BYTES_PER_CONTAINER)
    if content.count(b"{") + content.count(b"[") > limit:
        reason = _(
            "This is not a session file: it has more than %(limit)s objects and lists.", limit=limit
        )
        raise NotASessionFile(reason)


def _bounded_int(digits: str) -> int:
    """Cut a number that is past every limit anyway, so that its entry is refused, not the file."""
    return int(digits[:18])
