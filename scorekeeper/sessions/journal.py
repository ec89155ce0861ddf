"""A session's edits, folded into its entries and into what can be undone and redone.

Nothing stored is ever changed. A correction, a deletion and an undo are each one more edit.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from scorekeeper.engine.entry import Entry
from scorekeeper.engine.options import HouseRules
from scorekeeper.engine.setup import Setup


class Action(StrEnum):
    """The values are stored."""

    RECORD = "record"
    CORRECT = "correct"
    INSERT = "insert"
    DELETE = "remove"
    HOUSE = "house"
    """Other house rules, from the start."""
    RESEAT = "reseat"
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True, slots=True)
class Edit:
    action: Action
    entry: Entry | None = None
    positions: tuple[int, ...] = ()
    """Indices into the entries, ascending; for `RESEAT`, the old seats in their new order."""
    house: HouseRules | None = None
    revision: int = 0
    """The session's revision once the edit is saved."""


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    """An entry, and whether it was corrected or inserted."""

    entry: Entry
    was: Entry | None = None
    inserted: bool = False


@dataclass(frozen=True, slots=True)
class Change:
    """What an edit did, with enough to undo it."""

    edit: Edit
    removed: tuple[tuple[int, Item], ...] = ()
    added: tuple[tuple[int, Item], ...] = ()
    setups: tuple[Setup, Setup] | None = None
    """Before and after."""

    @property
    def action(self) -> Action:
        return self.edit.action

    @property
    def entry(self) -> Entry | None:
        """The one that it was about."""
        touched = self.added or self.removed
        return touched[-1][1].entry if touched else None

    def reversed(self) -> "Change":
        setups = (self.setups[1], self.setups[0]) if self.setups else None
        return Change(self.edit, self.added, self.removed, setups)


@dataclass(frozen=True)
class Journal:
    first_setup: Setup
    setup: Setup
    edits: tuple[Edit, ...] = ()
    items: tuple[Item, ...] = ()
    done: tuple[Change, ...] = ()
    undone: tuple[Change, ...] = ()

    @classmethod
    def of(cls, setup: Setup, edits: Sequence[Edit] = ()) -> "Journal":
        return cls(setup, setup).after(edits)

    @property
    def entries(self) -> list[Entry]:
        return [item.entry for item in self.items]

    def as_of(self, revision: int) -> "Journal":
        return Journal.of(self.first_setup, [e for e in self.edits if e.revision <= revision])

    def after(self, edits: Sequence[Edit]) -> "Journal":
        setup, items = self.setup, list(self.items)
        done, undone = list(self.done), list(self.undone)
        for edit in edits:
            if edit.action is Action.RESEAT:  # undone entries name the old seats, so they go
                setup, done, undone = setup.reseated(edit.positions), [], []
                continue
            if edit.action is Action.UNDO:
                undone.append(done.pop())
                change = undone[-1].reversed()
            elif edit.action is Action.REDO:
                done.append(change := undone.pop())
            else:
                done.append(change := _change(edit, items, setup))
                undone.clear()
            for position, _item in reversed(change.removed):
                del items[position]
            for position, item in change.added:
                items.insert(position, item)
            setup = change.setups[1] if change.setups else setup
        every = (*self.edits, *edits)
        return Journal(self.first_setup, setup, every, tuple(items), tuple(done), tuple(undone))


def _change(edit: Edit, items: list[Item], setup: Setup) -> Change:
    if edit.house:
        return Change(edit, setups=(setup, replace(setup, house=edit.house)))
    if edit.entry is None:
        return Change(edit, removed=tuple((at, items[at]) for at in edit.positions))
    if edit.action is Action.RECORD:
        return Change(edit, added=((len(items), Item(edit.entry)),))
    (at,) = edit.positions
    if edit.action is Action.INSERT:
        return Change(edit, added=((at, Item(edit.entry, inserted=True)),))
    return Change(edit, ((at, items[at]),), ((at, Item(edit.entry, was=items[at].entry)),))
