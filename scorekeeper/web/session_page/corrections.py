"""The commands that change earlier entries: edit, insert and delete."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from werkzeug.datastructures import MultiDict

from scorekeeper.engine.common import Dealer, Join
from scorekeeper.engine.entry import Entry, WholeRound
from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.forms.base import AnyEntryForm, Form, FormData
from scorekeeper.forms.common import JoinForm
from scorekeeper.forms.fields import NumberField
from scorekeeper.sessions.changes import keeps_positions
from scorekeeper.sessions.dealers import RoundStart
from scorekeeper.sessions.journal import Action, Edit
from scorekeeper.sessions.rounds import round_around
from scorekeeper.sessions.session import Session
from scorekeeper.web.games import entry_forms
from scorekeeper.web.session_page.commands import Command
from scorekeeper.web.session_page.reopen import as_entered, reopened

_GONE = _("That entry is no longer on the sheet.")


class DealerForm(Form):
    dealer = NumberField()


@dataclass(frozen=True)
class Correction(Command):
    """A command about the entry at an index."""

    index: int

    needs_review = True

    def still_applies(self, then: Session, now: Session) -> bool:
        """Not if the round has another dealer by now, since the form would bring back the old."""
        dealers = [[t.dealer for t in s.sheet.tables[self.index :][:1]] for s in (then, now)]
        return keeps_positions(then, now) and dealers[0] == dealers[1]

    def entry(self, session: Session) -> Entry:
        if self.index >= len(session.journal.items):
            raise Refusal(_GONE)
        return session.journal.items[self.index].entry


@dataclass(frozen=True)
class Insert(Correction):
    kind: type[Entry]

    def form(self, session: Session, formdata: FormData | None = None) -> AnyEntryForm:
        start = RoundStart.at(session.sheet, self.index)
        return _form(start, self.kind, formdata, start.unchanged.table.dealer)

    def edit(self, session: Session, form: AnyEntryForm) -> Edit:
        if "dealer" in form:
            start = RoundStart.at(session.sheet, self.index)
            edit = start.insertion(form.entries(), _dealer(start, form))
        else:
            edit = Edit(Action.INSERT, form.entries(), at=(self.index,))
        return replace(edit, formdata=as_entered(form))


@dataclass(frozen=True)
class Correct(Correction):
    kind: type[Entry]

    def form(self, session: Session, formdata: FormData | None = None) -> AnyEntryForm:
        positions = self._positions(session)
        start = RoundStart.at(session.sheet, positions[0])
        table = start.before.table
        items = [session.journal.items[at] for at in positions]
        if formdata is None and [type(item.entry) for item in items] == _steps(self.kind):
            formdata = MultiDict()
            for item in items:
                formdata.update(reopened(session.game, table, item))
        return _form(start, self.kind, formdata, table.dealer)

    def edit(self, session: Session, form: AnyEntryForm) -> Edit:
        positions = self._positions(session)
        start = RoundStart.at(session.sheet, positions[0])
        entries, old = form.entries(), self.entry(session)
        if isinstance(form, JoinForm) and isinstance(old, Join) and form.keeps_name():
            entries = (entries[0].model_copy(update={"name": old.name}),)
        edit = start.correction(positions, entries, _dealer(start, form))
        return replace(edit, formdata=as_entered(form))

    def _positions(self, session: Session) -> list[int]:
        self.entry(session)
        positions = round_around(session, self.index)
        if not issubclass(self.kind, WholeRound):
            return [self.index]
        if len(positions) != len(self.kind.steps):
            raise Refusal(_GONE)
        return positions


@dataclass(frozen=True)
class Delete(Correction):
    """The entry, with the others of its round and a change of dealer that was added with it."""

    def form(self, session: Session, formdata: FormData | None = None) -> Form:
        self.entry(session)
        return Form(formdata)

    def edit(self, session: Session, form: Form) -> Edit:
        positions, items = round_around(session, self.index), session.journal.items
        before = items[positions[0] - 1] if positions[0] and self.entry(session).is_round else None
        if before and before.inserted and isinstance(before.entry, Dealer):
            positions.insert(0, positions[0] - 1)
        return Edit(Action.DELETE, positions=tuple(positions))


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


def corrections_of(session: Session, index: int) -> list[Correction]:
    """All that can be done about an entry and its round."""
    game, items = session.game, session.journal.items
    if index >= len(items):
        return []
    positions, kind = round_around(session, index), type(items[index].entry)
    found: list[Correction]
    if game.whole_round and len(positions) > 1:
        found = [Correct(positions[0], game.whole_round)]
    elif kind in _rounds_of(game):
        found = [Correct(index, other) for other in dict.fromkeys((kind, *_rounds_of(game)))]
    else:
        found = [Correct(index, kind)] if kind.model_fields else []
    uncounted = (
        [DeleteUncounted(positions[0])] if positions[-1] >= len(session.sheet.entries) else []
    )
    return [*found, Delete(positions[0]), *uncounted]


def inserts_at(session: Session, index: int) -> list[Command]:
    if index > len(session.sheet.entries):
        return []
    before, whole = session.sheet.before(index), session.game.whole_round
    kinds = [kind for kind in before.offered() if kind in _rounds_of(session.game)]
    return [Insert(index, whole if whole and kind is whole.steps[0] else kind) for kind in kinds]


def _rounds_of(game: AnyGame) -> list[type[Entry]]:
    return [kind for kind in game.entries if kind is not game.paper_list]


def _steps(kind: type[Entry]) -> list[type[Entry]]:
    return list(kind.steps) if issubclass(kind, WholeRound) else [kind]


def _form(
    start: RoundStart, kind: type[Entry], formdata: FormData | None, usual_dealer: int
) -> AnyEntryForm:
    """For an entry that begins a round, it also asks who dealt, and has that dealer's table."""
    start.before.check_offered(_steps(kind)[0])
    form_type, table = entry_forms(start.before.game)[kind], start.before.table
    if not kind.is_round or table.mid_round:
        return form_type(table, formdata)
    chosen = DealerForm(formdata).dealer.data
    table = start.dealt_by(usual_dealer)
    with suppress(Refusal):  # `_dealer` refuses it once the form is read
        table = table if chosen is None else start.dealt_by(chosen)
    form = _with_dealer(form_type)(table, formdata)
    if not form["dealer"].raw_data:
        form["dealer"].process(None, table.dealer)
    form.usual_dealer = usual_dealer
    form.set_aside()
    return form


@cache
def _with_dealer(form_type: type[AnyEntryForm]) -> type[AnyEntryForm]:
    return type(form_type.__name__, (form_type, DealerForm), {})


def _dealer(start: RoundStart, form: AnyEntryForm) -> int:
    chosen = form["dealer"].data if "dealer" in form else None
    return int(form.table.dealer if chosen is None else start.dealt_by(chosen).dealer)
