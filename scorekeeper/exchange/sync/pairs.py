"""A stored session beside the other side's version, and what is to become of it.

The import's plan compares the sheets by descent. It leaves the rest alone: the details, the names
and the bin. Those go through the three-way merge that two phones' forms go through.
"""

from scorekeeper.engine.common import Join
from scorekeeper.engine.names import folded
from scorekeeper.exchange.listed import Listed
from scorekeeper.exchange.plan import Choice, Step, Verdict
from scorekeeper.exchange.session_file import items_of
from scorekeeper.exchange.sync.fingerprints import DETAILS, Fingerprint
from scorekeeper.exchange.travelling import by_descent
from scorekeeper.sessions.conflicts import three_way_merge
from scorekeeper.sessions.descent import may_sit_otherwise, saves_of
from scorekeeper.sessions.session import Session


class Pair:
    """`base` is the session as both sides last knew it. `choice` decides where they clash."""

    def __init__(
        self, step: Step, stored: Session, listed: Listed, base: Fingerprint, choice: Choice | None
    ) -> None:
        self.step, self.stored, self.listed, self._base = step, stored, listed, base
        self._columns = {"date": stored.date, "counts_as": stored.game.key, **listed.details}
        self._their_names, self._saves = _names_in(listed), saves_of(stored)
        self._ours = Fingerprint.of_session(vars(stored), stored.table.names)
        self._theirs = Fingerprint.of_session(self._columns, self._their_names)
        self._descent = by_descent(self._saves, listed.saves)
        self._keeps = choice is Choice.KEEP_STORED
        self.is_reseated = self._is_reseated()
        self.verdict = self._compare_sheets()
        is_diverged = self.verdict is Verdict.DIVERGED
        self.takes_sheet = self.verdict is Verdict.NEWER or (
            is_diverged and choice is Choice.REPLACE
        )
        self._details, self.clashes = self._merge_details()
        self.names, names_clash = self._merge_names()
        self.clashes += ["names"] * names_clash
        self.waits = (is_diverged or bool(self.clashes)) and not choice

    @property
    def can_take_sheet(self) -> bool:
        """As a save, which needs the same game and seats. Their names may be others by now."""
        keys, setup = self.listed.keys, self.stored.sheet.setup
        fits = (setup.game.key, len(setup.names)) == (
            keys.get("game"),
            len(items_of(keys, "players")),
        )
        is_related = self.step.is_a_save or bool(self._descent)
        is_no_table = self.step.verdict is Verdict.DIVERGED and not self.step.can_replace
        return fits and is_related and not is_no_table

    @property
    def can_be_chosen(self) -> bool:
        """Undo must be able to seat the other sheet's players again, which it does by name."""
        return self.can_take_sheet and (self._has_same_players or not self.is_reseated)

    @property
    def _has_same_players(self) -> bool:
        starting = len(self.stored.sheet.setup.names)
        return {*self._ours.names[:starting]} == {*self._theirs.names[:starting]}

    def _is_reseated(self) -> bool:
        if self._descent is Verdict.SAME:
            return False
        if self._descent and self._base.save:
            return may_sit_otherwise(self._saves, self.listed.saves)
        # The saves may be from before they were marked.
        ours, theirs = self._ours.names, self._theirs.names
        has_moved = any(name in ours and ours.index(name) != at for at, name in enumerate(theirs))
        return has_moved or may_sit_otherwise(self._saves, self.listed.saves)

    @property
    def binned(self) -> bool:
        return bool(self._details["binned"])

    @property
    def new_columns(self) -> dict[str, object]:
        taken = (part for part in DETAILS if self._details[part] != self._ours.details[part])
        return {name: self._columns.get(name, "") for part in taken for name in DETAILS[part]}

    @property
    def names_to_give_up(self) -> dict[str, str]:
        """The new ones of starting players whose old name a latecomer has taken since."""
        starting = self.stored.sheet.setup.names
        renamed, latecomers = zip(starting, self.names, strict=False), self.names[len(starting) :]
        return {old: new for old, new in renamed if new != old and old in latecomers}

    @property
    def supersedes(self) -> bool:
        """The stored sheet stays in place of one that it doesn't descend from."""
        is_unrelated = bool(self.listed.saves) and self.listed.saves[-1] not in self._saves
        return (is_unrelated or self.verdict is Verdict.DIVERGED) and not self.takes_sheet

    @property
    def is_ahead(self) -> bool:
        """Whether it will have something that the other side lacks."""
        names = Fingerprint.of_session({}, self.names).names
        has_others = (self._details, names) != (self._theirs.details, self._theirs.names)
        return has_others or self.supersedes or self.verdict is Verdict.OLDER

    def _compare_sheets(self) -> Verdict:
        verdict = self.step.verdict
        if Verdict.NEWER in (verdict, self._descent):
            verdict = Verdict.NEWER if self.can_take_sheet else Verdict.DIVERGED
        # A side that has undone an import looks older, but has given those saves up.
        base = self._base.save
        has_gone_back = base and not (base in self._saves and base in self.listed.saves)
        return Verdict.DIVERGED if has_gone_back and verdict is not Verdict.SAME else verdict

    def _merge_details(self) -> tuple[dict[str, object], list[str]]:
        ours, theirs = self._ours, self._theirs
        first, second = (ours, theirs) if self._keeps else (theirs, ours)
        merged, clashes = three_way_merge(self._base.details, first.details, second.details)
        played_on = Verdict.OLDER if theirs.binned else Verdict.NEWER
        if ours.binned != theirs.binned and (
            self.verdict is Verdict.DIVERGED or (merged["binned"] and self.verdict is played_on)
        ):
            return merged | {"binned": first.binned}, [*clashes, "binned"]
        return merged, clashes

    def _merge_names(self) -> tuple[list[str], bool]:
        """Those of the sheet that holds, with what the other side has renamed."""
        sides = [
            (self._ours.names, self.stored.table.names),
            (self._theirs.names, self._their_names),
        ]
        (holding, names), (other, other_names) = reversed(sides) if self.takes_sheet else sides
        base, merged, has_clash = self._base.names, list(names), False
        if self.is_reseated:
            return merged, False
        starting = len(self.stored.sheet.setup.names)
        # On another sheet, a latecomer's seat may be another person's.
        shared = holding[:starting] if self.verdict is Verdict.DIVERGED else holding
        for seat, (held, name) in enumerate(zip(shared, other, strict=False)):
            old = base[seat] if seat < len(base) else None
            if name not in (held, old):
                clashes = held != old and seat < starting
                if held == old or (clashes and self._keeps == self.takes_sheet):
                    merged[seat] = other_names[seat]
                has_clash |= clashes
        if len({*map(folded, merged)}) < len(merged):  # each side gave that name to another
            is_chosen = self._keeps == self.takes_sheet and len(other) == len(holding)
            return list(other_names if is_chosen else names), True
        return merged, has_clash


def _names_in(listed: Listed) -> list[str]:
    entries = (each for each in items_of(listed.keys, "entries") if isinstance(each, dict))
    latecomers = (each.get("name") for each in entries if each.get("kind") == Join.kind)
    return [*map(str, (*items_of(listed.keys, "players"), *latecomers))]
