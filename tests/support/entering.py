"""Putting a sheet into the app through its forms."""

from scorekeeper.engine.sheet import Sheet
from scorekeeper.forms.house import controls_for
from scorekeeper.web.games import entry_forms


def typed_for(sheet, entry):
    """The fields that would add the entry to the sheet."""
    return entry_forms(sheet.game)[type(entry)](sheet.table, entry=entry).raw_data


def enter(phone, sheet, **fields):
    """Returns the new session's path."""
    setup = sheet.setup
    for name, value in controls_for(setup.house.settings()).items():
        fields[name] = ("y" if value else None) if isinstance(value, bool) else value
    session = phone.start(setup.game.key, *setup.names, dealer=setup.dealer, **fields)
    so_far = Sheet.replay(setup)
    for entry in sheet.entries:
        phone.record(session, entry.kind, typed_for(so_far, entry))
        so_far = so_far.play(entry)
    return session
