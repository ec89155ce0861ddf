"""Who played a session from start to end. Where totals are penalties, only theirs compare."""

from enum import IntEnum

from scorekeeper.engine.common import Finish
from scorekeeper.engine.sheet import Sheet


class Attendance(IntEnum):
    """The best first. The values are stored."""

    WHOLE = 0
    CUT_SHORT = 1
    """There throughout, but the session was finished before its target or its last round."""
    PARTIAL = 2
    """Came late, went home, or missed much of it."""


def attendance(sheet: Sheet) -> list[Attendance]:
    """By seat."""
    present = Attendance.CUT_SHORT if _was_cut_short(sheet) else Attendance.WHOLE
    absent = _absent(sheet)
    return [Attendance.PARTIAL if seat in absent else present for seat in sheet.table.seats]


def _absent(sheet: Sheet) -> set[int]:
    """A blank in every round is part of the game: the dealer sits out, or the winner gets a dash.

    So a round is missed only if it has fewer scores than another. And since a blank now and then
    may stand for a 0, it takes half of the rounds, or the first two or the last two.
    """
    table, lines = sheet.table, [line for line in sheet.lines if line.is_round]
    scored = [{s for s, change in enumerate(line.changes) if change is not None} for line in lines]
    fullest = max(map(len, scored), default=0)
    absent = {*table.gone_home, *table.never_played}
    for seat in table.seats if lines else ():
        missed = [seat not in seats and len(seats) < fullest for seats in scored]
        came_late = seat >= len(lines[0].changes)
        if came_late or 2 * sum(missed) >= len(missed) or all(missed[:2]) or all(missed[-2:]):
            absent.add(seat)
    return absent


def _was_cut_short(sheet: Sheet) -> bool:
    table, settings = sheet.table, sheet.table.house.settings()
    has_an_end = settings.get("rounds") or settings.get(sheet.game.target_option)
    return bool(has_an_end) and table.finished and isinstance(sheet.entries[-1], Finish)
