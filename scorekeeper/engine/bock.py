"""Bock rounds: a round can set off one for each player, and each of those counts double."""

from dataclasses import dataclass
from typing import Any, Self

from scorekeeper.engine.options import switch
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.table import House, Table
from scorekeeper.engine.text import Text, _, ngettext

SETS_OFF_BOCK = _("sets off bock rounds")
HIGHEST_FACTOR = 8


def bock_option() -> Any:
    return switch(
        False,
        _("Bock rounds"),
        hint=_("The table says what sets them off. Then one round for each player counts double."),
    )


def bock_stacks_option() -> Any:
    return switch(
        False,
        _("Bock rounds stack"),
        hint=_("New ones start at once, and double those that are due: up to 8 times in all."),
    )


def check_bock(*, set_off: bool, played: bool, rule: str) -> None:
    if set_off and not played:
        raise Refusal(_("This table’s house rules leave out bock rounds."), "bock", rule=rule)


@dataclass(frozen=True, kw_only=True)
class BockTable(Table[House]):
    bock_rounds: int = 0
    """Those due, the next round included. They stay due if the house rule is switched off."""
    stacked: tuple[int, ...] = ()
    """The factors of the first of those, if some were stacked. The others count double."""

    @property
    def bock_factor(self) -> int:
        return self._factor(0)

    def _factor(self, ahead: int) -> int:
        if ahead < len(self.stacked):
            return self.stacked[ahead]
        return 2 if ahead < self.bock_rounds else 1

    @property
    def bock_step(self) -> Text:
        """For the working of a bock round."""
        if self.bock_factor == 2:
            return _("Doubled in a bock round")
        return _("Times %(factor)s in a bock round", factor=self.bock_factor)

    @property
    def bock_remark(self) -> Text:
        """For the working of a round that sets off bock rounds."""
        return ngettext(
            "This sets off %(num)s bock round.",
            "This sets off %(num)s bock rounds.",
            len(self.playing),
        )

    def with_bock_counted(self, *, set_off: bool, stacks: bool) -> Self:
        """After a round, which uses one up. New ones follow those due, or stack on them."""
        left = self.but(bock_rounds=max(0, self.bock_rounds - 1), stacked=self.stacked[1:])
        if not set_off:
            return left
        added = len(self.playing)
        if not stacks:
            return left.but(bock_rounds=left.bock_rounds + added)
        doubled = (min(2 * left._factor(ahead), HIGHEST_FACTOR) for ahead in range(added))
        stacked = (*doubled, *left.stacked[added:])
        return left.but(bock_rounds=max(left.bock_rounds, added), stacked=stacked)
