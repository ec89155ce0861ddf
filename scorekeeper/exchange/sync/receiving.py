"""Importing the other side's file, as far as it overwrites nothing that side hasn't seen."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.engine.names import folded
from scorekeeper.exchange.files import File
from scorekeeper.exchange.importer import Import
from scorekeeper.exchange.listed import Listed, read_listed
from scorekeeper.exchange.plan import Choice, Plan, Verdict
from scorekeeper.exchange.planning import make_plan
from scorekeeper.exchange.session_file import read_file
from scorekeeper.exchange.sync.fingerprints import Fingerprint, Index, Kind, index_of
from scorekeeper.exchange.sync.pairs import Pair
from scorekeeper.sessions import details
from scorekeeper.sessions.conflicts import Conflict
from scorekeeper.sessions.descent import after_a_save
from scorekeeper.sessions.load import load_by_id
from scorekeeper.sessions.players import rename_in_session
from scorekeeper.sessions.save import descend_from
from scorekeeper.storage import imports, quota, sessions
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import ImportRow


@dataclass
class Received:
    """By their keys."""

    sessions: dict[str, Listed]
    ahead: set[str] = field(default_factory=set)
    """The stored one has something that the file's lacks."""
    waiting: set[str] = field(default_factory=set)
    """A person must choose."""
    left_out: set[str] = field(default_factory=set)
    """Empty tables that don't fit the stored draw."""


class Incoming:
    """`bases` has the sessions as both sides last knew them. `choice` decides where they clash."""

    def __init__(
        self,
        database: Database,
        group_id: int,
        file: str,
        bases: Index,
        choice: Choice | None = None,
    ) -> None:
        self._database, self._group_id, self._file = database, group_id, File("", file.encode())
        # Not from the plan, which gives a tournament's players their stored names.
        listed = read_listed(read_file(self._file.content).sessions)
        self._listed = {Kind.SESSION + each.origin: each for each in listed}
        self.plan, self.pairs = self._new_plan(), dict[str, Pair]()
        for step in filter(lambda step: step.stored, self.plan.steps):
            stored = load_by_id(database, step.stored[0].id)
            key = Kind.SESSION + stored.origin
            self.pairs[key] = Pair(
                step, stored, self._listed[key], bases.get(key, Fingerprint()), choice
            )

    def store(self) -> Received:
        """The known sessions come first, so that a tournament finds its tables settled."""
        received = Received(self._listed)
        agreed = [pair for pair in self.pairs.values() if not pair.waits]
        # The same sheet with other saves needs no edit, which Undo would have to take back.
        taken = self._take_sheets([p for p in agreed if p.takes_sheet and self._differs(p)])
        for key, pair in self.pairs.items():
            if pair.waits or not self._take_the_rest(pair, taken):
                received.waiting.add(key)
            elif pair.is_ahead:
                received.ahead.add(key)
        received.ahead |= self._add_what_is_new()
        if self.plan.tournaments:
            stored = index_of(self._database, self._group_id)
            received.left_out = self._listed.keys() - stored.keys()
        return received

    def _differs(self, pair: Pair) -> bool:
        return not pair.stored.has_the_sheet_of(self.plan.replay(pair.listed))

    def _new_plan(self) -> Plan:
        today = dt.datetime.now().astimezone().date()
        return make_plan(self._database, self._group_id, [self._file], [], today, by_id=True)

    def _take_sheets(self, pairs: Sequence[Pair]) -> dict[str, int | None]:
        """Returns each one's new revision, or `None` if it was saved to meanwhile."""
        if not pairs:
            return {}
        quota.check_can_go_on(self._database, self._group_id)
        for pair in pairs:
            if pair.stored.binned:
                details.set_binned(self._database, pair.stored.id, binned=False)
            if names := pair.names_to_give_up:
                rename_in_session(self._database, pair.stored.id, names)
        saves = [
            replace(p.step, choice=Choice.REPLACE, is_a_save=True, can_replace=True) for p in pairs
        ]
        done = self._save(Import(self._database, Plan(self._group_id, self.plan.today, [], saves)))
        revisions = {session_id: revision for session_id, (revision, _saves) in done.taken.items()}
        return {pair.stored.id: revisions.get(pair.stored.id) for pair in pairs}

    def _take_the_rest(self, pair: Pair, taken: Mapping[str, int | None]) -> bool:
        """False if the session has changed here meanwhile."""
        database, now = self._database, load_by_id(self._database, pair.stored.id)
        if now.sheet_revision != taken.get(now.id, pair.step.stored[0].sheet_revision):
            return False
        try:
            if pair.supersedes:
                own = after_a_save(now, reseats=pair.is_reseated)[-1]
                descend_from(database, now, [*pair.listed.saves, own])
            elif pair.takes_sheet and now.id not in taken:
                descend_from(database, now, pair.listed.saves)
            if new := pair.new_columns:
                details.replace(database, now.id, {n: getattr(pair.stored, n) for n in new}, new)
        except Conflict:
            return False
        seats = zip(now.table.names, pair.names, strict=False)
        if names := {old: name for old, name in seats if folded(old) != folded(name)}:
            rename_in_session(database, now.id, names)
        if pair.binned != (pair.stored.binned and now.id not in taken):
            details.set_binned(database, now.id, binned=pair.binned)
        return True

    def _add_what_is_new(self) -> set[str]:
        """Returns the new tables whose players have other names here."""
        plan = self._new_plan() if self.plan.tournaments and self.pairs else self.plan
        if not (plan.having(Verdict.NEW) or plan.tournaments or plan.variants):
            return set()
        for step in filter(lambda step: step.stored, plan.steps):
            step.details["binned"] = step.stored[0].binned  # or such a table would be given up
        list((job := Import(self._database, plan)).check())
        self._save(job)
        new = {Kind.SESSION + step.origin: step.incoming for step in plan.having(Verdict.NEW)}
        return {key for key, incoming in new.items() if incoming != self._listed[key]}

    def _save(self, job: Import) -> ImportRow:
        """It leaves no import to undo."""
        done = job.save()
        with self._database.writing() as db:
            imports.forget(db, done.id)
        return done


def bin_deleted(database: Database, group_id: int, deleted: Index) -> None:
    """Those that are still as the other side saw them when it deleted its own."""
    stored = index_of(database, group_id) if deleted else {}
    unchanged = [
        key for key in deleted if key[0] == Kind.SESSION and deleted[key] == stored.get(key)
    ]
    with database.reading() as db:
        rows = sessions.with_origins(db, group_id, [key[1:] for key in unchanged])
    for row in rows:
        details.set_binned(database, row.id, binned=True)
