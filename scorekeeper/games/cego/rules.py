"""Cego: one soloist against the rest, each of whom pays or is paid the game's value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Feat, Line
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.round_limit import why_it_ends
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import Text, _
from scorekeeper.games.cego.contracts import CONTRACTS, FIXED_CONTRACTS, played
from scorekeeper.games.cego.entries import CountedGame, Raeuber, Special, outcome
from scorekeeper.games.cego.house import PRESETS, House
from scorekeeper.games.cego.payment import each_pays, payment
from scorekeeper.games.cego.points import Deck

HOW_MANY_TRICKS = _("How many tricks did the soloist take?")
TYPED_AND_COUNTED = _("The counter is in use too. Empty this box, or choose “Ignore the counter”.")


@dataclass(frozen=True, kw_only=True)
class State(Table[House]):
    most_active = 4

    @property
    def zero_sum(self) -> bool:
        return True

    @property
    def deck(self) -> Deck:
        return Deck.for_players(len(self.names))


class Cego(Game[State]):
    key = "cego"
    name = _("Cego")
    blurb = _("The Black Forest’s tarock: one against the rest.")
    players = range(3, 6)
    house = House
    state = State
    presets = PRESETS
    entries = (CountedGame, Special, Raeuber)
    feats = {
        key: _("Won as soloist: %(contract)s", contract=contract)
        for key, contract in (CONTRACTS | FIXED_CONTRACTS).items()
    }

    def expects(self, table: State) -> Sequence[type[Entry]]:
        priced = {Special: table.house.prices, Raeuber: table.house.raeuber}
        return [kind for kind in self.entries if priced.get(kind, True)]

    def why_not(self, table: State, kind: type[Entry]) -> Refusal:
        return Refusal(_not_played(kind.label), rule="fixed-price")

    def apply(self, table: State, entry: Entry) -> Step[State]:
        if isinstance(entry, CountedGame):
            line = _counted_game(table, entry)
        elif isinstance(entry, Special):
            line = _special(table, entry)
        else:
            assert isinstance(entry, Raeuber)
            line = _raeuber(table, entry)
        after = table.scored(line).dealt_on()
        endings = why_it_ends(after)
        return after.but(finished=bool(endings)), [replace(line, working=(*line.working, *endings))]


def _counted_game(table: State, game: CountedGame) -> Line:
    table.check_active(game.soloist, "soloist")
    contract = CONTRACTS[game.contract]
    if game.contract not in played(table.house):
        raise Refusal(_not_played(contract), "contract", rule="contracts")
    if game.against_solo and game.contract == "solo":
        raise Refusal(_("A Solo can’t be bid over a Solo."), "against_solo", rule="bidding")
    total = table.deck.total(table.house.counting)
    points, counting = _points(table, game, total)
    paid = payment(table.house, game, points, total)
    return Line(
        outcome(table.names[game.soloist], contract, won=paid.won),
        _from_each(table, game.soloist, paid.value if paid.won else -paid.value),
        (*counting, *paid.working),
        feats=(Feat(game.soloist, game.contract, paid.won),),
    )


def _points(table: State, game: CountedGame, total: int) -> tuple[int, list[Text]]:
    """The soloist's, and the working if the app counted them."""
    if game.points is not None:
        if game.card_sum is not None or game.tricks is not None:
            raise Refusal(TYPED_AND_COUNTED, "points")
        if not 0 <= game.points <= total:
            reason = _("The soloist has 0 to %(total)s card points.", total=total)
            raise Refusal(reason, "points", rule="counting")
        return game.points, []
    if game.card_sum is None and game.tricks is None:
        raise Refusal(_("Enter the soloist’s card points, or use the counter."), "points")
    if game.tricks is None:
        raise Refusal(HOW_MANY_TRICKS, "tricks")
    if game.card_sum is None:
        raise Refusal(_("Tap the pile’s high cards, or enter the sum of its values."), "card_sum")
    points = table.deck.points(game.card_sum, game.tricks, table.house.counting)
    working = _(
        "The pile’s %(cards)s cards add up to %(sum)s, which counts %(points)s of %(total)s.",
        cards=table.deck.pile_size(game.tricks),
        sum=game.card_sum,
        points=points,
        total=total,
    )
    return points, [working]


def _special(table: State, game: Special) -> Line:
    table.check_active(game.soloist, "soloist")
    price = table.house.prices.get(game.contract)
    if price is None:
        raise Refusal(_not_played(FIXED_CONTRACTS[game.contract]), "contract", rule="fixed-price")
    return Line(
        game.describe(table.names),
        _from_each(table, game.soloist, price if game.won else -price),
        (each_pays(price, won=game.won),),
        feats=(Feat(game.soloist, game.contract, game.won),),
    )


def _raeuber(table: State, game: Raeuber) -> Line:
    losers = _losers(table, game)
    price, others = table.house.raeuber * (2 if game.doubled else 1), len(table.names) - len(losers)
    changes = tuple(price * (-others if seat in losers else len(losers)) for seat in table.seats)
    working = each_pays(price, won=False)
    if game.tied:
        working = _("Each loser pays %(price)s to everyone who didn’t lose.", price=price)
    return Line(game.describe(table.names), changes, (working,))


def _losers(table: State, game: Raeuber) -> set[int]:
    table.check_active(game.loser, "loser")
    losers = {game.loser}
    for seat in game.tied or ():
        table.check_active(seat, "tied")
        if seat in losers:
            reason = _("%(name)s is among the losers already.", name=table.names[seat])
            raise Refusal(reason, "tied")
        losers.add(seat)
    if losers.issuperset(table.active):
        reason = _("Not everyone who held cards can lose the Räuber.")
        raise Refusal(reason, "tied", rule="fixed-price")
    return losers


def _from_each(table: State, payee: int, value: int) -> tuple[int, ...]:
    """The dealer of five pays too."""
    others = len(table.names) - 1
    return tuple(value * others if seat == payee else -value for seat in table.seats)


def _not_played(contract: Text) -> Text:
    return _("This table’s house rules leave out “%(contract)s”.", contract=contract)
