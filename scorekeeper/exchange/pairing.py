"""Pairing a spreadsheet's sessions off with those that came from spreadsheets earlier."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import count

from scorekeeper.engine.names import folded
from scorekeeper.exchange.plan import Step, Verdict
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.storage.known import KnownSession
from scorekeeper.storage.tables import ImportRow

_DIGEST = 24
"""A spreadsheet's session has its digest at the start of its `origin`."""

_Keys = Callable[[Found], Iterable[Hashable]]


def pair_off(
    sessions: Sequence[Found],
    known: Mapping[str, KnownSession],
    imports: Sequence[ImportRow],
    listed: Collection[str],
) -> list[Step]:
    """`listed` has the ids in the import's session files, which hold more than a CSV file does."""
    replaced = {each for row in imports for each in row.replaced}
    declined = {mark: kept for row in imports for mark, kept in row.declined.items()}
    earlier = [
        stored
        for stored in reversed(list(known.values()))
        if stored.file_name is not None and not (stored.binned and stored.id in replaced)
    ]
    steps = list(_first_steps(sessions, known, listed))
    free = {each.id: each for each in earlier}
    for step in steps:
        for stored in step.stored:
            free.pop(stored.id, None)
    for in_the_bin in (False, True):
        for of_stored, of_found, agree in _rules(declined):
            index = defaultdict(list)
            for stored in free.values():
                for key in of_stored(stored) if stored.binned == in_the_bin else ():
                    index[key].append(stored)
            for step, found in _unpaired(steps) if index else ():
                alike = (each for key in of_found(found) for each in index.get(key, ()))
                if match := next((s for s in alike if s.id in free and agree(s, found)), None):
                    is_settled = (
                        _is_identical(match, found) or declined.get(mark(found)) == match.id
                    )
                    step.verdict = Verdict.SAME if is_settled else Verdict.REPLACES
                    step.stored.append(free.pop(match.id))
    _add_other_readings(steps, [each for each in free.values() if not each.binned], declined)
    _give_origins(steps, {*known, *listed})
    return steps


def mark(found: Found) -> str:
    """The same only for a session that is read in just this way."""
    return (
        f"{found.digest(found.date)} {found.counts_as} {folded(found.variant)} {found.lowest_wins}"
    )


def _first_steps(
    sessions: Sequence[Found], known: Mapping[str, KnownSession], listed: Collection[str]
) -> Iterator[Step]:
    """Identical sessions in one file are all kept, but another file's add nothing."""
    twins, seen = Counter[tuple[str, str]](), set(listed)
    for found in sessions:
        twins[key := (found.tab.file, origin := found.id or found.digest(found.date))] += 1
        name = found.id or f"{origin}-{twins[key]}"
        stored = [known[found.id]] if found.id in known else []
        yield Step(found, Verdict.SAME if stored or name in seen else Verdict.NEW, origin, stored)
        seen.add(name)


def _unpaired(steps: Sequence[Step]) -> Iterator[tuple[Step, Found]]:
    for step in steps:
        if step.verdict is Verdict.NEW and isinstance(step.incoming, Found):
            yield step, step.incoming


def _rules(
    declined: Mapping[str, str],
) -> Iterator[
    tuple[
        Callable[[KnownSession], Iterable[Hashable]], _Keys, Callable[[KnownSession, Found], bool]
    ]
]:
    """The surest first. Each has keys that two sessions must share, and a test that they must pass."""

    def digests(found: Found) -> list[str]:
        return [found.digest(found.date), found.digest(None)]

    def always(_stored: KnownSession, _found: Found) -> bool:
        return True

    yield lambda s: [s.origin[:_DIGEST]], digests, _is_identical
    yield lambda s: [s.id], lambda f: [declined.get(mark(f))] if declined else [], always
    yield lambda s: [s.origin[:_DIGEST]], digests, always
    yield lambda s: [(s.rounds, *sorted(s.totals.items()))], _each_stage, _on_any_date
    yield lambda s: [s.date], lambda f: [f.date], _has_the_scores
    yield _players_and_file, _players_and_files, always


