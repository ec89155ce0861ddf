"""Edits put into words: what undo would take back, and what another phone has saved."""

from collections.abc import Sequence

from scorekeeper.engine.common import Options
from scorekeeper.engine.text import Series, Text, Value, _
from scorekeeper.sessions.journal import Action, Change
from scorekeeper.sessions.rounds import opens_round, round_number
from scorekeeper.sessions.session import Session

_LABELS = {
    Action.CORRECT: _("Correction"),
    Action.INSERT: _("Inserted entry"),
    Action.REMOVE: _("Deletion"),
    Action.HOUSE: _("New house rules"),
}


def undo_label(session: Session) -> Text | None:
    if not session.journal.done:
        return None
    change = session.journal.done[-1]
    label = change_label(change)
    index = change.put_in[0][0] if change.put_in else None
    if index is None or not (number := round_number(session.sheet, index)):
        return label
    half = any(opens_round(session.sheet, at) for at in (index, index - 1) if at >= 0)
    if change.action is Action.RECORD and not half:
        return _("Round %(number)s", number=number)
    return _("Round %(number)s: %(entry)s", entry=label, number=number)


def redo_label(session: Session) -> Text | None:
    return change_label(session.journal.undone[-1]) if session.journal.undone else None


def change_label(change: Change) -> Text:
    if change.action is Action.RECORD and change.subject:
        return change.subject[1].entry.label
    return _LABELS[change.action]


def since(then: Session, now: Session) -> list[Value]:
    """What was undone, and what was saved, between two revisions."""
    undone, saved = _changes(then, now)
    reseated = then.sheet.setup.names != now.sheet.setup.names
    return [
        *(_("Undone: %(what)s", what=_describe(change, then)) for change in reversed(undone)),
        *([_("The seats were reordered.")] if reseated else []),
        *(_describe(change, now) for change in saved),
    ]


def keeps_seats(then: Session, now: Session) -> bool:
    """Whether each seat, a latecomer's too, still has the player that it had."""
    return now.table.names[: len(then.table.names)] == then.table.names


def keeps_positions(then: Session, now: Session) -> bool:
    """Whether each index still means the entry that it did, corrected or not."""
    undone, saved = _changes(then, now)
    return not undone and all(c.action not in (Action.INSERT, Action.REMOVE) for c in saved)


def _changes(then: Session, now: Session) -> tuple[Sequence[Change], Sequence[Change]]:
    old, new = then.journal.done, now.journal.done
    shared = 0
    while shared < min(len(old), len(new)) and _same(old[shared], new[shared]):
        shared += 1
    return old[shared:], new[shared:]


def _same(one: Change, other: Change) -> bool:
    def content(change: Change) -> object:
        subject = change.subject and (change.subject[0], change.subject[1].entry)
        return change.action, subject, change.houses

    return content(one) == content(other)


def _describe(change: Change, session: Session) -> Value:
    entry = change.subject[1].entry if change.subject else None
    what: Value
    if isinstance(entry, Options):
        what = Series(session.table.house.worded(entry.changes))
    elif entry:
        what = entry.describe(session.table.names)
        if change.action is Action.RECORD:
            return what
    else:
        assert change.houses
        before, after = change.houses
        what = Series(before.worded(before.differences(after.settings())))
    return _("%(change)s: %(what)s", change=change_label(change), what=what)
