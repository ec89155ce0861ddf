"""Who played a session from start to end. Where totals are penalties, only theirs compare."""

from enum import IntEnum
from itertools import pairwise
from statistics import median_low

from scorekeeper.engine.common import Back, Finish
from scorekeeper.engine.sheet import Sheet

_LONG_ABSENCE = 4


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
    """One player's absence can hide another's, so it looks again after each that it finds."""
    table, rounds = sheet.table, [line.changes for line in sheet.lines if line.is_round]
    scored = [{seat for seat, change in enumerate(each) if change is not None} for each in rounds]
    scored = [seats for seats in scored if seats]
    played = {
        s: [at for at, seats in enumerate(scored) if s in seats] for s in set().union(*scored)
    }
    came_late = table.seats[len(rounds[0]) :] if rounds else ()
    steps = zip(sheet.entries, sheet.tables, strict=False)
    took_a_break = (e.seat for e, then in steps if isinstance(e, Back) and e.missed_a_round(then))
    absent = {*table.gone_home, *table.never_played, *came_late, *took_a_break}
    while scored and not table.knocks_out:  # there, a blank only follows being knocked out
        blanks = _blanks(scored, played, absent)
        here = (seat for seat in table.seats if seat not in absent)
        if not (found := {s for s in here if _stayed_away(s, played.get(s, []), scored, blanks)}):
            break
        absent |= found
    return absent


def _blanks(scored: list[set[int]], played: dict[int, list[int]], absent: set[int]) -> list[int]:
    """How many each round has. Whoever was absent counts from their first score to their last."""
    blanks = [0] * len(scored)
    for seat, own in played.items():
        for at in range(own[0], own[-1]) if seat in absent else range(len(scored)):
            blanks[at] += seat not in scored[at]
    return blanks


def _stayed_away(seat: int, own: list[int], scored: list[set[int]], blanks: list[int]) -> bool:
    """Blanks can be part of the game: the dealer sits out, or the winner gets a dash.

    So a round is missed only if it has more blanks than the seat's own rounds usually have. And
    since a blank now and then may stand for a 0, it takes half of the rounds, or two in a row.
    """
    if not own:
        return True
    usual = median_low(blanks[at] for at in own)
    missed = [seat not in seats and n > usual for seats, n in zip(scored, blanks, strict=True)]
    if 2 * sum(missed) >= len(missed) or any(map(all, pairwise(missed))):
        return True
    # Someone who takes another's chair leaves the number of blanks as it was.
    in_one_go = own[-1] - own[0] < len(own)
    others = [len(seats) for seats in scored if seat not in seats]
    return in_one_go and len(others) >= _LONG_ABSENCE and min(others) > 1


def _was_cut_short(sheet: Sheet) -> bool:
    table, settings = sheet.table, sheet.table.house.settings()
    has_an_end = table.last_round or settings.get(sheet.game.target_option)
    return bool(has_an_end) and table.finished and isinstance(sheet.entries[-1], Finish)
