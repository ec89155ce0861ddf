"""Each command's address, title, button and template."""

from typing import Any, NamedTuple

from flask import url_for

from scorekeeper.engine.common import CommonEntry, Finish, Options
from scorekeeper.engine.text import Text, _
from scorekeeper.sessions.journal import Action
from scorekeeper.sessions.session import Session
from scorekeeper.web.games import entry_template
from scorekeeper.web.session_page import commands, corrections

_SAVE_ANYWAY = _("Save mine anyway")
_TITLES: dict[object, Text] = {
    Finish: _("Finish the session"),
    Options: _("From the next round on"),
    Action.UNDO: _("Undo"),
    Action.REDO: _("Redo"),
}


class Labels(NamedTuple):
    url: str
    title: Text
    button: Text = _("Save")
    template: str | None = None
    """The template of the form's fields."""
    entry_kind: str | None = None
    """The kind of entry that it adds at the end of the sheet, if it does."""
    button_in_conflict: Text = _SAVE_ANYWAY
    deletes: bool = False


def labels_of(command: commands.Command, session: Session) -> Labels:
    def url(endpoint: str, **values: Any) -> str:
        return url_for(f"session.{endpoint}", session_id=session.id, **values)

    label_of = session.game.label_of
    match command:
        case commands.Record(kind):
            is_round = not issubclass(kind, CommonEntry) and kind is not session.game.paper_list
            return Labels(
                url("record", kind=kind.kind),
                _TITLES.get(kind, label_of(kind)),
                _("Finish now") if kind is Finish else _("Save"),
                entry_template(session.game, kind),
                entry_kind=kind.kind,
                button_in_conflict=_("Add mine as another round") if is_round else _SAVE_ANYWAY,
            )
        case commands.UndoOrRedo(action):
            return Labels(url(action.value), _TITLES[action])
        case commands.Reseat():
            return Labels(url("reseat"), _("Order of play"), template="entries/seats.html")
        case commands.Rescore():
            button = _("Rescore the session")
            return Labels(url("rescore"), _("From the start"), button, "entries/house.html")
        case corrections.Insert(index, kind):
            address = url("insert", index=index, kind=kind.kind)
            return Labels(address, label_of(kind), _("Insert"), entry_template(session.game, kind))
        case corrections.Correct(index, kind):
            same_kind = kind in (type(command.entry(session)), session.game.whole_round)
            return Labels(
                url("correct", index=index, kind=kind.kind),
                label_of(kind) if same_kind else _("Change it to: %(entry)s", entry=label_of(kind)),
                _("Save the correction"),
                entry_template(session.game, kind),
            )
        case corrections.Delete(index):
            return Labels(url("delete", index=index), _("Delete it"), _("Delete"), deletes=True)
        case corrections.DeleteUncounted(index):
            title = _("Delete all that don’t fit")
            return Labels(url("delete_uncounted", index=index), title, _("Delete"), deletes=True)
    raise NotImplementedError(command)
