"""Importing the other side's file, as far as it overwrites nothing that side hasn't seen."""

import datetime as dt
from collections.abc import Collection
from dataclasses import dataclass, field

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
from scorekeeper.sessions.players import rename_in_session
from scorekeeper.sessions.save import descend_from
from scorekeeper.storage import imports, results, sessions
from scorekeeper.storage.database import Database


@dataclass
class Received:
    """Each of the file's sessions is in one of these, by its key."""

    settled: set[str] = field(default_factory=set)
    ahead: set[str] = field(default_factory=set)
    """The stored sheet is the newer one."""
    waiting: dict[str, Listed] = field(default_factory=dict)
    """A person must choose."""


def plan_of(database: Database, group_id: int, file: str) -> Plan:
    """A copy that was kept beside its original travels as a session of its own."""
    files, today = [File("", file.encode())], dt.datetime.now().astimezone().date()
    return make_plan(database, group_id, files, [], today, with_copies=False)


def receive(
    database: Database, group_id: int, file: str, bases: Index, choice: Choice | None = None
) -> Received:
    """`bases` has the sessions as both sides last knew them. `choice` decides where they clash."""
    # Not from the plan, which has given a tournament's players their stored names.
    listed = {
        Kind.SESSION + each.origin: each for each in read_listed(read_file(file.encode()).sessions)
    }
    plan = plan_of(database, group_id, file)
    pairs = _pairs(database, plan, listed, bases, choice)
    agreed = {key: pair for key, pair in pairs.items() if not pair.waits}
    if sum(_prepare(database, pair) for pair in agreed.values()):
        plan = plan_of(database, group_id, file)
    missed = _import(database, plan, {key for key, pair in agreed.items() if pair.takes_sheet})
    received = Received(settled=listed.keys() - pairs.keys())
    for key, pair in pairs.items():
        if pair.waits or key in missed or not _finish(database, pair):
            received.waiting[key] = pair.listed
        else:
            (received.ahead if pair.is_ahead else received.settled).add(key)
    return received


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


def _pairs(
    database: Database, plan: Plan, listed: dict[str, Listed], bases: Index, choice: Choice | None
) -> dict[str, Pair]:
    known = [step for step in plan.steps if step.stored]
    with database.reading() as db:
        seats = results.seats(db, [step.stored[0].id for step in known])
    pairs = {}
    for step in known:
        key = Kind.SESSION + step.stored[0].origin
        names = [name for _seat, name in seats[step.stored[0].id]]
        pairs[key] = Pair(step, listed[key], names, bases.get(key, Fingerprint()), choice)
    return pairs


def _prepare(database: Database, pair: Pair) -> bool:
    """What the plan must find done. Returns whether there was any."""
    if is_restored := pair.takes_sheet and pair.stored.binned:
        details.set_binned(database, pair.stored.id, binned=False)
    if names := pair.new_names:
        rename_in_session(database, pair.stored.id, names)
    return bool(is_restored or names)


def _import(database: Database, plan: Plan, to_take: Collection[str]) -> set[str]:
    """Returns those whose sheet could not be taken. It leaves no import to undo."""
    steps = {Kind.SESSION + step.stored[0].origin: step for step in plan.open_steps}
    wanted = {key: step for key, step in steps.items() if key in to_take}
    for step in wanted.values():
        step.choice = Choice.REPLACE if step.is_a_save else None
    taken: Collection[str] = ()
    if wanted or plan.having(Verdict.NEW) or plan.tournaments or plan.variants:
        list((job := Import(database, plan)).check())
        taken = (done := job.save()).taken
        with database.writing() as db:
            imports.forget(db, done.id)
    return {key for key, step in wanted.items() if step.stored[0].id not in taken}


def _finish(database: Database, pair: Pair) -> bool:
    """False if the details have changed here meanwhile."""
    stored = pair.stored
    if new := pair.new_details:
        try:
            details.replace(database, stored.id, {name: getattr(stored, name) for name in new}, new)
        except Conflict:
            return False
    if pair.binned != (stored.binned and not pair.takes_sheet):
        details.set_binned(database, stored.id, binned=pair.binned)
    if pair.supersedes:
        descend_from(database, stored.id, pair.listed.saves)
    return True
