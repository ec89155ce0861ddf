"""17 + 4: each player stakes against the banker, and settles with the banker alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from scorekeeper.engine.dealer_words import DealerWords
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Feat, Line
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import Text, _, pgettext
from scorekeeper.games.seventeen_four.entries import Result, Round
from scorekeeper.games.seventeen_four.house import House
from scorekeeper.games.seventeen_four.showdown import checked_results, checked_stakes

_SIGNS = {"won": 1, "lost": -1, "push": 0}


@dataclass(frozen=True, kw_only=True)
class State(Table[House]):
    """The banker is the `dealer`."""

    last_bank: int | None = None
    usual_stakes: Mapping[int, int] = field(default_factory=dict)
    """Each seat's latest, kept while it holds the bank or sits out."""

    @property
    def zero_sum(self) -> bool:
        return True

    @property
    def challengers(self) -> list[int]:
        """Those who may stake, from the banker's left."""
        return self.in_turn[:-1]

    @property
    def offered_stakes(self) -> dict[int, int]:
        """Each player's usual stake, or the table's smallest for one who has not staked yet."""
        bank, usual = self.last_bank, self.usual_stakes
        if bank is None:
            return {}
        smallest = min(usual.values())
        return {seat: min(usual.get(seat, smallest), bank) for seat in self.challengers}


class SeventeenFour(Game[State]):
    key = "seventeen-four"
    name = _("17 + 4")
    blurb = _("Get closer to 21 than the bank.")
    players = range(2, 9)
    house = House
    state = State
    entries = (Round,)
    feats = {"won": _("Stakes won against the bank")}
    dealer_words = DealerWords(
        badge=pgettext("holds the bank", "bank"),
        menu_item=_("Set the banker"),
        change=_("Change of banker"),
        who_first=_("Who holds the bank first?"),
        who_next=_("Who takes the bank?"),
        who_dealt=_("Who held the bank?"),
        is_next=lambda name: _("%(name)s takes the bank", name=name),
        shifts_from=lambda number, name, other: _(
            "Later bankers would shift: %(name)s would hold the bank in what is now "
            "round %(number)s, not %(other)s.",
            number=number,
            name=name,
            other=other,
        ),
        shifts_next=lambda name, other: _(
            "%(name)s would hold the bank next, not %(other)s.", name=name, other=other
        ),
        first_is_missing=_("The first banker must be one of the players."),
        who_sits_where=_("Who sits where? The same player still holds the bank first."),
    )
    takes_latecomers = True
    fewest_after_leaving = 2

    def apply(self, table: State, entry: Entry) -> Step[State]:
        assert isinstance(entry, Round)
        stakes = checked_stakes(table, entry)
        line = _line(table, entry, stakes, checked_results(table, entry, stakes))
        usual = _usual_stakes(table, stakes, entry.bank_call)
        table = table.scored(line).but(last_bank=entry.bank, usual_stakes=usual)
        return table.dealt_on() if table.house.bank_passes else table, [line]


def _usual_stakes(table: State, stakes: Mapping[int, int], caller: int | None) -> dict[int, int]:
    """A call of bank is for one round, so it doesn't replace the caller's usual stake."""
    before = {seat: stake for seat, stake in table.usual_stakes.items() if seat not in table.out}
    kept = {caller: before[caller]} if caller is not None and caller in before else {}
    return {**before, **stakes, **kept}


def _line(
    table: State, entry: Round, stakes: Mapping[int, int], results: Mapping[int, Result]
) -> Line:
    names, banker = table.names, table.dealer
    changes = {seat: stake * _SIGNS[results[seat]] for seat, stake in stakes.items()}
    changes[banker] = -sum(changes.values())
    working = [_settled(names[seat], stake, results[seat]) for seat, stake in stakes.items()]
    if entry.bank_call is not None:
        working.insert(0, _("%(name)s calls bank.", name=names[entry.bank_call]))
    return Line(
        _("%(name)s holds the bank with %(bank)s", name=names[banker], bank=entry.bank),
        table.per_seat(changes),
        tuple(working),
        marks=entry.worded_hands(),
        feats=tuple(Feat(seat, "won", result == "won") for seat, result in results.items()),
    )


def _settled(name: str, stake: int, result: Result) -> Text:
    match result:
        case "won":
            return _("%(name)s wins %(stake)s from the bank.", name=name, stake=stake)
        case "lost":
            return _("%(name)s loses %(stake)s to the bank.", name=name, stake=stake)
        case "push":
            return _("%(name)s ties, and keeps the stake of %(stake)s.", name=name, stake=stake)
