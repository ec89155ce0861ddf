"""Austrian Preference: a soloist, two opponents who may stay home, and a pot."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Feat, Line
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import Value, _, ngettext
from scorekeeper.games.preference.entries import BIDS, SUITS, Hand, Passed
from scorekeeper.games.preference.house import House
from scorekeeper.games.preference.ledger import Ledger

TRICKS, SOLOIST_NEEDS, DEFENDER_NEEDS = 10, 6, 2


@dataclass(frozen=True, kw_only=True)
class State(Table[House]):
    most_active = 3

    pot: int = 0

    @property
    def pot_with_stake(self) -> int:
        """As it lies during a round. The sheet books the dealer's stake only with the result."""
        return self.pot + self.house.stake

    @property
    def zero_sum(self) -> bool:
        return True


class Preference(Game[State]):
    key = "preference"
    name = _("Preference")
    blurb = _("The Austrian game: go along, or stay home.")
    players = range(3, 5)
    house = House
    state = State
    entries = (Hand, Passed)
    feats = {key: _("Won as soloist: %(contract)s", contract=suit) for key, suit in SUITS.items()}

    def apply(self, table: State, entry: Entry) -> Step[State]:
        ledger, stake = Ledger(table.pot), table.house.stake
        dealer = table.names[table.dealer]
        why = _("%(name)s deals, and pays %(stake)s into the pot.", name=dealer, stake=stake)
        ledger.into_pot(table.dealer, stake, why)
        if isinstance(entry, Hand):
            line = _hand(table, entry, ledger)
        else:
            line = _line(table, entry.label, ledger)
        return table.scored(line).but(pot=ledger.pot).dealt_on(), [line]

    def pot(self, table: State) -> int:
        return table.pot

    def closing_lines(self, table: State) -> Step[State]:
        if not table.pot:
            return table, []
        share, odd = divmod(table.pot, len(table.names))
        poorest = sorted(table.seats, key=lambda seat: table.totals[seat])[:odd]
        working = [_("The pot of %(pot)s gives %(share)s each.", pot=table.pot, share=share)]
        if poorest:
            names = table.names.listed(poorest)
            working.append(_("What is left goes to the lowest: %(names)s.", names=names))
        changes = tuple(share + (seat in poorest) for seat in table.seats)
        line = Line(_("The pot is shared out"), changes, tuple(working), is_round=False)
        return table.scored(line).but(pot=0), [line]


def check_bid(hand: Hand) -> None:
    if hand.bid is None:
        return
    if hand.bid not in BIDS:
        raise Refusal(_("A bid is 1, 2, 3 or 4."), "bid", rule="bidding")
    allowed = [suit for bid, suit in BIDS.items() if bid >= hand.bid]
    if hand.trump not in allowed:
        reason = _(
            "After a bid of %(bid)s, trumps can’t be lower than %(suit)s.",
            bid=hand.bid,
            suit=SUITS[allowed[0]],
        )
        raise Refusal(reason, "trump", rule="bidding")


def _hand(table: State, hand: Hand, ledger: Ledger) -> Line:
    check_bid(hand)
    tricks = _tricks(table, hand)
    won = not tricks or tricks[hand.soloist] >= SOLOIST_NEEDS
    if tricks:
        _pay_tricks(table, tricks, ledger)
        _take_penalties(table, hand.soloist, tricks, ledger)
    else:
        name = table.names[hand.soloist]
        why = _("Both stayed home: %(name)s takes the pot of %(pot)s.", name=name, pot=ledger.pot)
        ledger.from_pot(hand.soloist, ledger.pot, why)
    if hand.trump == "hearts" and table.house.hearts_bonus:
        _settle_hearts(table, hand.soloist, won, ledger)
    marks: dict[int, Value] = {}
    for seat in table.active:
        ledger.changes.setdefault(seat, 0)
        if seat in tricks:
            marks[seat] = ngettext("%(num)s trick", "%(num)s tricks", tricks[seat])
        elif seat != hand.soloist:
            marks[seat] = _("home")
    feat = Feat(hand.soloist, hand.trump, won)
    return _line(table, hand.contract(table.names), ledger, table.per_seat(marks), (feat,))


def _line(
    table: State,
    title: Value,
    ledger: Ledger,
    marks: tuple[Value | None, ...] = (),
    feats: tuple[Feat, ...] = (),
) -> Line:
    working = (*ledger.working, _("The pot now holds %(pot)s.", pot=ledger.pot))
    return Line(title, table.per_seat(ledger.changes), working, marks, feats=feats)


def _tricks(table: State, hand: Hand) -> dict[int, int]:
    """The tricks of those who played; nobody's, if both opponents stayed home."""
    table.check_active(hand.soloist, "soloist")
    tricks = table.given(hand.tricks, "tricks", table.active)
    soloist = table.names[hand.soloist]
    if tricks and hand.soloist not in tricks:
        reason = _("%(name)s is the soloist, and can’t stay home.", name=soloist)
        raise Refusal(reason, "tricks", hand.soloist, rule="going-along")
    if len(tricks) == 1:
        reason = _(
            "Both opponents stayed home, so no tricks were played. Tap “Home” for %(name)s too.",
            name=soloist,
        )
        raise Refusal(reason, "tricks", hand.soloist, rule="going-along")
    for seat, taken in tricks.items():
        if not 0 <= taken <= TRICKS:
            raise Refusal(_("A player takes 0 to 10 tricks."), "tricks", seat, rule="play")
    if tricks and sum(tricks.values()) != TRICKS:
        reason = _(
            "The tricks add up to %(total)s, but must make %(tricks)s.",
            total=sum(tricks.values()),
            tricks=TRICKS,
        )
        raise Refusal(reason, "tricks", rule="play")
    return tricks


def _pay_tricks(table: State, tricks: Mapping[int, int], ledger: Ledger) -> None:
    rate = ledger.pot // TRICKS if table.house.trick_pay == "tenth" else 1
    for seat, taken in tricks.items():
        ledger.from_pot(seat, taken * rate)
    paid = table.names.paired(table.per_seat({seat: n * rate for seat, n in tricks.items()}))
    ledger.working.append(_("A trick takes %(rate)s from the pot: %(paid)s.", rate=rate, paid=paid))


def _take_penalties(table: State, soloist: int, tricks: Mapping[int, int], ledger: Ledger) -> None:
    house = table.house
    for seat, taken in tricks.items():
        if seat == soloist:
            needed, penalty = SOLOIST_NEEDS, house.soloist_penalty
        else:
            needed, penalty = DEFENDER_NEEDS, house.defender_penalty
        if taken < needed and penalty:
            why = _(
                "%(name)s needed %(needed)s tricks, and pays %(penalty)s into the pot.",
                name=table.names[seat],
                needed=needed,
                penalty=penalty,
            )
            ledger.into_pot(seat, penalty, why)


def _settle_hearts(table: State, soloist: int, won: bool, ledger: Ledger) -> None:
    name, bonus = table.names[soloist], table.house.hearts_bonus
    for seat in table.active:
        if seat != soloist:
            ledger.between(seat, soloist, bonus if won else -bonus)
    ledger.working.append(
        _("Hearts: each opponent pays %(name)s %(bonus)s.", name=name, bonus=bonus)
        if won
        else _("Hearts: %(name)s pays each opponent %(bonus)s.", name=name, bonus=bonus)
    )
