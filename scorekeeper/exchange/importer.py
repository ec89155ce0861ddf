"""Applying a plan, and undoing that. No new session shows until all of them are stored."""

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.engine.names import folded
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange.listed import Listed
from scorekeeper.exchange.pairing import mark
from scorekeeper.exchange.plan import Choice, Plan, Step
from scorekeeper.exchange.planning import check_player_count
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.exchange.tournament_import import lock_tables, take_tournaments
from scorekeeper.exchange.travelling import same_players, version_of
from scorekeeper.sessions.conflicts import Conflict, IdempotencyKey
from scorekeeper.sessions.descent import saves_of
from scorekeeper.sessions.journal import Action, Edit
from scorekeeper.sessions.load import load_by_id, replay_each
from scorekeeper.sessions.save import Version, save_version
from scorekeeper.sessions.session import Session
from scorekeeper.sessions.stored import stored_session
from scorekeeper.storage import (
    groups,
    imports,
    known,
    players,
    quota,
    rematches,
    sessions,
    staging,
    variants,
)
from scorekeeper.storage.database import Database, Db
from scorekeeper.storage.sessions import NewSession
from scorekeeper.storage.tables import ImportRow, new_key, now

LONG_IMPORT = 200
"""From this many sessions on, there is progress to show."""

BATCH_ROWS = 5000
"""About how many rows one transaction writes. Other saves wait for it."""

_SESSION_ROWS = 5
"""A session's own row takes about as long to write as this many others."""

_STEPS = 20


class Progress(NamedTuple):
    checked: int
    total: int


class Import:
    """Run `check` to its end, and then `save`."""

    def __init__(self, database: Database, plan: Plan) -> None:
        self._database, self._plan = database, plan
        self._staging, self._batch = staging.Staging(database), list[NewSession]()
        self._added = [step for step in plan.steps if step.adds]
        rows = sum(step.size for step in self._added)
        self.is_long = len(self._added) >= LONG_IMPORT or rows > BATCH_ROWS
        self.missed: list[str] = []
        """After `save`: the origins of those that were saved to meanwhile, and stay as they are."""
        self.different_tournaments = 0

    def check(self, *, dry_run: bool = False) -> Iterator[Progress]:
        """Replays the sessions to add. Each batch goes to the staging group, but for a dry run."""
        quota.check_import(self._database, self._plan.group_id, len(self._added))
        own_games = {(each.game, folded(each.name)) for each in self._plan.variants}
        entrants = [len(each.entrants) for each in self._plan.tournaments]
        quota.check_tournaments(self._database, self._plan.group_id, entrants)
        quota.check_own_games(self._database, self._plan.group_id, own_games)
        if not dry_run:
            staging.clear_abandoned(self._database)
        total, names, rows, began = len(self._added), set(self._plan.hidden_players), 0, now()
        with self._discarding_on_error():
            yield Progress(0, total)
            for number, step in enumerate(self._added, start=1):
                session = self._session(step, began + dt.timedelta(microseconds=number))
                names.update(session.table.names)
                check_player_count(len(names))
                if session.variant:
                    own_games.add((session.game.key, folded(session.variant)))
                    quota.check_own_games(self._database, self._plan.group_id, own_games)
                if not dry_run:
                    new = stored_session(session)
                    self._batch.append(new._replace(columns={**new.columns, **_source(step)}))
                    rows += _SESSION_ROWS + len(session.table.names) + len(new.edits)
                if rows >= BATCH_ROWS:
                    with self._database.writing() as db:
                        self._stage_batch(db)
                    rows = 0
                if number * _STEPS // total > (number - 1) * _STEPS // total:
                    yield Progress(number, total)

    def save(self, key: str | None = None) -> ImportRow:
        """What came of it, which is the same for a `key` that is sent twice."""
        key = key or new_key()
        with self._discarding_on_error():
            while (done := self._finish(key)) is None:
                staging.let_others_write(self._database)
        self._staging.discard()  # it is still there if the key had been used
        if versions := [step for step in self._plan.steps if step.replaces and step.is_a_save]:
            done = self._take(versions, done)
        quota.measure_again(self._database, self._plan.group_id)
        return done

    def _session(self, step: Step, in_file_order: dt.datetime) -> Session:
        """A copy gets the names that its players have here."""
        session = self._plan.replay(incoming := step.incoming)
        if step.is_a_save and isinstance(incoming, Listed):
            stored = load_by_id(self._database, step.stored[0].id)
            if stored.started_at == session.started_at and same_players(stored, session):
                renamed = incoming.keys | {"players": list(stored.sheet.setup.names)}
                session = self._plan.replay(incoming._replace(keys=renamed))
        times = {name: step.details.get(name, in_file_order) for name in ("started_at", "saved_at")}
        return replace(session, origin=step.origin, **times)

    def _finish(self, key: str) -> ImportRow | None:
        """`None` if it must be called again: another import has added some of the same sessions."""
        plan = self._plan
        with self._database.writing() as db:
            lock_tables(db, plan)
            groups.lock(db, plan.group_id)
            if earlier := imports.with_key(db, plan.group_id, key):
                return earlier
            self._stage_batch(db)
            if self._staging.drop_duplicates(db, plan.group_id):
                return None
            done = _record(plan, key)
            if done.replaced and imports.any_replaced(db, plan.group_id, done.replaced):
                raise Refusal(_("Another import has just replaced these sessions. Try again."))
            db.add(done)
            db.flush()
            variants.add_new(db, plan.group_id, plan.variants)
            done.added = self._staging.move_to(db, plan.group_id, done.id)
            done.unchanged = len(plan.steps) - done.added
            if done.added:
                players.ids(db, plan.group_id, plan.hidden_players, plan.hidden_players)
            imports.set_binned(db, done.replaced, binned=True)
            if pairs := _rematches(plan):
                rematches.link(db, plan.group_id, done.id, pairs)
            self.different_tournaments = take_tournaments(db, plan, done)
        return done

    def _take(self, steps: list[Step], done: ImportRow) -> ImportRow:
        """Each is a save of its own, which open phones follow."""
        taken = {}
        for step in steps:
            (planned,) = step.stored
            stored = load_by_id(self._database, planned.id)
            with self._database.reading() as db:
                latecomers = known.latecomers(db, stored.id)
            version = version_of(self._plan.replay(step.incoming), stored, latecomers)
            with suppress(Conflict, Refusal):
                if stored.sheet_revision == planned.sheet_revision:
                    key = IdempotencyKey(done.key, "")
                    revision = save_version(self._database, stored, version, key).revision
                    taken[stored.id] = revision, saves_of(stored)
        with self._database.writing() as db:
            groups.lock(db, done.group_id)
            done = db.get_one(ImportRow, done.id)
            done.taken = done.taken | taken
            done.unchanged = len(self._plan.steps) - done.added - len(done.taken)
        self.missed = [step.origin for step in steps if step.stored[0].id not in done.taken]
        return done

    def _stage_batch(self, db: Db) -> None:
        self._staging.add(db, self._batch, self._plan.hidden_players)
        self._batch = []

    @contextmanager
    def _discarding_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:  # also Ctrl+C, and a browser that has left
            self._staging.discard()
            raise


