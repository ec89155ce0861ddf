"""Many tables at once, stored without going through the forms."""

import datetime as dt
from dataclasses import replace

from scorekeeper.engine.setup import Setup
from scorekeeper.engine.sheet import Sheet, read_entry
from scorekeeper.games import all_games
from scorekeeper.sessions.start import new_session
from scorekeeper.sessions.stored import stored_session
from scorekeeper.storage import sessions

DAY = dt.date(2025, 3, 6)
FINISH = {"kind": "finish"}


def store(database, sheet, date=DAY, group_id=1, **columns):
    """Returns the session's path."""
    session = replace(new_session(group_id, sheet, date), **columns)
    with database.writing() as db:
        sessions.insert(db, group_id, [stored_session(session)])
    return f"/s/{session.id}"


def sheet_of(key, names, *entries, **options):
    game = all_games()[key]
    sheet = Sheet.replay(Setup.checked(game, names, options))
    for entry in entries:
        sheet = sheet.play(read_entry(game, entry))
    return sheet


def one_round(scores, *entries, **options):
    """A plain sheet, from each name's score."""
    first = {"kind": "round", "scores": list(scores.values())}
    return sheet_of("plain", list(scores), first, *entries, **options)
