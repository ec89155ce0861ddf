"""What each form of the session page does. How it is shown is in `panels`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from scorekeeper.engine.common import CommonEntry
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.forms.base import AnyEntryForm, Form, FormData
from scorekeeper.forms.common import SeatOrderForm
from scorekeeper.forms.house import HouseForm, with_options
from scorekeeper.sessions.changes import keeps_positions
from scorekeeper.sessions.journal import Action, Edit
from scorekeeper.sessions.rounds import round_around
from scorekeeper.sessions.session import Session
from scorekeeper.web.games import entry_forms

_GONE = _("That entry is no longer on the sheet.")


class Command(ABC):
    needs_review: ClassVar[bool] = False
    """It changes earlier rounds, so it is saved only once its effects have been shown."""

    def form(self, session: Session, formdata: FormData | None = None) -> Form:
        """Raises a `Refusal` if the session doesn't offer this command just now."""
        return Form(formdata)

    @abstractmethod
    def edit(self, session: Session, form: Any) -> Edit:
        """Raises a `Refusal` if the form has errors."""

    def still_applies(self, then: Session, now: Session) -> bool:
        """Whether it means the same after another phone's saves, and may be offered again."""
        return False


@dataclass(frozen=True)
class Record(Command):
    kind: type[Entry]

    def form(self, session: Session, formdata: FormData | None = None) -> AnyEntryForm:
        session.sheet.check_offered(self.kind)
        return entry_forms(session.game)[self.kind](session.table, formdata)

    def edit(self, session: Session, form: AnyEntryForm) -> Edit:
        return Edit(Action.RECORD, form.entry())

    def still_applies(self, then: Session, now: Session) -> bool:
        """The second half of a round belongs to that round's first half, and to no later one."""
        second_half = then.table.mid_round and not issubclass(self.kind, CommonEntry)
        moved_on = then.table.rounds != now.table.rounds
        return self.kind in now.sheet.offered() and not (second_half and moved_on)


@dataclass(frozen=True)
class UndoOrRedo(Command):
    action: Action

    def edit(self, session: Session, form: Form) -> Edit:
        return Edit(self.action)


@dataclass(frozen=True)
class Reseat(Command):
    def form(self, session: Session, formdata: FormData | None = None) -> SeatOrderForm:
        session.check_can_reseat()
        return SeatOrderForm(session.table, formdata)

    def edit(self, session: Session, form: SeatOrderForm) -> Edit:
        return Edit(Action.RESEAT, positions=tuple(form.validated_data()["order"] or ()))


@dataclass(frozen=True)
class Rescore(Command):
    """Other house rules, from the start."""

    needs_review = True

    def form(self, session: Session, formdata: FormData | None = None) -> HouseForm:
        initial = session.sheet.setup.house.settings()
        return with_options(HouseForm, session.game.house)(formdata, data=initial)

    def edit(self, session: Session, form: HouseForm) -> Edit:
        setup = session.sheet.setup
        return Edit(Action.HOUSE, house=setup.house.changed(form.settings(), len(setup.names)))

    def still_applies(self, then: Session, now: Session) -> bool:
        return True


@dataclass(frozen=True)
class Correction(Command):
    """A command about the entry at an index."""

    index: int

    needs_review = True

    def still_applies(self, then: Session, now: Session) -> bool:
        return keeps_positions(then, now)

    def entry(self, session: Session) -> Entry:
        if self.index >= len(session.journal.items):
            raise Refusal(_GONE)
        return session.journal.items[self.index].entry


@dataclass(frozen=True)
class Insert(Correction):
    kind: type[Entry]

    def form(self, session: Session, formdata: FormData | None = None) -> AnyEntryForm:
        return _form_at(session, self.index, self.kind, formdata)

    def edit(self, session: Session, form: AnyEntryForm) -> Edit:
        return Edit(Action.INSERT, form.entry(), (self.index,))


@dataclass(frozen=True)
class Correct(Correction):
    kind: type[Entry]

    def form(self, session: Session, formdata: FormData | None = None) -> AnyEntryForm:
        entry = self.entry(session)
        shown = entry if isinstance(entry, self.kind) else None
        return _form_at(session, self.index, self.kind, formdata, shown)

    def edit(self, session: Session, form: AnyEntryForm) -> Edit:
        return Edit(Action.CORRECT, form.entry(), (self.index,))


@dataclass(frozen=True)
class Delete(Correction):
    """The entry, with the others of its round."""

    def form(self, session: Session, formdata: FormData | None = None) -> Form:
        self.entry(session)
        return Form(formdata)

    def edit(self, session: Session, form: Form) -> Edit:
        return Edit(Action.DELETE, positions=tuple(round_around(session.sheet, self.index)))


@dataclass(frozen=True)
class DeleteUncounted(Correction):
    def form(self, session: Session, formdata: FormData | None = None) -> Form:
        self.entry(session)
        if len(session.sheet.uncounted) < 2:
            raise Refusal(_GONE)
        return Form(formdata)

    def edit(self, session: Session, form: Form) -> Edit:
        uncounted = range(len(session.sheet.entries), len(session.journal.items))
        return Edit(Action.DELETE, positions=tuple(uncounted))


def _form_at(
    session: Session,
    index: int,
    kind: type[Entry],
    formdata: FormData | None,
    entry: Entry | None = None,
) -> AnyEntryForm:
    before = session.sheet.before(index)
    before.check_offered(kind)
    return entry_forms(session.game)[kind](before.table, formdata, entry)
