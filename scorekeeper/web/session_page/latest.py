"""What each seat has just gained or lost."""

from scorekeeper.engine.numbers import Score
from scorekeeper.sessions.journal import Action, Journal
from scorekeeper.sessions.session import Session


def latest_changes(session: Session) -> dict[int, Score]:
    """By seat, over all the lines of the last entry that scored.

    Empty after an undo or a correction, when that entry is not what last moved the totals.
    """
    sheet = session.sheet
    if not sheet.lines or sheet.uncounted:
        return {}
    index = sheet.lines[-1].index
    if not _ends_in_records(session.journal, len(sheet.entries) - index):
        return {}
    changes: dict[int, Score] = {}
    for line in sheet.lines_of(index):
        for seat, change in enumerate(line.changes):
            changes[seat] = changes.get(seat, 0) + (change or 0)
    return changes


def _ends_in_records(journal: Journal, count: int) -> bool:
    """Whether each of the last edits added an entry at the end, anew or by Redo."""
    return all(change.action is Action.RECORD for change in journal.done[-count:]) and all(
        edit.action is not Action.UNDO for edit in journal.edits[-count:]
    )
