"""Fill a database with the finished sessions of a club of twelve."""

import datetime as dt
from contextlib import closing
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from random import Random

from scorekeeper.engine.common import Finish
from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import Names
from scorekeeper.engine.sheet import Sheet
from scorekeeper.games import all_games
from scorekeeper.sessions.session import Session
from scorekeeper.sessions.start import new_session
from scorekeeper.sessions.stored import stored_session
from scorekeeper.settings import Settings
from scorekeeper.storage import groups
from scorekeeper.storage import sessions as store
from scorekeeper.storage.database import Database
from scorekeeper.storage.startup import open_database
from tests.support.random_play import next_entry, random_sheet
from tests.support.tables import NAMES

FIRST_EVENING = dt.date(2005, 1, 7)
SESSIONS_AN_EVENING = 5
BUSY_PERCENT = 4
"""The last evening's share of all sessions."""
MOST_ENTRIES = 40
VARIANTS = ("", "", "", "Thursday rules")
UNIT_VALUES = ("", "0.005", "0.1")
SHEETS_A_GAME = 25
"""Playing is the slow part, so each sheet is used again with other players in its seats."""


def fill(database: Database, sessions: int, only: str | None = None) -> None:
    """Into the first group, in one transaction.

    The club plays every game and some of its own, or `only` one game, which has a single league.
    An evening's sessions of one game are rematches. The last evening is a busy one.
    """
    random = Random(0)
    games = [all_games()[only]] if only else list(all_games().values())
    in_turn = islice(cycle(games), min(sessions, SHEETS_A_GAME * len(games)))
    sheets = [played_out(game, random) for game in in_turn]
    usual = sessions - sessions * BUSY_PERCENT // 100
    with database.writing() as db:
        group_id = groups.first(db).id
        before = None
        for number in range(sessions):
            busy = number >= usual
            sheet = random.choice(sheets[:: len(games)]) if busy else sheets[number % len(sheets)]
            names = Names(random.sample(NAMES, len(sheet.table.names)))
            date = FIRST_EVENING + dt.timedelta(weeks=min(number, usual) // SESSIONS_AN_EVENING)
            session = new_session(group_id, _with_players(sheet, names), date)
            variant = "" if only or busy else random.choice(VARIANTS)
            session = replace(session, variant=variant, unit_value=random.choice(UNIT_VALUES))
            store.insert(db, group_id, [stored_session(session)])
            if before and _evening_of(before) == _evening_of(session):
                store.get(db, before.id).rematch_id = session.id
                store.get(db, session.id).rematch_of = before.id
            before = session


def fill_folder(data_dir: Path, sessions: int, only: str | None = None) -> None:
    with closing(open_database(Settings(data_dir))) as database:
        fill(database, sessions, only)


def _evening_of(session: Session) -> tuple[dt.date, str, str]:
    return session.date, session.game.key, session.variant


def played_out(game: AnyGame, random: Random) -> Sheet:
    entries = random.randint(MOST_ENTRIES // 4, MOST_ENTRIES)
    sheet = random_sheet(game, random, entries, interruptions=0)
    while not sheet.table.finished and Finish not in sheet.offered():
        sheet = sheet.play(next_entry(sheet, random))
    return sheet if sheet.table.finished else sheet.play(Finish())


def _with_players(sheet: Sheet, names: Names) -> Sheet:
    """Its lines still speak of the old names, but lines are not stored."""
    tables = (*sheet.tables[:-1], sheet.table.but(names=names))
    return replace(sheet, setup=replace(sheet.setup, names=names), tables=tables)
