"""Which entries make one round, such as a round's bids and its tricks."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from scorekeeper.engine.common import CommonEntry
from scorekeeper.engine.sheet import Sheet


def opens_round(sheet: Sheet, index: int) -> bool:
    """An entry of the game that wrote no line, such as bids, is scored by a later one."""
    return not isinstance(sheet.entries[index], CommonEntry) and not sheet.lines_of(index)


def round_around(sheet: Sheet, index: int) -> list[int]:
    """The indices of the entries that make one round with this one."""
    if index >= len(sheet.entries) or isinstance(sheet.entries[index], CommonEntry):
        return [index]
    earlier = _of_the_game(sheet, reversed(range(index)))
    later = _of_the_game(sheet, range(index + 1, len(sheet.entries)))
    found = sorted([index, *takewhile(lambda at: opens_round(sheet, at), earlier)])
    while opens_round(sheet, found[-1]) and (following := next(later, None)):
        found.append(following)
    return found


def round_number(sheet: Sheet, index: int) -> int | None:
    """The round that a counted entry is part of, if any."""
    if index >= len(sheet.entries):
        return None
    if lines := sheet.lines_of(index):
        return lines[0].number
    return sheet.tables[index].next_round if opens_round(sheet, index) else None


def _of_the_game(sheet: Sheet, indices: Iterable[int]) -> Iterator[int]:
    return (at for at in indices if not isinstance(sheet.entries[at], CommonEntry))