def undo(database: Database, group_id: int, import_id: int) -> int:
    """Returns how many sessions keep the file's version, since they were saved to after it."""
    with database.writing() as db:
        groups.lock(db, group_id)
        if not (done := imports.find(db, group_id, import_id)) or done.undone:
            return 0
        if done.replaced and imports.any_replaced(db, group_id, imports.session_ids(db, done.id)):
            raise Refusal(_("A later import has replaced its sessions. Undo that one first."))
        if not all(sessions.find(db, each) for each in done.replaced):
            raise Refusal(_("This import can’t be undone: what it replaced was deleted for good."))
        imports.undo(db, done)
    left = 0
    for session in replay_each(database, done.taken):
        revision, saves = done.taken[session.id]
        left += 1
        if session.sheet_revision == revision:
            with suppress(Conflict, Refusal):
                earlier = Version([Edit(Action.UNDO)], 0, saves)
                save_version(database, session, earlier, IdempotencyKey(new_key(), ""))
                left -= 1
    return left


def _source(step: Step) -> dict[str, object]:
    """A session that has travelled shows by its `id` that it came from a spreadsheet."""
    if isinstance(found := step.incoming, Found):
        name, digest = found.tab.file.name, found.tab.digest
        return {"file_name": name, "tab_digest": digest, "date_assumed": not found.date}
    made = re.fullmatch(r"[0-9a-f]{24}-\d+", found.details.get("id", ""))
    return {"file_name": "" if made else None, "tab_digest": None, "date_assumed": False}


def _record(plan: Plan, key: str) -> ImportRow:
    done = ImportRow(group_id=plan.group_id, key=key, files=plan.files)
    for step in plan.open_steps:
        if step.replaces and step.adds:
            done.replaced += [stored.id for stored in step.stored if not stored.binned]
        elif step.choice is Choice.KEEP_STORED and isinstance(found := step.incoming, Found):
            done.declined[mark(found)] = step.stored[0].id if step.stored else found.tab.digest
    return done


def _rematches(plan: Plan) -> list[tuple[str, str]]:
    """A session's own `rematch` comes first, since others that name it have been superseded."""
    listed = [step.details for step in plan.steps if "id" in step.details]
    later = [(keys["id"], keys["rematch"]) for keys in listed if "rematch" in keys]
    return later + [(keys["rematch_of"], keys["id"]) for keys in listed if "rematch_of" in keys]
