from typing import Annotated, Literal

from pydantic import StrictBool

from scorekeeper.engine.bock import SETS_OFF_BOCK
from scorekeeper.engine.entry import Asks, Entry, PerSeat, Seat, Whole
from scorekeeper.engine.names import Names
from scorekeeper.engine.text import Series, Text, Value, _, ngettext, pgettext
from scorekeeper.games.skat.contracts import CONTRACTS, STEPS, Announcement, Contract
from scorekeeper.games.skat.house import RAMSCH

Result = Literal["won", "won_schneider", "won_schwarz", "lost", "lost_schneider", "lost_schwarz"]

RESULTS = {"won": pgettext("Skat result", "Won"), "lost": pgettext("Skat result", "Lost")}
DOUBLES = {"kontra": pgettext("Skat", "Kontra"), "re": pgettext("Skat", "Re")}
WHO_LOST = _("Who took the most card points?")


class Round(Entry):
    bock: StrictBool = False

    def _described(self, *facts: Value | None) -> Series:
        bock = SETS_OFF_BOCK if self.bock else None
        return Series(tuple(fact for fact in (*facts, bock) if fact is not None))


class SoloGame(Round):
    kind = "game"
    label = pgettext("Skat", "Game")

    soloist: Annotated[Seat, Asks(_("Who was the soloist?"))]
    contract: Annotated[Contract, Asks(_("Which contract was played?"))]
    matadors: Whole | None = None
    hand: StrictBool = False
    announced: Announcement | None = None
    result: Annotated[Result, Asks(_("Did the soloist win?"))]
    bid: Whole | None = None
    doubled: Literal["kontra", "re"] | None = None

    @property
    def outcome(self) -> str:
        """By the cards alone: "won" or "lost"."""
        return self.result.partition("_")[0]

    @property
    def margin(self) -> str:
        """What either side suffered: "schneider", "schwarz" or nothing."""
        return self.result.partition("_")[2]

    @property
    def with_matadors(self) -> Text:
        contract = CONTRACTS[self.contract]
        if not self.matadors:
            return contract
        if self.matadors > 0:
            return _("%(contract)s with %(count)s", contract=contract, count=self.matadors)
        return _("%(contract)s without %(count)s", contract=contract, count=-self.matadors)

    def describe(self, names: Names) -> Value:
        name = names.of(self.soloist)
        return self._described(
            _("%(name)s plays %(contract)s", name=name, contract=self.with_matadors),
            STEPS["hand"] if self.hand else None,
            STEPS.get(f"{self.announced}_announced") or STEPS.get(self.announced or ""),
            None if self.bid is None else pgettext("Skat", "bid %(bid)s", bid=self.bid),
            DOUBLES.get(self.doubled or ""),
            pgettext("Skat result", "won")
            if self.outcome == "won"
            else pgettext("Skat result", "lost"),
            STEPS.get(self.margin),
        )


class Passed(Round):
    kind = "passed"
    label = _("All passed")

    def describe(self, names: Names) -> Value:
        return self._described(self.label)


class RamschRound(Round):
    doublings: Whole | None = None

    @property
    def doublings_in_words(self) -> Text:
        return ngettext("%(num)s doubling", "%(num)s doublings", self.doublings or 0)

    def _described(self, *facts: Value | None) -> Series:
        return super()._described(*facts, self.doublings_in_words if self.doublings else None)


class Ramsch(RamschRound):
    kind = "ramsch"
    label = RAMSCH

    losers: Annotated[tuple[Seat, ...], Asks(WHO_LOST)]
    points: Annotated[Whole, Asks(_("How many card points did the loser take?"))]

    def title(self, names: Names) -> Text:
        return ngettext(
            "%(names)s loses the Ramsch",
            "%(names)s lose the Ramsch",
            len(self.losers),
            names=names.listed(self.losers),
        )

    @property
    def card_points(self) -> Text:
        return ngettext("%(num)s card point", "%(num)s card points", self.points)

    def describe(self, names: Names) -> Value:
        return self._described(self.title(names), self.card_points)


class March(RamschRound):
    kind = "march"
    label = _("March: every trick of a Ramsch")

    seat: Annotated[Seat, Asks(_("Who took every trick?"))]

    def title(self, names: Names) -> Text:
        return _("%(name)s takes every trick of the Ramsch", name=names.of(self.seat))

    def describe(self, names: Names) -> Value:
        return self._described(self.title(names))


class PaperList(Entry):
    kind = "list"
    label = _("A list kept on paper")
    is_round = False

    points: PerSeat
    won: PerSeat
    lost: PerSeat

    def describe(self, names: Names) -> Value:
        rows = zip(self.points, self.won, self.lost, strict=False)
        said = [with_games(*(number or 0 for number in row)) for row in rows]
        return _("%(change)s: %(what)s", change=self.label, what=names.paired(said))


def with_games(points: Value, won: int, lost: int) -> Text:
    return _("%(points)s (won %(won)s, lost %(lost)s)", points=points, won=won, lost=lost)
