"""Pairing a spreadsheet's sessions off with those that came from spreadsheets earlier."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, product
from typing import NamedTuple

from scorekeeper.engine.names import folded
from scorekeeper.exchange.plan import Step, Verdict
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.storage.known import Known, KnownSession
from scorekeeper.storage.tables import ImportRow

_Keys = Iterable[Hashable]


class _Rule(NamedTuple):
    """Two sessions are a pair if they have one of these keys in common, and agree."""

    of_stored: Callable[[KnownSession], _Keys]
    of_found: Callable[[Found], _Keys]
    agree: Callable[[KnownSession, Found], bool] = lambda _stored, _found: True


def pair_off(
    sessions: Sequence[Found], known: Known, imports: Sequence[ImportRow], listed: set[str]
) -> list[Step]:
    """`listed` has the ids in the import's session files, which hold more than a CSV file does."""
    replaced = {each for row in imports for each in row.replaced}
    here = {each for stored in known.values() for each in (stored.id, stored.tab_digest)}
    declined = {key: kept for row in imports for key, kept in row.declined.items() if kept in here}
    earlier = [stored for stored in known.values() if stored.file_name is not None]
    free = {s.id: s for s in reversed(earlier) if not (s.binned and s.id in replaced)}
    taken = {*known, *listed}
    steps = dict(_first_steps(sessions, taken, taken - {stored.origin for stored in earlier}))
    for in_the_bin, rule in product((False, True), _rules(declined)):
        index = defaultdict(list)
        for stored in (each for each in free.values() if each.binned == in_the_bin):
            for key in rule.of_stored(stored):
                index[key].append(stored)
        for found, step in steps.items() if index else ():
            keys = rule.of_found(found) if step.verdict is Verdict.NEW else ()
            alike = (each for key in keys for each in index.get(key, ()))
            if match := next((s for s in alike if s.id in free and rule.agree(s, found)), None):
                is_settled = _is_identical(match, found) or declined.get(mark(found)) == match.id
                step.verdict = Verdict.SAME if is_settled else Verdict.REPLACES
                step.stored.append(free.pop(match.id))
    _add_other_readings(steps, [each for each in free.values() if not each.binned], declined)
    return list(steps.values())


def mark(found: Found) -> str:
    """The same only for a session that is read in just this way."""
    return f"{found.digest(found.date)} {found.counts_as} {found.variant} {found.lowest_wins}"


def _first_steps(
    sessions: Sequence[Found], taken: set[str], skipped: set[str]
) -> Iterator[tuple[Found, Step]]:
    """Twins in one file are all kept. What another file has too, or has more of, adds nothing."""
    fullest = {found.id: found for found in sorted(sessions, key=lambda each: len(each.lines))}
    several = sessions if len({found.tab.file for found in sessions}) > 1 else ()
    grown = {(f.date, stage): f.tab.file for f in several for stage in [*_stages(f)][1:]}
    twins, kept = Counter[object](), Counter[str]()
    numbers = defaultdict[str, Iterator[int]](lambda: count(1))
    for found in sessions:
        twins[key := (file := found.tab.file, digest := found.digest(found.date))] += 1
        has_more = grown and grown.get((found.date, next(_stages(found), None)), file) != file
        is_new = twins[key] > kept[digest] and not has_more
        if found.id:
            is_new = fullest[found.id] is found and found.id not in skipped
        origins = chain([found.id], (f"{digest}-{number}" for number in numbers[digest]))
        origin = next(each for each in origins if each and each not in taken) if is_new else ""
        taken.add(origin)
        kept[digest] += is_new
        yield found, Step(found, Verdict.NEW if is_new else Verdict.SAME, origin)


