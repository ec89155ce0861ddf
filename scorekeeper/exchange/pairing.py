"""Pairing a spreadsheet's sessions off with those that came from spreadsheets earlier."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import count, product

from scorekeeper.engine.names import folded
from scorekeeper.exchange.plan import Step, Verdict
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.storage.known import KnownSession
from scorekeeper.storage.tables import ImportRow

_Keys = Iterable[Hashable]
_Rule = tuple[
    Callable[[KnownSession], _Keys], Callable[[Found], _Keys], Callable[[KnownSession, Found], bool]
]
"""Two sessions must have one of these keys in common, and pass this test."""


def pair_off(
    sessions: Sequence[Found],
    known: Mapping[str, KnownSession],
    imports: Sequence[ImportRow],
    listed: set[str],
) -> list[Step]:
    """`listed` has the ids in the import's session files, which hold more than a CSV file does."""
    replaced, ids = {each for row in imports for each in row.replaced}, {e.id for e in sessions}
    here = {each for stored in known.values() for each in (stored.id, stored.tab_digest)}
    declined = {key: kept for row in imports for key, kept in row.declined.items() if kept in here}
    earlier = (
        s for s in reversed([*known.values()]) if s.file_name is not None and s.origin not in ids
    )
    free = {s.id: s for s in earlier if not (s.binned and s.id in replaced)}
    steps = dict(_first_steps(sessions, {*known, *listed}))
    for in_the_bin, (of_stored, of_found, agree) in product((False, True), _rules(declined)):
        index = defaultdict(list)
        for stored in (each for each in free.values() if each.binned == in_the_bin):
            for key in of_stored(stored):
                index[key].append(stored)
        for found, step in _unpaired(steps) if index else ():
            alike = (each for key in of_found(found) for each in index.get(key, ()))
            if match := next((s for s in alike if s.id in free and agree(s, found)), None):
                is_settled = _is_identical(match, found) or declined.get(mark(found)) == match.id
                step.verdict = Verdict.SAME if is_settled else Verdict.REPLACES
                step.stored.append(free.pop(match.id))
    _add_other_readings(steps, [each for each in free.values() if not each.binned], declined)
    return list(steps.values())


def mark(found: Found) -> str:
    """The same only for a session that is read in just this way."""
    return (
        f"{found.digest(found.date)} {found.counts_as} {folded(found.variant)} {found.lowest_wins}"
    )


def _first_steps(sessions: Sequence[Found], taken: set[str]) -> Iterator[tuple[Found, Step]]:
    """Identical sessions in one file are all kept, but another file's add nothing."""
    twins, kept = Counter[tuple[str, str]](), Counter[str]()
    numbers = defaultdict[str, Iterator[int]](lambda: count(1))
    for found in sessions:
        twins[key := (found.tab.file, digest := found.digest(found.date))] += 1
        is_new = found.id not in taken if found.id else twins[key] > kept[digest]
        numbered = (f"{digest}-{number}" for number in numbers[digest])
        taken.add(origin := found.id or next(each for each in numbered if each not in taken))
        kept[digest] += is_new
        yield found, Step(found, Verdict.NEW if is_new else Verdict.SAME, origin)


def _unpaired(steps: Mapping[Found, Step]) -> Iterator[tuple[Found, Step]]:
    return ((found, step) for found, step in steps.items() if step.verdict is Verdict.NEW)


def _rules(declined: Mapping[str, str]) -> Iterator[_Rule]:
    """The surest first."""
    by_digest = lambda s: [s.origin[:24]], lambda f: [f.digest(f.date), f.digest(None)]
    yield *by_digest, _is_identical
    yield lambda s: [s.id] if declined else [], lambda f: [declined.get(mark(f))], lambda *_: True
    yield *by_digest, lambda *_: True
    yield lambda s: [(s.rounds, *sorted(s.totals.items()))], _each_stage, _may_be_that_day
    yield lambda s: [s.date], lambda f: [f.date], _has_the_scores
    yield _players_and_file, _players_and_files, lambda *_: True


def _is_identical(stored: KnownSession, found: Found) -> bool:
    """A date that was only assumed is no part of it."""
    digests = map(found.digest, (found.date or stored.date, None))
    game = stored.counts_as, folded(stored.variant), stored.lowest_wins, stored.binned
    is_alike = game == (found.counts_as, folded(found.variant), found.lowest_wins, False)
    return is_alike and stored.origin[:24] in digests


def _each_stage(found: Found) -> _Keys:
    """Its totals after each round, the last first."""
    totals, rounds = found.totals(), sum(line.round is not None for line in found.lines)
    for line in reversed(found.lines):
        yield rounds, *sorted((folded(name), total) for name, total in totals.items())
        totals = {name: total - line.scores.get(name, 0) for name, total in totals.items()}
        rounds -= line.round is not None


def _may_be_that_day(stored: KnownSession, found: Found) -> bool:
    swapped = found.date and (found.date.year, found.date.day, found.date.month)
    is_misread = stored.file_name == found.tab.file and stored.date.timetuple()[:3] == swapped
    return found.date_assumed or stored.date_assumed or stored.date == found.date or is_misread


def _has_the_scores(stored: KnownSession, found: Found) -> bool:
    """A heading has changed, or a player's column has come or gone."""
    ours, names = stored.totals, set(map(folded, found.names))
    if 2 * len(shared := ours.keys() & names) < max(len(ours), len(names)):
        return False
    theirs = {folded(name): total for name, total in found.totals(stored.rounds).items()}
    is_part = len(shared) == min(len(ours), len(names)) and all(
        ours[n] == theirs[n] for n in shared
    )
    return is_part or Counter(ours.values()) == Counter(theirs.values())


def _players_and_file(stored: KnownSession) -> _Keys:
    """On its date, or with a file name on any: that of "assumed" dates, or of "stated" ones."""
    when = [stored.date, "assumed" if stored.date_assumed else "stated"][
        : 1 + bool(stored.file_name)
    ]
    return ((frozenset(stored.totals), stored.file_name, each) for each in when)


def _players_and_files(found: Found) -> _Keys:
    """Any name will do for a stored session that has none. A date that the user gave counts."""
    when = (
        [found.date] + ["assumed"] * (not found.date_assumed)
        if found.date
        else ["assumed", "stated"]
    )
    return product([frozenset(map(folded, found.names))], (found.tab.file, ""), when)


def _add_other_readings(
    steps: Mapping[Found, Step], free: list[KnownSession], declined: Mapping[str, str]
) -> None:
    """Wrong choices may have made more sessions of a tab, or fewer, or other players or dates."""
    paired = [step.stored[0] for step in steps.values() if step.verdict is Verdict.REPLACES]
    tabs, heirs = {stored.tab_digest for stored in (*free, *paired)}, dict[Hashable, Step]()
    for found, step in reversed([*steps.items()]):
        if step.verdict is Verdict.NEW and declined and mark(found) in declined:
            step.verdict = Verdict.SAME
        if step.verdict is Verdict.NEW and found.tab.digest in tabs:
            step.verdict = Verdict.REPLACES
        if step.verdict is Verdict.REPLACES:
            keys = *map(_evening, step.stored), (found.tab.digest, found.date), found.tab.digest
            heirs |= dict.fromkeys(keys, step)
    for stored in free:
        keys = _evening(stored), (stored.tab_digest, stored.date), stored.tab_digest
        if heir := next((heirs[key] for key in keys if key in heirs), None):
            heir.stored.append(stored)


def _evening(stored: KnownSession) -> Hashable:
    return stored.import_id, stored.file_name, stored.date, frozenset(stored.totals)
