"""The saves that a session has been through, by which two copies of it are compared.

Each has an id, and the last id stands for the sheet as it is. A save made here gets a random one.
"""

import hashlib
import re
import secrets
from collections.abc import Collection, Iterator, Sequence

from scorekeeper.engine.names import folded
from scorekeeper.sessions.journal import Journal
from scorekeeper.sessions.session import Session

COPY = re.compile(r"(?<=.)-copy-\d+$")
"""How the `origin` ends of a version that was kept beside another."""

_RESEATS = "seats-"
"""How the id begins of a save that changes the order of the seats."""


def saves_of(session: Session) -> list[str]:
    return session.saves.split() or list(_from_content(session.journal))


def after_a_save(session: Session, *, reseats: bool) -> list[str]:
    return [*saves_of(session), (_RESEATS if reseats else "") + secrets.token_hex(5)]


def after_taking(ours: Collection[str], theirs: Sequence[str]) -> list[str]:
    """Theirs come last, so that both sides go on from the same save."""
    return [*sorted({*ours} - {*theirs}), *theirs]


def may_sit_otherwise(ours: Collection[str], theirs: Collection[str]) -> bool:
    """Names can't tell whether two versions have the same order of seats, since they may change."""
    return any(save.startswith(_RESEATS) for save in {*ours} ^ {*theirs})


def _from_content(journal: Journal) -> Iterator[str]:
    """For a session that has no ids yet. Any Scorekeeper gives the same content the same ones."""
    setup, usual = journal.first_setup, journal.setup.game.house()
    rules = usual.differences(setup.house.settings())  # so that a new option changes no id
    start = setup.game.key, [*map(folded, setup.names)], setup.dealer, rules
    digest = hashlib.sha256(ascii(start).encode())
    yield digest.hexdigest()[:10]
    for edit in journal.edits:
        # Without a latecomer's name, which may be changed.
        entries = [entry.as_json() | {"name": ""} for entry in edit.entries]
        changed = edit.house and usual.differences(edit.house.settings())
        facts = edit.action.value, entries, edit.at, edit.positions, edit.first_dealer, changed
        digest.update(ascii(facts).encode())
        yield digest.hexdigest()[:10]
