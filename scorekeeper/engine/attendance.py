"""Who played a session from start to end. Where totals are penalties, only theirs compare."""

from scorekeeper.engine.common import Finish
from scorekeeper.engine.sheet import Sheet


def played_in_part(sheet: Sheet) -> set[int]:
    """Those who came late, went home, or sat out more than another. Everyone, if it was cut short.

    Sitting out in turn, as the game has it, is no absence.
    """
    table = sheet.table
    if _was_cut_short(sheet):
        return set(table.seats)
    rounds = [line.changes for line in sheet.lines if line.is_round]
    came_late = table.seats[len(rounds[0]) :] if rounds else ()
    absent = {*came_late, *table.gone_home}
    if table.most_active:
        return absent
    played = [
        sum(seat < len(changes) and changes[seat] is not None for changes in rounds)
        for seat in table.seats
    ]
    return absent | {seat for seat in table.seats if played[seat] < max(played)}


def _was_cut_short(sheet: Sheet) -> bool:
    """Finished before the target or the last round that its house rules name."""
    table, settings = sheet.table, sheet.table.house.settings()
    has_an_end = settings.get("rounds") or settings.get(sheet.game.target_option)
    return bool(has_an_end) and table.finished and isinstance(sheet.entries[-1], Finish)