def _is_identical(stored: KnownSession, found: Found) -> bool:
    """A date that was only assumed is no part of it."""
    dates = found.date, None, stored.date if not found.date else None
    game = stored.counts_as, folded(stored.variant), stored.lowest_wins, stored.binned
    return game == (found.counts_as, folded(found.variant), found.lowest_wins, False) and any(
        found.digest(date) == stored.origin[:_DIGEST] for date in dates
    )


def _totals(found: Found, rounds: int | None = None) -> dict[str, int]:
    return {folded(name): total for name, total in found.totals(rounds).items()}


def _each_stage(found: Found) -> Iterator[Hashable]:
    """Its totals after each round, the last first."""
    totals, rounds = _totals(found), found.rounds
    for line in reversed(found.lines):
        yield rounds, *sorted(totals.items())
        rounds -= line.round is not None
        totals |= {
            folded(name): totals[folded(name)] - score for name, score in line.scores.items()
        }


def _on_any_date(stored: KnownSession, found: Found) -> bool:
    swapped = found.date and (found.date.year, found.date.day, found.date.month)
    is_misread = stored.file_name == found.tab.file and stored.date.timetuple()[:3] == swapped
    return found.date_assumed or stored.date_assumed or stored.date == found.date or is_misread


def _has_the_scores(stored: KnownSession, found: Found) -> bool:
    """A heading has changed, or a player's column has come or gone."""
    ours, names = stored.totals, {folded(name) for name in found.names}
    if 2 * len(shared := ours.keys() & names) < max(len(ours), len(names)):
        return False
    theirs = _totals(found, stored.rounds)
    if len(shared) == min(len(ours), len(names)) and all(ours[n] == theirs[n] for n in shared):
        return True
    return Counter(ours.values()) == Counter(theirs.values())


def _players_and_file(stored: KnownSession) -> Iterator[Hashable]:
    players = frozenset(stored.totals)
    yield players, stored.file_name, stored.date
    if stored.file_name:
        yield players, stored.file_name, "assumed" if stored.date_assumed else "stated"


def _players_and_files(found: Found) -> Iterator[Hashable]:
    """Any name will do for a stored session that has none, but then only on its date."""
    players, name = frozenset(map(folded, found.names)), found.tab.file
    yield from ((players, each, found.date) for each in (name, ""))
    if not (found.date_assumed and found.date):
        yield players, name, "assumed"
    if not found.date:
        yield players, name, "stated"


def _add_other_readings(
    steps: Sequence[Step], free: Sequence[KnownSession], declined: Mapping[str, str]
) -> None:
    """Wrong choices may have made more sessions of a tab, or fewer, or other players or dates."""
    replaced = (step.stored[0] for step in steps if step.verdict is Verdict.REPLACES)
    tabs = {stored.tab_digest for stored in (*free, *replaced)}
    for step, found in _unpaired(steps):
        if declined and mark(found) in declined:
            step.verdict = Verdict.SAME
        elif found.tab.digest in tabs:
            step.verdict = Verdict.REPLACES
    heirs: dict[Hashable, Step] = {}
    for step in reversed(steps):
        if step.verdict is Verdict.REPLACES and isinstance(each := step.incoming, Found):
            keys = [*map(_evening, step.stored), (each.tab.digest, each.date), each.tab.digest]
            heirs |= dict.fromkeys(keys, step)
    for stored in free:
        keys = [_evening(stored), (stored.tab_digest, stored.date), stored.tab_digest]
        if heir := next((heirs[key] for key in keys if key in heirs), None):
            heir.stored.append(stored)


def _evening(stored: KnownSession) -> Hashable:
    return stored.import_id, stored.file_name, stored.date, frozenset(stored.totals)


def _give_origins(steps: Sequence[Step], taken: set[str]) -> None:
    numbers = defaultdict[str, Iterator[int]](lambda: count(1))
    for step in steps:
        if (
            step.verdict is not Verdict.SAME
            and isinstance(found := step.incoming, Found)
            and not found.id
        ):
            numbered = (f"{step.origin}-{number}" for number in numbers[step.origin])
            step.origin = next(origin for origin in numbered if origin not in taken)
