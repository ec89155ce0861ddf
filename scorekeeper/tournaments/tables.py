"""A tournament's tables as sessions: new ones, and ones that start again with other players."""

import datetime as dt
from dataclasses import replace

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.engine.sheet import Sheet
from scorekeeper.engine.text import _
from scorekeeper.sessions.journal import Action, Edit, Journal
from scorekeeper.sessions.load import load
from scorekeeper.sessions.session import MONEY, Session
from scorekeeper.sessions.start import new_session
from scorekeeper.storage.database import Db
from scorekeeper.storage.sessions import next_revision
from scorekeeper.storage.tables import SessionRow
from scorekeeper.tournaments.tournament import Tournament

_KEPT = ("id", "title", "note", "started_at", "series", "table_number", *MONEY)


def new_table(tournament: Tournament, setup: Setup, date: dt.date) -> Session:
    row = tournament.row
    session = new_session(row.group_id, Sheet.replay(setup), date, row.title)
    return replace(session, variant=row.variant, counts_as=row.counts_as, tournament_id=row.id)


def reseated(tournament: Tournament, row: SessionRow, setup: Setup) -> Session:
    """It keeps its address and links, so that its card and the phones that scanned it work on.

    It gets a new `origin`, or an import would take the new players for the old ones, renamed.
    """
    revision = next_revision(row.revision)
    # By this edit a phone that has the sheet open knows that its half-entered round is out of date.
    edit = Edit(Action.RESEAT, positions=tuple(range(len(setup.names))), revision=revision)
    return replace(
        new_table(tournament, setup, row.date),
        journal=Journal.of(setup, [edit]),
        revision=revision,
        sheet_revision=revision,
        **{name: getattr(row, name) for name in _KEPT},
    )


def check_not_begun(db: Db, table: SessionRow) -> None:
    if table.rounds or load(db, table).journal.items:
        reason = _(
            "Table %(number)s has begun, so its seats can no longer change.",
            number=table.table_number,
        )
        raise Refusal(reason)


def is_blank(db: Db, table: SessionRow) -> bool:
    """It has no entry, nor one that Undo or Redo could bring back."""
    return not (table.rounds or any(edit.entries for edit in load(db, table).journal.edits))
