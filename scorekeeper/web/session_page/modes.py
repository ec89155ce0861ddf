"""The page is in one mode at a time. Each has a template in `session/modes/`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from werkzeug.datastructures import MultiDict

from scorekeeper.engine.common import CommonEntry, Finish, Options
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import paper_entry
from scorekeeper.engine.text import Text, Value, _
from scorekeeper.forms.base import EntryForm, Form
from scorekeeper.forms.house import HouseForm
from scorekeeper.sessions import changes
from scorekeeper.sessions.conflicts import three_way_merge
from scorekeeper.sessions.journal import Action
from scorekeeper.sessions.rounds import round_around, round_number
from scorekeeper.sessions.session import Session
from scorekeeper.web.session_page.commands import Command, Record, Rescore, UndoOrRedo
from scorekeeper.web.session_page.corrections import (
    Correction,
    Insert,
    corrections_of,
    inserts_at,
)
from scorekeeper.web.session_page.labels import labels_of
from scorekeeper.web.session_page.panels import Panel
from scorekeeper.web.session_page.reopen import reopened


@dataclass(frozen=True)
class WatchMode:
    """The big scoreboard."""

    name: ClassVar[str] = "watch"
    refused: bool = False
    """A save came too late for its series."""


@dataclass(frozen=True)
class PlayMode:
    """The forms for what may come next."""

    name: ClassVar[str] = "play"
    panels: Sequence[Panel]
    submitted: Panel | None = None
    alert: Text | None = None
    finish: Panel | None = None
    """It is shown under the sheet."""
    rule: str | None = None
    """The section of the rules page that the alert enforces."""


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
    commands = [Record(kind) for kind in kinds if _is_on_main_page(kind, session)]
    if submitted and submitted.command not in commands:
        alert, submitted = alert or submitted.refusal, None
    finish = Panel.blank(Record(Finish), session) if Finish in kinds else None
    return PlayMode(_panels(session, commands, submitted), submitted, alert, finish)


def undone_form(session: Session) -> Panel | None:
    """The form of the round that was just undone, filled in as it was."""
    change = session.journal.undone[-1] if session.journal.undone else None
    if not change or change.action is not Action.RECORD or session.binned:
        return None
    item = change.added[0][1]
    if not item.entry.is_round or session.sheet.uncounted:
        return None
    formdata = MultiDict[str, str](reopened(session.game, session.table, item))
    return Panel.submitted(Record(type(item.entry)), session, formdata)


def mode_for(
    command: Command, session: Session, submitted: Panel | None = None, alert: Text | None = None
) -> Mode:
    """The mode that has this command's form open. Raises a `Refusal` if it is not offered."""
    panel = submitted or Panel.blank(command, session)
    heading, commands, inserts = panel.labels.title, [command], list[Command]()
    match command:
        case UndoOrRedo():
            return play_mode(session, submitted, alert)
        case Record(kind) if _is_on_main_page(kind, session):
            return play_mode(session, panel, alert)
        case Record(kind):
            heading = session.game.label_of(kind)
            commands = [command, Rescore()] if kind is Options else [command]
        case Rescore():
            heading = _("New house rules")
        case Insert(index):
            heading = _("Insert round %(number)s", number=session.sheet.tables[index].next_round)
            commands = inserts_at(session, index)
        case Correction(index):
            heading = _heading_of_edit(session, index)
            commands = [*corrections_of(session, index)]
            inserts = inserts_at(session, round_around(session, index)[0])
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
    form, can_save = panel.form, command.still_applies(then, now) and changes.keeps_seats(then, now)
    if isinstance(form, HouseForm):
        with suppress(Refusal):
            can_save &= _merge_rules(form, command.form(then), command.form(now))
    elif isinstance(form, EntryForm) and form.entry_type.is_round:
        can_save &= changes.keeps_parts(then, now)
    return ConflictMode(revision, saved_since, panel, can_save)


def _merge_rules(mine: HouseForm, base: Form, theirs: Form) -> bool:
    """Saving must not revert the others' new rules. False if both changed the list of parts."""
    merged, clashes = three_way_merge(base.by_field(), mine.by_field(), theirs.by_field())
    mine.process(
        MultiDict({name: texts for each in merged.values() for name, texts in each.items()})
    )
    return not any(mine.options[name].lists_parts for name in clashes if name in mine.options)


def _heading_of_edit(session: Session, index: int) -> Text:
    """It names an entry that has no fields, since no filled-in form shows what that was."""
    number, kind = round_number(session.sheet, index), type(session.journal.items[index].entry)
    heading = _("Edit round %(number)s", number=number) if number else _("Edit an entry")
    if kind.model_fields:
        return heading
    return _("%(change)s: %(what)s", change=heading, what=session.game.label_of(kind))


def _is_on_main_page(kind: type[Entry], session: Session) -> bool:
    if session.tournament_id and kind is paper_entry(session.game, session.table):
        return True
    return not issubclass(kind, CommonEntry)


def _panels(session: Session, commands: Sequence[Command], made: Panel | None) -> list[Panel]:
    """A panel for each command that is available. `made` is used for its own command."""
    panels = []
    for command in commands:
        with suppress(Refusal):
            panels.append(
                made if made and made.command == command else Panel.blank(command, session)
            )
    return panels
