"""What a correction would change. Rounds have the numbers that the sheet shows now."""

from collections.abc import Iterable
from itertools import product, zip_longest
from typing import NamedTuple

from scorekeeper.engine.game import AnyTable
from scorekeeper.engine.line import SheetLine
from scorekeeper.sessions.journal import Action, Item
from scorekeeper.sessions.rounds import round_number
from scorekeeper.sessions.session import Session


def changed_lines(
    before: Session, after: Session
) -> list[tuple[SheetLine | None, SheetLine | None]]:
    """Each line that the latest edit changes, as it was and as it would be."""
    change = after.journal.done[-1]
    first = 0 if change.setups else min(at for at, _item in (*change.removed, *change.added))
    old, new = _lines_by_item(before, first), _lines_by_item(after, first)
    in_place = change.action is Action.HOUSE
    for (_at, was), (_at, now) in (zip if in_place else product)(change.removed, change.added):
        if was in old and (in_place or was.entry in (now.was, now.entry)):
            old[now] = old.pop(was)
    pairs = [
        pair
        for item in {**old, **new}
        for pair in zip_longest(old.get(item, []), new.get(item, []))
    ]
    pairs.sort(key=lambda pair: (pair[1] or pair[0]).index)
    return [
        (was, now)
        for was, now in pairs
        if not (was and now and was.shown_changes == now.shown_changes)
    ]


class ShiftedDeal(NamedTuple):
    round: int | None
    """By its present number; `None` for the round that is still to be played."""
    was: str
    now: str


def shifted_deal(before: Session, after: Session) -> ShiftedDeal | None:
    """The first round, other than those edited, that the latest edit gives another dealer."""
    old, new = before.sheet, after.sheet
    places = {item: at for at, item in enumerate(after.journal.items[: len(new.entries)])}
    for at, item in enumerate(before.journal.items[: len(old.entries)]):
        if item.entry.is_round and item in places:
            was, now = old.tables[at], new.tables[places[item]]
            if was.dealer != now.dealer:
                return _shift(round_number(old, at), was, now)
    goes_on = not (old.uncounted or new.uncounted or old.table.finished or new.table.finished)
    if goes_on and old.table.dealer != new.table.dealer:
        return _shift(None, old.table, new.table)
    return None


def _shift(number: int | None, was: AnyTable, now: AnyTable) -> ShiftedDeal:
    return ShiftedDeal(number, was.names[was.dealer], now.names[now.dealer])


def first_uncounted_round(before: Session, after: Session) -> int | None:
    """The present number of the round at which the latest edit would stop the counting."""
    items = set(after.journal.items[len(after.sheet.entries) :])
    stopped: Iterable[int] = (at for at, item in enumerate(before.journal.items) if item in items)
    if after.journal.done[-1].action is Action.HOUSE:  # which keeps each entry's place
        stopped = range(len(after.sheet.entries), len(after.journal.items))
    return next(filter(None, (round_number(before.sheet, at) for at in stopped)), None)


def _lines_by_item(session: Session, first: int) -> dict[Item, list[SheetLine]]:
    sheet, found = session.sheet, dict[Item, list[SheetLine]]()
    for line in sheet.lines[sheet.lines_before(first) :]:
        found.setdefault(session.journal.items[line.index], []).append(line)
    return found
