"""A session's edits, folded into its entries and into what can be undone and redone.

Nothing stored is ever changed. A correction, a deletion and an undo are each one more edit.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from scorekeeper.engine.common import Dealer
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.options import HouseRules
from scorekeeper.engine.parts import Part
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
    VERSION = "version"
    """Takes a file's version: its set-up, and no entries from the first that differs."""
    EXTEND = "extend"
    """One of that version's further entries. It is undone together with the `VERSION`."""
    UNDO = "undo"
    REDO = "redo"


RawData = dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class Edit:
    action: Action
    entries: tuple[Entry, ...] = ()
    """Those that it adds."""
    at: tuple[int, ...] = ()
    """The index that each of them gets, ascending. `RECORD` adds at the end."""
    positions: tuple[int, ...] = ()
    """The indices that it removes, ascending; for `RESEAT`, the old seats in their new order."""
    house: HouseRules | None = None
    parts_from: tuple[int, ...] | None = None
    """For `HOUSE`, the `former_places` of its parts."""
    first_dealer: int | None = None
    order: tuple[int, ...] = ()
    """For `VERSION`, the old seats in their new order."""
    formdata: RawData | None = None
    """The form as it was entered, where that is more than its entry holds."""
    revision: int = 0
    """The session's revision once the edit is saved."""


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    """An entry, how it was entered, and whether it was corrected or inserted."""

    entry: Entry
    formdata: RawData | None = None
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
    def subjects(self) -> list[tuple[int, Item]]:
        """What it was about, leaving out a change of dealer that only came with a round."""
        touched = self.added or self.removed
        return [pair for pair in touched if not isinstance(pair[1].entry, Dealer)] or list(touched)

    @property
    def moves_counts(self) -> bool:
        """Whether a form from its other side would put a count on the wrong part."""
        if self.action is Action.VERSION and self.setups:
            return len({setup.house.listed_parts() for setup in self.setups}) > 1
        places = self.edit.parts_from or ()
        return places != tuple(range(len(places)))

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
            if edit.action is Action.EXTEND:
                added = (*done[-1].added, (len(items), Item(edit.entries[0])))
                done[-1] = replace(done[-1], added=added)
                items.append(added[-1][1])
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
    if edit.action is Action.RECORD:
        return Change(edit, added=((len(items), Item(edit.entries[0], edit.formdata)),))
    if edit.house and edit.parts_from is not None:
        old, places = setup.house.listed_parts(), edit.parts_from
        moved = tuple((at, _with_parts(item, old, places)) for at, item in enumerate(items))
        return Change(
            edit, tuple(enumerate(items)), moved, (setup, replace(setup, house=edit.house))
        )
    removed = tuple((at, items[at]) for at in edit.positions)
    added = tuple(
        (at, _item(entry, edit, [item for _at, item in removed]))
        for at, entry in zip(edit.at, edit.entries, strict=True)
    )
    dealer = setup.dealer if edit.first_dealer is None else edit.first_dealer
    seated = setup.reseated(edit.order) if edit.order else setup
    after = replace(seated, house=edit.house or setup.house, dealer=dealer)
    return Change(edit, removed, added, (setup, after) if after != setup else None)


def _with_parts(item: Item, old: Sequence[Part], places: Sequence[int]) -> Item:
    """Each count stays with its part."""
    was = item.was and item.was.with_parts(old, places)
    return replace(item, entry=item.entry.with_parts(old, places), was=was)


def _item(entry: Entry, edit: Edit, removed: list[Item]) -> Item:
    """An added entry corrects the removed one of its kind, or else the last that was removed."""
    old = next((item for item in reversed(removed) if item.entry.kind == entry.kind), None)
    if old and old.entry == entry:
        return replace(old, formdata=edit.formdata or old.formdata)
    if not old and edit.action is Action.CORRECT and entry is edit.entries[-1]:
        old = removed[-1]
    return Item(entry, edit.formdata, was=old.entry if old else None, inserted=old is None)
