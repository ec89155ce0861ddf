"""The tasks that mend the past: correct an entry, remove it, or put a forgotten one in."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from flask import url_for

from scorekeeper.engine.entry import Entry
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import Sheet
from scorekeeper.engine.text import Text, Value, _
from scorekeeper.forms.base import AnyEntryForm, Typed, TypedForm
from scorekeeper.sessions.journal import Action, Edit
from scorekeeper.sessions.news import keeps_positions
from scorekeeper.sessions.rounds import round_around, round_number
from scorekeeper.sessions.session import Session
from scorekeeper.web.desk.task import Task
from scorekeeper.web.games import entry_forms, entry_template


@dataclass(frozen=True)
class Mend(Task):
    index: int

    reviewed = True

    def heading(self, session: Session) -> Value:
        number = round_number(session.sheet, self.index)
        return _("Edit round %(number)s", number=number) if number else _("Edit an entry")

    def companions(self, session: Session) -> Sequence[Task]:
        return mending_tasks(session, self.index)

    def still_means_the_same(self, then: Session, now: Session) -> bool:
        return keeps_positions(then, now)

    def _entry(self, session: Session) -> Entry:
        if self.index >= len(session.journal.items):
            raise Refusal(_("That entry is no longer on the sheet."))
        return session.journal.items[self.index].entry

    def _form(self, session: Session, kind: type[Entry], typed: Typed | None) -> AnyEntryForm:
        before = _sheet_before(session, self.index)
        before.check_offered(kind)
        return entry_forms(session.game)[kind](before.table, typed)


@dataclass(frozen=True)
class Correct(Mend):
    kind: type[Entry]
    changes_kind: bool = field(default=False, compare=False)

    @property
    def html_id(self) -> str:
        return f"correct-{self.index}-{self.kind.kind}"

    @property
    def title(self) -> Value:
        label = self.kind.label
        return _("Change it to: %(entry)s", entry=label) if self.changes_kind else label

    @property
    def button(self) -> Text:
        return _("Save the correction")

    @property
    def corrects(self) -> int:
        return self.index

    def url(self, session: Session) -> str:
        return url_for(
            "mending.correct", session_id=session.id, index=self.index, kind=self.kind.kind
        )

    def template(self, session: Session) -> str:
        return entry_template(session.game, self.kind)

    def form(self, session: Session, typed: Typed | None) -> AnyEntryForm:
        entry, form = self._entry(session), self._form(session, self.kind, typed)
        if typed is None and isinstance(entry, self.kind):
            form.show(entry)
        return form

    def edit(self, session: Session, form: AnyEntryForm) -> Edit:
        return Edit(Action.CORRECT, form.entry(), (self.index,))


@dataclass(frozen=True)
class Remove(Mend):
    rest: bool = False
    """Every entry that no longer fits, rather than this one's round."""

    @property
    def html_id(self) -> str:
        return "remove-rest" if self.rest else "remove"

    @property
    def title(self) -> Value:
        return _("Delete all that don’t fit") if self.rest else _("Delete it")

    @property
    def button(self) -> Text:
        return _("Delete")

    def url(self, session: Session) -> str:
        endpoint = "mending.remove_rest" if self.rest else "mending.remove"
        return url_for(endpoint, session_id=session.id, index=self.index)

    def form(self, session: Session, typed: Typed | None) -> TypedForm:
        self._entry(session)
        if self.rest and len(session.sheet.uncounted) < 2:
            raise Refusal(_("That entry is no longer on the sheet."))
        return TypedForm(typed)

    def edit(self, session: Session, form: TypedForm) -> Edit:
        uncounted = range(len(session.sheet.entries), len(session.journal.items))
        positions = uncounted if self.rest else round_around(session.sheet, self.index)
        return Edit(Action.REMOVE, positions=tuple(positions))


@dataclass(frozen=True)
class Insert(Mend):
    kind: type[Entry]

    @property
    def html_id(self) -> str:
        return f"insert-{self.kind.kind}"

    @property
    def title(self) -> Value:
        return self.kind.label

    @property
    def button(self) -> Text:
        return _("Insert")

    def url(self, session: Session) -> str:
        return url_for(
            "mending.insert", session_id=session.id, index=self.index, kind=self.kind.kind
        )

    def template(self, session: Session) -> str:
        return entry_template(session.game, self.kind)

    def form(self, session: Session, typed: Typed | None) -> AnyEntryForm:
        return self._form(session, self.kind, typed)

    def edit(self, session: Session, form: AnyEntryForm) -> Edit:
        return Edit(Action.INSERT, form.entry(), (self.index,))

    def heading(self, session: Session) -> Value:
        number = _sheet_before(session, self.index).table.rounds + 1
        return _("Insert round %(number)s", number=number)

    def companions(self, session: Session) -> Sequence[Task]:
        return inserting_tasks(session, self.index) or [self]

    def sequel(self, session: Session) -> Task | None:
        """A round of two entries goes in one after the other."""
        return missing_half(session)


def mending_tasks(session: Session, index: int) -> list[Task]:
    """All that can be done about an entry, and about the others of its round."""
    items = session.journal.items
    if index >= len(items):
        return []
    kinds = {at: type(items[at].entry) for at in round_around(session.sheet, index)}
    corrections = [Correct(at, kind) for at, kind in kinds.items() if kind.model_fields]
    if len(kinds) == 1 and kinds[index] in session.game.entries:
        others = (kind for kind in session.game.entries if kind is not kinds[index])
        corrections += [Correct(index, kind, changes_kind=True) for kind in others]
    rest = [Remove(index, rest=True)] if index >= len(session.sheet.entries) else []
    return [*corrections, Remove(index), *rest]


def inserting_tasks(session: Session, index: int) -> list[Task]:
    if index > len(session.sheet.entries):
        return []
    offered = session.sheet.before(index).offered()
    return [Insert(index, kind) for kind in offered if kind in session.game.entries]


def missing_half(session: Session) -> Task | None:
    """The rest of a forgotten round, if only its first entry has been inserted."""
    sheet = session.sheet
    if not (sheet.uncounted and sheet.table.mid_round):
        return None
    if not session.journal.items[len(sheet.entries) - 1].inserted:
        return None
    return next(iter(inserting_tasks(session, len(sheet.entries))), None)


def _sheet_before(session: Session, index: int) -> Sheet:
    if index > len(session.sheet.entries):
        raise Refusal(_("Edit or delete the entries that no longer fit first."))
    return session.sheet.before(index)
