from typing import Annotated

from pydantic import StrictBool

from scorekeeper.engine.entry import Asks, Entry, Seat, Whole
from scorekeeper.engine.names import Names
from scorekeeper.engine.text import Series, Text, Value, _, ngettext, pgettext
from scorekeeper.games.cego.contracts import CONTRACTS, FIXED_CONTRACTS, Contract, FixedContract

Soloist = Annotated[Seat, Asks(_("Who was the soloist?"))]
_WHICH_CONTRACT = Asks(_("Which contract was played?"))


class CountedGame(Entry):
    kind = "game"
    label = pgettext("one deal of Cego", "Game")

    soloist: Soloist
    contract: Annotated[Contract, _WHICH_CONTRACT]
    against_solo: StrictBool = False
    points: Whole | None = None
    card_sum: Whole | None = None
    tricks: Whole | None = None

    def describe(self, names: Names) -> Value:
        name, contract = names.of(self.soloist), CONTRACTS[self.contract]
        facts = [_("%(name)s plays %(contract)s", name=name, contract=contract)]
        if self.against_solo:
            facts.append(_("over a Solo"))
        if self.points is not None:
            facts.append(ngettext("%(num)s card point", "%(num)s card points", self.points))
        if self.tricks is not None:
            facts.append(ngettext("%(num)s trick", "%(num)s tricks", self.tricks))
        if self.card_sum is not None:
            facts.append(_("cards worth %(sum)s", sum=self.card_sum))
        return Series(tuple(facts))


class Special(Entry):
    kind = "special"
    label = _("Game at a fixed price")

    soloist: Soloist
    contract: Annotated[FixedContract, _WHICH_CONTRACT]
    won: StrictBool

    def describe(self, names: Names) -> Value:
        return outcome(names.of(self.soloist), FIXED_CONTRACTS[self.contract], won=self.won)


class Raeuber(Entry):
    kind = "raeuber"
    label = pgettext("Cego contract", "Räuber")

    loser: Annotated[Seat, Asks(_("Who lost the Räuber?"))]
    tied: tuple[Seat, ...] | None = None
    doubled: StrictBool = False

    @property
    def losers(self) -> tuple[int, ...]:
        return (self.loser, *(self.tied or ()))

    def describe(self, names: Names) -> Value:
        if self.tied and self.doubled:
            return _("%(names)s lose a doubled Räuber", names=names.listed(self.losers))
        if self.tied:
            return _("%(names)s lose the Räuber", names=names.listed(self.losers))
        if self.doubled:
            return _("%(name)s loses a doubled Räuber", name=names.of(self.loser))
        return _("%(name)s loses the Räuber", name=names.of(self.loser))


def outcome(name: Value, contract: Text, *, won: bool) -> Text:
    if won:
        return _("%(name)s wins: %(contract)s", name=name, contract=contract)
    return _("%(name)s loses: %(contract)s", name=name, contract=contract)
