"""The page is in one mode at a time. Each has a template in `session/modes/`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from werkzeug.datastructures import MultiDict

from scorekeeper.engine.common import CommonEntry, Finish, Options
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, Value, _
from scorekeeper.forms.house import HouseForm
from scorekeeper.sessions import changes
from scorekeeper.sessions.conflicts import three_way_merge
from scorekeeper.sessions.rounds import round_around, round_number
from scorekeeper.sessions.session import Session
from scorekeeper.web.session_page.commands import (
    Command,
    Correct,
    Correction,
    Delete,
    DeleteUncounted,
    Insert,
    Record,
    Rescore,
    UndoOrRedo,
)
from scorekeeper.web.session_page.labels import labels_of
from scorekeeper.web.session_page.panels import Panel


@dataclass(frozen=True)
class WatchMode:
    """The big scoreboard."""

    name: ClassVar[str] = "watch"


@dataclass(frozen=True)
class PlayMode:
    """The forms for what may come next."""

    name: ClassVar[str] = "play"
    panels: Sequence[Panel]
    submitted: Panel | None = None
    alert: Text | None = None


@dataclass(frozen=True)
class EditMode:
    """Forms reached from the menu or from a line of the sheet, with a heading and Cancel."""

    name: ClassVar[str] = "edit"
    heading: Value
    panels: Sequence[Panel]
    opened: Panel
    submitted: Panel | None = None
    alert: Text | None = None
    insert_url: str | None = None


@dataclass(frozen=True)
class ConflictMode:
    """What the others have saved since `revision`, and this phone's form as it was sent."""

    name: ClassVar[str] = "conflict"
    revision: int
    changes: Sequence[Value]
    panel: Panel | None = None
    can_save: bool = False


Mode = WatchMode | PlayMode | EditMode | ConflictMode


def play_mode(
    session: Session, submitted: Panel | None = None, alert: Text | None = None
) -> PlayMode:
    kinds = [] if session.binned else session.sheet.offered()
    commands = [Record(kind) for kind in kinds if _is_everyday(kind)]
    if submitted and submitted.command not in commands:
        alert, submitted = alert or submitted.refusal, None
    return PlayMode(_panels(session, commands, submitted), submitted, alert)


def mode_with(
    command: Command, session: Session, submitted: Panel | None = None, alert: Text | None = None
) -> Mode:
    """The mode that has this command's form open. Raises a `Refusal` if it is not offered."""
    panel = submitted or Panel.blank(command, session)
    heading, commands, inserts = panel.labels.title, [command], list[Command]()
    match command:
        case UndoOrRedo():
            return play_mode(session, submitted, alert)
        case Record(kind) if _is_everyday(kind):
            return play_mode(session, panel, alert)
        case Record(kind):
            heading, commands = kind.label, [command, Rescore()] if kind is Options else [command]
        case Rescore():
            heading = _("New house rules")
        case Insert(index):
            heading = _("Insert round %(number)s", number=session.sheet.tables[index].next_round)
            commands = inserts_at(session, index)
        case Correction(index):
            number = round_number(session.sheet, index)
            heading = _("Edit round %(number)s", number=number) if number else _("Edit an entry")
            commands = [*corrections_of(session, index)]
            inserts = inserts_at(session, round_around(session.sheet, index)[0])
    panels = _panels(session, commands, panel) if command in commands else [panel]
    insert_url = labels_of(inserts[0], session).url if inserts else None
    return EditMode(heading, panels, panel, submitted, alert, insert_url)


def conflict_mode(
    command: Command, now: Session, revision: int, formdata: MultiDict[str, str]
) -> ConflictMode:
    then = now.as_of(revision)
    saved_since = changes.between(then, now)
    try:
        panel = Panel.of(command, then, formdata)
    except Refusal:
        return ConflictMode(revision, saved_since)
    if isinstance(panel.form, HouseForm):  # saving it must not revert the others' new rules
        with suppress(Refusal):
            base, theirs = command.form(then).raw_data, command.form(now).raw_data
            merged, _clashes = three_way_merge(base, panel.form.raw_data, theirs)
            panel.form.process(MultiDict(merged))
    can_save = command.still_applies(then, now) and changes.keeps_seats(then, now)
    return ConflictMode(revision, saved_since, panel, can_save)


def corrections_of(session: Session, index: int) -> list[Correction]:
    """All that can be done about an entry, and about the others of its round."""
    items, own = session.journal.items, session.game.entries
    if index >= len(items):
        return []
    kinds = {at: type(items[at].entry) for at in round_around(session.sheet, index)}
    found: list[Correction] = [Correct(at, kind) for at, kind in kinds.items() if kind.model_fields]
    if len(kinds) == 1 and kinds[index] in own:
        found += [Correct(index, kind) for kind in own if kind is not kinds[index]]
    uncounted = [DeleteUncounted(index)] if index >= len(session.sheet.entries) else []
    return [*found, Delete(index), *uncounted]


def inserts_at(session: Session, index: int) -> list[Command]:
    if index > len(session.sheet.entries):
        return []
    offered = session.sheet.before(index).offered()
    return [Insert(index, kind) for kind in offered if kind in session.game.entries]


def rest_of_inserted_round(session: Session) -> Command | None:
    """If only the first entry of a round has been inserted."""
    sheet, count = session.sheet, len(session.sheet.entries)
    if sheet.uncounted and sheet.table.mid_round and session.journal.items[count - 1].inserted:
        return next(iter(inserts_at(session, count)), None)
    return None


def _is_everyday(kind: type[Entry]) -> bool:
    return kind is Finish or not issubclass(kind, CommonEntry)


def _panels(session: Session, commands: Sequence[Command], made: Panel | None) -> list[Panel]:
    """Of those commands that the session offers."""
    panels = []
    for command in commands:
        with suppress(Refusal):
            panels.append(
                made if made and made.command == command else Panel.blank(command, session)
            )
    return panels
