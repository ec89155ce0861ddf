"""Importing the other side's file, as far as that overwrites nothing which that side hasn't seen.

The plan compares the sheets by descent. It leaves a session's details and its place in the bin
alone, so those go through the three-way merge of the details form.
"""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange.files import File
from scorekeeper.exchange.importer import Import
from scorekeeper.exchange.listed import Listed
from scorekeeper.exchange.plan import Choice, Plan, Step, Verdict
from scorekeeper.exchange.planning import make_plan
from scorekeeper.exchange.sync.fingerprints import DETAILS, Fingerprint, Index, Kind
from scorekeeper.exchange.travelling import by_descent
from scorekeeper.sessions import details
from scorekeeper.sessions.conflicts import Conflict, three_way_merge
from scorekeeper.sessions.save import descend_from
from scorekeeper.storage import imports, sessions
from scorekeeper.storage.database import Database


@dataclass
class Received:
    """Each of the file's sessions is in one of these, by its key."""

    settled: set[str] = field(default_factory=set)
    ahead: set[str] = field(default_factory=set)
    """The stored one has something that the file's lacks."""
    waiting: dict[str, Listed] = field(default_factory=dict)
    """A person must choose."""


def plan_of(database: Database, group_id: int, file: str) -> Plan:
    """A copy that was kept beside its original travels as a session of its own."""
    sent, today = File("", file.encode()), dt.datetime.now().astimezone().date()
    if not sent.is_session_file:
        raise Refusal(_("This is not a session file: it has no list of “sessions”."))
    return make_plan(database, group_id, [sent], [], today, with_copies=False)


def receive(
    database: Database, group_id: int, file: str, bases: Index, choice: Choice | None = None
) -> Received:
    """`bases` has the sessions as both sides last knew them. `choice` decides where they clash."""
    plan, received = plan_of(database, group_id, file), Received()
    merged = {
        _key(step): _merge(step, bases.get(_key(step), Fingerprint()), choice)
        for step in plan.steps
        if step.stored
    }
    taken = [s for s in plan.steps if merged.get(_key(s)) and _is_to_be_taken(s, choice)]
    if in_the_bin := [step.stored[0] for step in taken if step.stored[0].binned]:
        for stored in in_the_bin:
            details.set_binned(database, stored.id, binned=False)
        plan = plan_of(database, group_id, file)
    missed = _apply(database, plan, {*map(_key, taken)})
    for step in plan.steps:
        key, listed = _key(step), step.incoming
        assert isinstance(listed, Listed)
        if not step.stored:
            received.settled.add(key)
        elif key in missed or not (after := merged.get(key)) or not _keep(database, step, after):
            received.waiting[key] = listed
        else:
            (received.ahead if _is_ahead(step, after) else received.settled).add(key)
    return received


def bin_deleted(database: Database, group_id: int, deleted: Index) -> None:
    """Those that are still as the other side saw them when it deleted its own."""
    with database.reading() as db:
        rows = sessions.with_origins(db, group_id, [key[1:] for key in deleted])
    for row in rows:
        if Fingerprint.of_session(row.model_dump()) == deleted.get(Kind.SESSION + row.origin):
            details.set_binned(database, row.id, binned=True)


def _key(step: Step) -> str:
    assert isinstance(step.incoming, Listed)
    return Kind.SESSION + step.incoming.origin


def _versions(step: Step) -> tuple[Fingerprint, Fingerprint]:
    """The stored one and the file's."""
    return Fingerprint.of_session(step.stored[0]._asdict()), Fingerprint.of_session(step.details)


def _are_both_binned(step: Step) -> bool:
    """Then their sheets can wait until one is restored."""
    return step.stored[0].binned and bool(step.details.get("binned"))


def _merge(step: Step, base: Fingerprint, choice: Choice | None) -> dict[str, object] | None:
    """The details that the session is to have. `None` if a person must choose."""
    ours, theirs = _versions(step)
    first, second = (ours, theirs) if choice is Choice.KEEP_STORED else (theirs, ours)
    merged, clashes = three_way_merge(base.details, first.details, second.details)
    if _are_both_binned(step):
        return merged
    played_on = Verdict.OLDER if theirs.binned else Verdict.NEWER
    if step.verdict is Verdict.DIVERGED or (merged["binned"] and step.verdict is played_on):
        return merged | {"binned": first.binned} if choice else None
    return merged if choice or not clashes else None


def _is_to_be_taken(step: Step, choice: Choice | None) -> bool:
    is_chosen = step.verdict is Verdict.DIVERGED and choice is Choice.REPLACE
    return is_chosen or (step.verdict is Verdict.NEWER and not _are_both_binned(step))


def _apply(database: Database, plan: Plan, taken: set[str]) -> set[str]:
    """Returns those of `taken` that stay as they are. It leaves no import to undo."""
    for step in plan.open_steps:
        if _key(step) in taken and step.is_a_save:
            step.choice = Choice.REPLACE
    saves = {step.stored[0].id: _key(step) for step in plan.steps if step.replaces}
    if not (saves or plan.having(Verdict.NEW) or plan.tournaments or plan.variants):
        return taken
    list((job := Import(database, plan)).check())
    done = job.save()
    with database.writing() as db:
        imports.forget(db, done.id)
    return taken - {saves[session_id] for session_id in done.taken}


def _keep(database: Database, step: Step, merged: Mapping[str, object]) -> bool:
    """Stores the details, unless they have changed meanwhile."""
    (stored,), (ours, _theirs) = step.stored, _versions(step)
    changed = [
        n for part, names in DETAILS.items() if merged[part] != ours.details[part] for n in names
    ]
    try:
        if changed:
            before = {name: getattr(stored, name) for name in changed}
            details.replace(
                database, stored.id, before, {n: step.details.get(n, "") for n in changed}
            )
    except Conflict:
        return False
    if merged["binned"] != stored.binned:
        details.set_binned(database, stored.id, binned=bool(merged["binned"]))
    if _supersedes(step):
        assert isinstance(step.incoming, Listed)
        descend_from(database, stored.id, step.incoming.saves)
    return True


def _supersedes(step: Step) -> bool:
    """The stored sheet was chosen, or both sides have entered the same."""
    assert isinstance(step.incoming, Listed)
    went_two_ways = by_descent(step.stored[0].saves.split(), step.incoming.saves)
    return went_two_ways is Verdict.DIVERGED and not (step.replaces or _are_both_binned(step))


def _is_ahead(step: Step, merged: Mapping[str, object]) -> bool:
    has_more = step.verdict is Verdict.OLDER and not _are_both_binned(step)
    return has_more or _supersedes(step) or merged != _versions(step)[1].details
