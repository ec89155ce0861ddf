"""New sessions: from the set-up form, as a rematch, or whole from a file."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scorekeeper.engine.names import Names
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.engine.sheet import Sheet
from scorekeeper.engine.text import _
from scorekeeper.sessions.conflicts import Conflict, IdempotencyKey
from scorekeeper.sessions.journal import Action, Edit, Journal
from scorekeeper.sessions.session import ONLY_TOTALS, Session, money_of
from scorekeeper.sessions.stored import stored_session
from scorekeeper.storage import access, groups, quota, sessions, variants
from scorekeeper.storage.database import Database, Db
from scorekeeper.storage.tables import SessionRow, new_id, now


def new_session(group_id: int, sheet: Sheet, date: dt.date, title: str = "") -> Session:
    """Not stored yet. Each of the sheet's entries becomes one edit."""
    session_id, revision, started_at = new_id(), sessions.next_revision(), now()
    entries = (*sheet.entries, *sheet.uncounted)
    numbered = enumerate(entries, start=revision - len(entries) + 1)
    edits = [Edit(Action.RECORD, (entry,), revision=number) for number, entry in numbered]
    return Session(
        journal=Journal.of(sheet.setup, edits),
        sheet=sheet,
        id=session_id,
        origin=session_id,
        group_id=group_id,
        revision=revision,
        sheet_revision=revision,
        counts_as=sheet.game.key,
        title=title,
        date=date,
        started_at=started_at,
        saved_at=started_at,
    )


def start(
    database: Database,
    session: Session,
    key: IdempotencyKey,
    own_game_rules: Mapping[str, Any] | None = None,
) -> str:
    """Returns the session's id, which for a resent form is that of the one it started before.

    A new own game gets the session's house rules, with `own_game_rules` on top.
    """
    quota.check_room(database, session.group_id, new_sessions=1)
    with database.writing() as db:
        groups.lock(db, session.group_id)
        if started := sessions.started_with(db, session.group_id, key.key):
            if started.start_digest != key.digest:
                raise Conflict
            return started.id
        if own_game_rules:
            options = {**session.sheet.setup.house.settings(), **own_game_rules}
            variants.ensure(db, session.group_id, session.game.key, session.variant, options)
        sessions.insert(db, session.group_id, [stored_session(session, key)])
    return session.id


def rematch(database: Database, session: Session, date: dt.date) -> str:
    """A session has one rematch, so every phone that asks for it gets the same id."""
    with database.reading() as db:
        if started := _rematch_of(db, sessions.get(db, session.id)):
            return started
    quota.check_room(database, session.group_id, new_sessions=1)
    with database.writing() as db:
        if started := _rematch_of(db, old := sessions.lock(db, session.id)):
            return started
        if not (session.finished and old.finished) or old.binned:
            raise Refusal(_("Only a finished session can have a rematch."))
        if old.tournament_id:
            raise Refusal(_("A tournament’s table has no rematch: the next series is drawn."))
        if session.sheet.setup.is_a_list:
            raise Refusal(ONLY_TOTALS)
        if old.revision != session.revision:
            raise Refusal(_("The sheet has just changed. Check it, and try again."))
        new = new_session(old.group_id, Sheet.replay(_next_setup(session)), date, old.title)
        new = replace(new, counts_as=old.counts_as, variant=old.variant, **money_of(old))
        sessions.insert(db, old.group_id, [stored_session(new)])
        access.copy_guests(db, old.id, new.id)
        old.rematch_id, sessions.get(db, new.id).rematch_of = new.id, old.id
        sessions.raise_revision(old)  # so that the other phones are offered it
    return new.id


def _rematch_of(db: Db, row: SessionRow) -> str | None:
    return (
        row.rematch_id if row.rematch_id and not sessions.get(db, row.rematch_id).binned else None
    )


def _next_setup(session: Session) -> Setup:
    """Those still at the table, under the latest house rules, with the next seat dealing first."""
    table, first = session.table, session.sheet.setup
    seats = [seat for seat in table.order if seat not in table.gone_home]
    if len(seats) not in session.game.players:
        seats = list(range(len(first.names)))
    names = Names(table.names[seat] for seat in seats)
    dealer = seats.index(table.after(first.dealer, among=seats))
    return replace(first, names=names, house=table.house, dealer=dealer)
