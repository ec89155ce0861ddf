"""A command's form on the page, with a preview of what saving it would do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from werkzeug.datastructures import MultiDict

from scorekeeper.engine.common import Options
from scorekeeper.engine.line import SheetLine
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text
from scorekeeper.forms.base import EntryForm, Form
from scorekeeper.sessions import review
from scorekeeper.sessions.session import Session
from scorekeeper.web.idempotency import digest
from scorekeeper.web.session_page.commands import Command
from scorekeeper.web.session_page.corrections import Correction
from scorekeeper.web.session_page.labels import Labels, labels_of

_MAX_ENTRIES_FOR_AUTO_PREVIEW = 60
"""A correction with more entries after it is previewed only once its form is sent."""


def only_checks(data: MultiDict[str, str]) -> bool:
    """The form was sent by a button that doesn't save: Preview, or a key of a keypad."""
    return data.get("do") == "check" or "press" in data


@dataclass(frozen=True)
class Panel:
    command: Command
    session: Session
    form: Form
    labels: Labels
    key: str | None = None
    """The idempotency key of a form that is to be sent again. Others get a new one."""
    after: Session | None = None
    """The session as saving would leave it."""
    refusal: Text | None = None
    """Why it can't be saved as it is."""
    rule: str | None = None
    """The section of the rules page that the refusal enforces."""
    digest: str = ""
    """The hash of the previewed values."""

    @classmethod
    def of(
        cls, command: Command, session: Session, formdata: MultiDict[str, str] | None = None
    ) -> "Panel":
        """Raises a `Refusal` if the session doesn't offer the command."""
        panel = cls(command, session, command.form(session, formdata), labels_of(command, session))
        panel.form.prefix_ids(panel.id)
        return panel

    @classmethod
    def blank(cls, command: Command, session: Session) -> "Panel":
        """A form without fields can be previewed at once."""
        panel = cls.of(command, session)
        later = len(session.journal.items) - command.index if isinstance(command, Correction) else 0
        if panel.has_fields or later > _MAX_ENTRIES_FOR_AUTO_PREVIEW:
            return panel
        return panel._previewed(MultiDict())

    @classmethod
    def submitted(cls, command: Command, session: Session, data: MultiDict[str, str]) -> "Panel":
        panel = cls.of(command, session, data)
        if isinstance(panel.form, EntryForm) and only_checks(data):
            panel.form.calculate()
        return panel._previewed(data)

    @classmethod
    def preview(cls, command: Command, session: Session, data: MultiDict[str, str]) -> "Panel":
        """A form that is still being filled in, so that nothing in it is an error yet."""
        panel = cls.submitted(command, session, data)
        panel.form.clear_errors()
        for name, question in panel.form.must_choose.items():
            if panel.after and name not in data:
                return replace(panel, after=None, refusal=question)
        return panel

    def refused(self, refusal: Refusal) -> "Panel":
        self.form.add_error(refusal)
        return replace(self, refusal=refusal.reason, rule=refusal.rule)

    def _previewed(self, formdata: MultiDict[str, str]) -> "Panel":
        try:
            after = self.session.edited(self.command.edit(self.session, self.form))
        except Refusal as refusal:
            return self.refused(refusal)
        return replace(self, after=after, digest=digest(self.labels.url, formdata.items(True)))

    @property
    def id(self) -> str:
        """Unique on the page, as the form's address is."""
        path = self.labels.url.partition(f"{self.session.id}/")[2]
        return path.removeprefix("record/").replace("/", "-")

    @property
    def has_fields(self) -> bool:
        return bool(list(self.form))

    @property
    def later_house_rules(self) -> list[Text]:
        """The house rules that were changed during the session."""
        sheet = self.session.sheet
        changes = [entry.changes for entry in sheet.entries if isinstance(entry, Options)]
        return [rule for changed in changes for rule in sheet.setup.house.worded(changed)]

    @property
    def changed_lines(self) -> list[tuple[SheetLine | None, SheetLine | None]]:
        return review.changed_lines(self.session, self.after) if self.after else []

    @property
    def shifted_deal(self) -> review.ShiftedDeal | None:
        return review.shifted_deal(self.session, self.after) if self.after else None

    @property
    def first_uncounted_round(self) -> int | None:
        return review.first_uncounted_round(self.session, self.after) if self.after else None

    @property
    def new_lines(self) -> Sequence[SheetLine]:
        if not self.after or self.command.needs_review:
            return ()
        return self.after.sheet.lines[len(self.session.sheet.lines) :]

    def gain(self, seat: int) -> Score | None:
        """Game points, if there are any, are not added up with the games that they win."""
        lines = [line for line in self.new_lines if line.game_points] or self.new_lines
        changes = [line.shown_changes[seat] for line in lines]
        scored = [change for change in changes if change is not None]
        return sum(scored) if scored else None
