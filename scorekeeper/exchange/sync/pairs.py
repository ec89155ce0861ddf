"""A stored session beside the other side's version, and what is to become of it.

The import's plan compares the sheets by descent. It leaves the rest alone: the details, the names
and the bin. Those go through the three-way merge that two phones' forms go through.
"""

from collections.abc import Sequence

from scorekeeper.engine.common import Join
from scorekeeper.engine.names import folded
from scorekeeper.exchange.listed import Listed
from scorekeeper.exchange.plan import Choice, Step, Verdict
from scorekeeper.exchange.session_file import items_of
from scorekeeper.exchange.sync.fingerprints import DETAILS, Fingerprint
from scorekeeper.exchange.travelling import by_descent
from scorekeeper.sessions.conflicts import three_way_merge


class Pair:
    def __init__(
        self,
        step: Step,
        listed: Listed,
        our_names: Sequence[str],
        base: Fingerprint,
        choice: Choice | None,
    ) -> None:
        """`base` is the session as both sides last knew it. `choice` decides where they clash."""
        self.listed, self.stored, self._verdict = listed, step.stored[0], step.verdict
        self._our_names, self._their_names = our_names, _names_in(listed)
        self._ours = Fingerprint.of_session(self.stored._asdict(), our_names)
        self._theirs = Fingerprint.of_session(listed.details, self._their_names)
        self._descent = by_descent(self.stored.saves.split(), listed.saves)
        # Their sheets can then wait until one is restored.
        self._are_binned = self._ours.binned and self._theirs.binned
        self._choice = choice
        self._merged, self.waits = self._merge(base)

    def _merge(self, base: Fingerprint) -> tuple[dict[str, object], bool]:
        keeps = self._choice is Choice.KEEP_STORED
        first, second = (self._ours, self._theirs) if keeps else (self._theirs, self._ours)
        merged, clashes = three_way_merge(base.details, first.details, second.details)
        if self._are_binned:
            return merged, False
        played_on = Verdict.OLDER if self._theirs.binned else Verdict.NEWER
        if self._verdict is Verdict.DIVERGED or (merged["binned"] and self._verdict is played_on):
            return merged | {"binned": first.binned}, not self._choice
        return merged, bool(clashes) and not self._choice

    @property
    def binned(self) -> bool:
        return bool(self._merged["binned"])

    @property
    def takes_sheet(self) -> bool:
        is_chosen = self._verdict is Verdict.DIVERGED and self._choice is Choice.REPLACE
        return (is_chosen or self._verdict is Verdict.NEWER) and not self._are_binned

    @property
    def supersedes(self) -> bool:
        """The stored sheet was chosen, or both sides have entered the same."""
        return self._descent is Verdict.DIVERGED and not (self.takes_sheet or self._are_binned)

    @property
    def is_ahead(self) -> bool:
        """Whether the other side is to take the stored sheet."""
        return self.supersedes or (self._verdict is Verdict.OLDER and not self._are_binned)

    @property
    def new_details(self) -> dict[str, object]:
        """By column."""
        taken = (part for part in DETAILS if self._merged[part] != self._ours.details[part])
        return {name: self.listed.details.get(name, "") for part in taken for name in DETAILS[part]}

    @property
    def new_names(self) -> dict[str, str]:
        """By the stored ones. A name at another seat means a new order, unless no save differs."""
        if self._merged["names"] == self._ours.names:
            return {}
        pairs = zip(self._our_names, self._their_names, strict=False)
        changed = {old: new for old, new in pairs if folded(old) != folded(new)}
        ours, theirs = ({*map(folded, names)} for names in (self._our_names, self._their_names))
        has_moved = any(
            folded(new) in ours or folded(old) in theirs for old, new in changed.items()
        )
        return changed if not has_moved or self._descent is Verdict.SAME else {}


def _names_in(listed: Listed) -> list[str]:
    entries = (each for each in items_of(listed.keys, "entries") if isinstance(each, dict))
    latecomers = (each.get("name") for each in entries if each.get("kind") == Join.kind)
    return [*map(str, (*items_of(listed.keys, "players"), *latecomers))]
