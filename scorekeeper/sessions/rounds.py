"""Which entries make one round, such as a round's bids and its tricks."""

from itertools import takewhile

from scorekeeper.engine.common import CommonEntry
from scorekeeper.engine.sheet import Sheet
from scorekeeper.sessions.session import Session


def opens_round(sheet: Sheet, index: int) -> bool:
    """An entry of the game that wrote no line, such as bids, is scored by a later one."""
    return not isinstance(sheet.entries[index], CommonEntry) and not sheet.lines_of(index)


def round_around(session: Session, index: int) -> list[int]:
    """The indices of the entries that make one round with this one, counted or not."""
    items, whole = session.journal.items, session.game.whole_round
    if not whole or type(items[index].entry) not in whole.steps:
        return [index]
    found, step = [index], whole.steps.index(type(items[index].entry))
    earlier, later = reversed(range(index)), range(index + 1, len(items))
    for indices, kinds in ((earlier, whole.steps[:step][::-1]), (later, whole.steps[step + 1 :])):
        own = (at for at in indices if not isinstance(items[at].entry, CommonEntry))
        pairs = zip(kinds, own, strict=False)
        found += [at for _kind, at in takewhile(lambda p: type(items[p[1]].entry) is p[0], pairs)]
    return sorted(found)


def round_number(sheet: Sheet, index: int) -> int | None:
    """The round that a counted entry is part of, if any."""
    if index >= len(sheet.entries):
        return None
    if lines := sheet.lines_of(index):
        return lines[0].number
    return sheet.tables[index].next_round if opens_round(sheet, index) else None
