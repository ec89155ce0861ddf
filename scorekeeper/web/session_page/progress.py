"""How far a session has got: where it stands, what was just scored, and how it can go on."""

from typing import NamedTuple

from scorekeeper.engine.common import Finish, Options
from scorekeeper.engine.numbers import Score
from scorekeeper.sessions.journal import Action, Journal
from scorekeeper.sessions.session import Session


class Position(NamedTuple):
    """For the scripts, which decide by it whether half-entered input still applies."""

    name: str
    """Names the state of the sheet. It is the same again after Undo and Redo, or a rename."""
    previous_revision: int
    """Input from this revision on has missed only the latest edit, and fits the seats and parts."""
    moved_on: bool
    """The last change is a round's entry, or the end: the round before it needs no input."""


def position_of(session: Session) -> Position:
    edits, done = session.journal.edits, session.journal.done
    previous = edits[-2].revision if len(edits) > 1 else 0
    was_undone = bool(edits) and edits[-1].action is Action.UNDO
    if any(change.moves_counts for change in (session.journal.undone if was_undone else done)[-1:]):
        previous = edits[-1].revision
    if done:
        last = done[-1].edit
        name = last.revision
        moved_on = last.action is Action.RECORD and (
            last.entries[0].is_round or isinstance(last.entries[0], Finish)
        )
    else:
        name = max((edit.revision for edit in edits if edit.action is Action.RESEAT), default=0)
        previous, moved_on = max(previous, name), False
    return Position("binned" if session.binned else str(name), previous, moved_on)


def latest_changes(session: Session) -> dict[int, Score]:
    """What each seat has gained or lost, over all the lines of the last entry that scored.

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


def way_to_play_on(session: Session) -> str | None:
    """Either "undo" or "delete" its Finish entry, or raise the house rule of that name."""
    if not session.finished or session.table.totals_only:
        return None
    if isinstance(session.sheet.entries[-1], Finish):
        done = session.journal.done
        return "undo" if done and done[-1].action is Action.RECORD else "delete"
    if session.tournament_id:  # its tables all play to the same end
        return None
    table, settings = session.table, session.table.house.settings()
    if table.rounds_used_up:
        return "rounds" if settings.get("rounds") == table.last_round else "rounds_each"
    target = session.game.target_option
    # With a higher target, those who were knocked out would lack their later scores.
    return target if settings.get(target) and not table.knocks_out else None


def last_change_of(session: Session, option: str) -> int | None:
    """The index of the entry that set this house rule, if it was changed during the session."""
    for index, entry in reversed(list(enumerate(session.sheet.entries))):
        if isinstance(entry, Options) and option in entry.changes:
            return index
    return None
