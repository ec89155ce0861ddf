"""A session file's sessions beside the group's versions of them, and taking such a version."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

from scorekeeper.engine.common import Join
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.names import folded
from scorekeeper.exchange.listed import Listed
from scorekeeper.exchange.plan import Plan, Step, Verdict
from scorekeeper.sessions.descent import COPY, after_taking, saves_of
from scorekeeper.sessions.journal import Action, Edit, Journal
from scorekeeper.sessions.load import replay_each
from scorekeeper.sessions.save import Version
from scorekeeper.sessions.session import Session
from scorekeeper.storage.database import Database
from scorekeeper.storage.known import Known, KnownSession

_LONGEST_STEM = 52
"""With `-copy-` and a number, it is within the limit of an `id`."""


def compare(
    database: Database, plan: Plan, sessions: list[Listed], known: Known, *, with_copies: bool
) -> list[Step]:
    """A session is compared with the one of its `id`, and maybe with its original and copies."""
    families, family_of = defaultdict(list), _stem if with_copies else str
    for stored in known.values():
        families[family_of(stored.origin)].append(stored)
    taken, steps = {*known, *(listed.origin for listed in sessions)}, []
    for listed in sessions:
        family = families[family_of(listed.origin)]
        family.sort(key=lambda each: (each.binned, each.origin != listed.origin))
        found = (_step(database, plan, listed, stored) for stored in family)
        new = Step(listed, Verdict.NEW, listed.origin)
        steps.append(min(found, key=lambda step: [*Verdict].index(step.verdict), default=new))
    settled = (step for step in steps if step.verdict in (Verdict.SAME, Verdict.OLDER))
    claimed = {known[step.origin].id for step in settled if step.stored[0].origin == step.origin}
    for step in sorted(steps, key=lambda step: step.verdict is not Verdict.NEWER):
        if step.verdict in (Verdict.NEWER, Verdict.DIVERGED):
            if step.stored[0].id in claimed:  # only one version can take its place
                step.verdict, step.can_replace = Verdict.DIVERGED, False
            claimed.add(step.stored[0].id)
        if step.verdict is Verdict.DIVERGED and step.origin in known:
            copies = (f"{_stem(step.origin)}-copy-{number}" for number in count(1))
            step.origin = next(origin for origin in copies if origin not in taken)
            taken.add(step.origin)
    return steps


def _stem(origin: str) -> str:
    stem = COPY.sub("", origin)
    return stem if len(stem) <= _LONGEST_STEM else hashlib.sha256(stem.encode()).hexdigest()[:24]


def _step(database: Database, plan: Plan, listed: Listed, known: KnownSession) -> Step:
    verdict = by_descent(known.saves.split(), listed.saves)
    if verdict in (Verdict.SAME, Verdict.OLDER):  # the usual case needs no replay
        return Step(listed, verdict, listed.origin, [known])
    (stored,), file = replay_each(database, [known.id]), plan.replay(listed)
    verdict, order = by_descent(saves_of(stored), listed.saves), seat_order(stored, file)
    if verdict is None or (order is None and verdict is Verdict.NEWER):
        verdict = _by_entries(stored, file)
    elif verdict is Verdict.DIVERGED and stored.has_the_sheet_of(file):
        verdict = Verdict.SAME  # both entered the same, so there is nothing to choose
    if verdict in (Verdict.NEWER, Verdict.DIVERGED) and stored.why_no_table(file.journal):
        return Step(listed, Verdict.DIVERGED, listed.origin, [known], can_replace=False)
    is_a_save = order is not None and not known.binned
    can_replace = is_a_save or verdict is not Verdict.NEWER
    return Step(listed, verdict, listed.origin, [known], is_a_save, can_replace)


def by_descent(ours: list[str], theirs: list[str]) -> Verdict | None:
    """`None` if they share no save. Each can have the other's last after replacing it."""
    if not (ours and theirs) or set(ours).isdisjoint(theirs):
        return None
    if ours[-1] == theirs[-1]:
        return Verdict.SAME
    is_older, is_newer = theirs[-1] in ours, ours[-1] in theirs
    if is_older == is_newer:
        return Verdict.DIVERGED
    return Verdict.OLDER if is_older else Verdict.NEWER


def _by_entries(stored: Session, file: Session) -> Verdict:
    ours, theirs = stored.journal, file.journal
    if not (same_players(stored, file) and same_rules(ours, theirs)):
        return Verdict.DIVERGED
    shared = shared_entries(ours.entries, theirs.entries, any_name=True)
    if shared == len(theirs.items):
        return Verdict.SAME if shared == len(ours.items) else Verdict.OLDER
    return Verdict.NEWER if shared == len(ours.items) else Verdict.DIVERGED


def same_players(stored: Session, file: Session) -> bool:
    """Entries name seats, so another name on a seat is taken for a player renamed or merged.

    Not if a name has moved to another seat, or if the two have only their `id` in common.
    """
    if len(stored.sheet.setup.names) != len(file.sheet.setup.names):
        return False
    ours, theirs = (
        {folded(name): seat for seat, name in enumerate(session.table.names)}
        for session in (stored, file)
    )
    if shared := ours.keys() & theirs.keys():
        return all(ours[name] == theirs[name] for name in shared)
    return stored.started_at == file.started_at


def same_rules(ours: Journal, theirs: Journal) -> bool:
    """The game, the first dealer and the house rules."""
    one, other = ours.setup, theirs.setup
    return (one.game.key, one.dealer, one.house) == (other.game.key, other.dealer, other.house)


def seat_order(stored: Session, file: Session) -> tuple[int, ...] | None:
    """The stored seats in the file's order. `None` for another game, or other players."""
    ours, theirs = ([*map(folded, each.sheet.setup.names)] for each in (stored, file))
    if stored.game is not file.game:
        return None
    if set(ours) == set(theirs):
        return tuple(map(ours.index, theirs))
    return tuple(range(len(ours))) if same_players(stored, file) else None


def shared_entries(ours: Sequence[Entry], theirs: Sequence[Entry], *, any_name: bool) -> int:
    """How many are the same in both, from the first on. A latecomer may have been renamed."""
    for index, (one, other) in enumerate(zip(ours, theirs, strict=False)):
        if isinstance(one, Join) and isinstance(other, Join):
            names = any_name or folded(one.name) == folded(other.name)
            if not names or (one.start or 0, one.after) != (other.start or 0, other.after):
                return index
        elif one.as_json() != other.as_json():
            return index
    return min(len(ours), len(theirs))


def version_of(file: Session, stored: Session, latecomers: Mapping[str, str]) -> Version:
    """The save that makes the stored sheet the file's. `latecomers` has their names here."""
    ours, theirs, setup = saves_of(stored), file.saves.split(), file.sheet.setup
    entries = [
        entry.model_copy(update={"name": latecomers.get(folded(entry.name), entry.name)})
        if isinstance(entry, Join)
        else entry
        for entry in file.journal.entries
    ]
    # Where it was only played on, a latecomer with another name is the same, renamed there.
    old, more_saves = stored.journal.entries, len(theirs) - len(ours)
    only_added = len(entries) > len(old) and (not theirs or more_saves == len(entries) - len(old))
    shared = shared_entries(old, entries, any_name=only_added)
    first = Edit(
        Action.VERSION,
        positions=tuple(range(shared, len(old))),
        house=setup.house,
        first_dealer=setup.dealer,
        order=seat_order(stored, file) or (),
    )
    rest = (Edit(Action.EXTEND, (entry,)) for entry in entries[shared:])
    return Version([first, *rest], len(file.sheet.entries), theirs and after_taking(ours, theirs))
