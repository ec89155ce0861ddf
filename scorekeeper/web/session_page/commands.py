"""What the session page's forms do, apart from `corrections`. `panels` shows them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from scorekeeper.engine.common import CommonEntry
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.parts import former_places
from scorekeeper.forms.base import AnyEntryForm, Form, FormData
from scorekeeper.forms.common import SeatOrderForm
from scorekeeper.forms.house import HouseForm, with_options
from scorekeeper.sessions.journal import Action, Edit
from scorekeeper.sessions.session import Session
from scorekeeper.web.games import entry_forms
from scorekeeper.web.session_page.reopen import as_entered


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
        return Edit(Action.RECORD, form.entries(), formdata=as_entered(form))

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
        house = setup.house.changed(form.settings(), len(setup.names))
        by_row = dict(zip(form.part_rows(), house.listed_parts(), strict=False))
        places = former_places(setup.house.listed_parts(), by_row)
        return Edit(Action.HOUSE, house=house, parts_from=places)

    def still_applies(self, then: Session, now: Session) -> bool:
        return True