def _rules(declined: Mapping[str, str]) -> tuple[_Rule, ...]:
    """The surest first."""
    same_id = _Rule(lambda s: [s.origin, s.origin[:24]], lambda f: [f.id, *_digests(f, f.date)])
    identical = same_id._replace(agree=_is_identical)
    settled = _Rule(lambda s: [s.id] if declined else [], lambda f: [declined.get(mark(f))])
    grown = _Rule(lambda s: [(s.rounds, *sorted(s.totals.items()))], _stages, _may_be_that_day)
    renamed = _Rule(
        lambda s: [(s.date, frozenset(Counter(s.totals.values()).items()))],
        lambda f: [(f.date, frozenset(Counter(f.totals().values()).items()))],
        lambda s, f: 2 * len(s.totals.keys() & _players(f)) >= len(f.names),
    )
    edited = _Rule(_players_and_file, lambda f: product([_players(f)], _date_and_files(f)))
    other_seats = _Rule(lambda s: [(s.date, s.file_name)], _date_and_files, _is_part)
    return identical, settled, same_id, grown, renamed, edited, other_seats


def _is_identical(stored: KnownSession, found: Found) -> bool:
    """A date that was only assumed is no part of it. Our results.csv has only the totals."""
    if stored.origin == found.id:
        return stored.totals == found.folded_totals()
    game = stored.counts_as, folded(stored.variant), stored.lowest_wins, stored.binned
    is_alike = game == (found.counts_as, folded(found.variant), found.lowest_wins, False)
    return is_alike and stored.origin[:24] in _digests(found, found.date or stored.date)


def _digests(found: Found, date: dt.date | None) -> Iterator[str]:
    return map(found.digest, (date, None))


def _players(found: Found) -> frozenset[str]:
    return frozenset(map(folded, found.names))


def _stages(found: Found) -> Iterator[Hashable]:
    """Its totals after each round, the last first."""
    totals, rounds = found.totals(), sum(line.round is not None for line in found.lines)
    for line in reversed(found.lines):
        yield rounds, *sorted((folded(name), total) for name, total in totals.items())
        totals = {name: total - line.scores.get(name, 0) for name, total in totals.items()}
        rounds -= line.round is not None


def _may_be_that_day(stored: KnownSession, found: Found) -> bool:
    """That another file and day only start with the same round may well be chance."""
    is_that_file = stored.file_name == found.tab.file.name
    if stored.rounds == 1 < len(found.lines) and not is_that_file:
        return stored.date == found.date
    swapped = found.date and (found.date.year, found.date.day, found.date.month)
    is_misread = is_that_file and stored.date.timetuple()[:3] == swapped
    return found.is_undated or stored.date_assumed or stored.date == found.date or is_misread


def _players_and_file(stored: KnownSession) -> _Keys:
    """With a file name, a date that was assumed on either side doesn't matter."""
    others = [None, "assumed" if stored.date_assumed else None] if stored.file_name else []
    return product([frozenset(stored.totals)], product({stored.date, *others}, [stored.file_name]))


def _date_and_files(found: Found) -> _Keys:
    """Any name will do for a stored session that has none."""
    return product((found.date, "assumed"), (found.tab.file.name, ""))


def _is_part(stored: KnownSession, found: Found) -> bool:
    """Players have come or gone, and the others have the same scores."""
    ours, theirs = stored.totals.keys(), _players(found)
    totals = found.folded_totals(stored.rounds).items() if ours < theirs or theirs < ours else ()
    return bool(totals) and all(stored.totals.get(name, total) == total for name, total in totals)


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
            shorter = (_evening(each) for each in step.stored if each.rounds < len(found.lines))
            keys = *shorter, (found.tab.digest, found.date), found.tab.digest
            heirs |= dict.fromkeys(keys, step)
    for stored in free:
        keys = _evening(stored), (stored.tab_digest, stored.date), stored.tab_digest
        if heir := next((heirs[key] for key in keys if key in heirs), None):
            heir.stored.append(stored)


def _evening(stored: KnownSession) -> Hashable:
    return stored.import_id, stored.file_name, stored.date, frozenset(stored.totals)
