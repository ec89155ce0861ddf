"""What edits change: for undo, and for a phone that has missed some."""

from collections.abc import Sequence

from scorekeeper.engine.common import Dealer, Options
from scorekeeper.engine.text import Series, Text, Value, _
from scorekeeper.sessions.journal import Action, Change
from scorekeeper.sessions.rounds import round_around, round_number
from scorekeeper.sessions.session import Session

_LABELS = {
    Action.CORRECT: _("Correction"),
    Action.INSERT: _("Inserted entry"),
    Action.DELETE: _("Deletion"),
    Action.HOUSE: _("New house rules"),
    Action.VERSION: _("Changes from elsewhere"),
}


def undo_label(session: Session) -> Text | None:
    """A long list of players holds nothing but its totals, so those can't be undone."""
    if len(session.journal.done) < (2 if session.sheet.setup.is_a_list else 1):
        return None
    change, sheet = session.journal.done[-1], session.sheet
    is_about_all = change.action in (Action.VERSION, Action.HOUSE)
    index = change.subjects[0][0] if change.added and not is_about_all else None
    if index is None or not (number := round_number(sheet, index)):
        return _label(change, session)
    whole_round = sheet.lines_of(index) and round_around(session, index) == [index]
    if change.action is Action.RECORD and whole_round:
        return _("Round %(number)s", number=number)
    return _("Round %(number)s: %(entry)s", entry=_label(change, session), number=number)


def redo_label(session: Session) -> Text | None:
    return _label(session.journal.undone[-1], session) if session.journal.undone else None


def between(then: Session, now: Session) -> list[Value]:
    """What was undone, and what was saved, between two revisions."""
    undone, saved = _changes(then, now)
    return [
        *(_("Undone: %(what)s", what=_describe(change, then)) for change in reversed(undone)),
        *([_about_seats(then, now)] if _reseated(then, now) else []),
        *(_describe(change, now) for change in saved),
    ]


def keeps_seats(then: Session, now: Session) -> bool:
    """Whether each seat, a latecomer's too, still has the player that it had."""
    return now.table.names[: len(then.table.names)] == then.table.names


def keeps_parts(then: Session, now: Session) -> bool:
    """Whether each of a form's counts is still for the part that it was."""
    undone, saved = _changes(then, now)
    return not any(change.moves_counts for change in (*undone, *saved))


def keeps_positions(then: Session, now: Session) -> bool:
    """Whether each index still means the entry that it did, corrected or not."""
    undone, saved = _changes(then, now)
    return not undone and all(change.edit.at == change.edit.positions for change in saved)


def _changes(then: Session, now: Session) -> tuple[Sequence[Change], Sequence[Change]]:
    old, new = then.journal.done, now.journal.done
    if _reseated(then, now):  # that empties the undo stack, but undoes nothing
        return (), new
    shared = min(len(old), len(new))
    while shared and old[shared - 1].edit != new[shared - 1].edit:
        shared -= 1
    return old[shared:], new[shared:]


def _reseated(then: Session, now: Session) -> bool:
    since = now.journal.edits[len(then.journal.edits) :]
    return any(edit.action is Action.RESEAT for edit in since)


def _about_seats(then: Session, now: Session) -> Text:
    if now.tournament_id and keeps_seats(then, now):  # its earlier players are not stored
        return _("The organiser has changed who sits here. Check the names in what you entered.")
    return _("The seats were reordered.")


def _label(change: Change, session: Session) -> Text:
    if change.action is Action.RECORD:
        return session.game.label_of(type(change.edit.entries[0]))
    return _LABELS[change.action]


def _describe(change: Change, session: Session) -> Value:
    if change.action is Action.VERSION:
        return _label(change, session)
    names, house = session.table.names, session.table.house
    facts: list[Value] = []
    if change.edit.first_dealer is not None:
        facts.append(session.game.describe(Dealer(seat=change.edit.first_dealer), names, house))
    touched = () if change.action is Action.HOUSE else change.added or change.removed
    for _at, item in touched[:3]:
        entry = item.entry
        if isinstance(entry, Options):
            facts += house.worded(entry.changes)
        else:
            facts.append(session.game.describe(entry, names, house))
    if change.action is Action.HOUSE and change.setups:
        before, after = (setup.house for setup in change.setups)
        facts += house.worded(before.differences(after.settings()))
    if change.action is Action.RECORD and not isinstance(change.edit.entries[0], Options):
        return facts[0]
    return _("%(change)s: %(what)s", change=_label(change, session), what=Series(tuple(facts)))
