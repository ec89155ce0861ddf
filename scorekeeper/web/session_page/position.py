"""Where a sheet stands, for the scripts that decide whether half-entered input still applies."""

from typing import NamedTuple

from scorekeeper.engine.common import Finish
from scorekeeper.sessions.journal import Action
from scorekeeper.sessions.session import Session


class Position(NamedTuple):
    name: str
    """Names the state of the sheet. It is the same again after Undo and Redo, or a rename."""
    previous_revision: int
    """Input from this revision on has missed only the latest edit, and has the right seats."""
    moved_on: bool
    """The last change is the game's own entry, or the end: the round before it needs no input."""


def position_of(session: Session) -> Position:
    edits, done = session.journal.edits, session.journal.done
    previous = edits[-2].revision if len(edits) > 1 else 0
    if done:
        last = done[-1].edit
        kinds = (*session.game.entries, Finish)
        name = last.revision
        moved_on = last.action is Action.RECORD and type(last.entries[0]) in kinds
    else:
        name = max((edit.revision for edit in edits if edit.action is Action.RESEAT), default=0)
        previous, moved_on = max(previous, name), False
    return Position("binned" if session.binned else str(name), previous, moved_on)
