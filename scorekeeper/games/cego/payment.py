"""What a counted game is worth, with the working."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from scorekeeper.engine.text import Text, _, ngettext
from scorekeeper.games.cego import contracts
from scorekeeper.games.cego.entries import CountedGame
from scorekeeper.games.cego.house import House

BAND = 5
OVER_A_SOLO = 1


@dataclass(frozen=True)
class Payment:
    won: bool
    value: int
    working: tuple[Text, ...]


def payment(house: House, game: CountedGame, points: int, total: int) -> Payment:
    lead = points - Fraction(total, 2)
    won, margin = lead > 0, max(1, ceil(abs(lead)))
    working = []
    if house.payment == "bands" and margin % BAND:
        exact, margin = margin, _rounded_up(margin, BAND)
        working.append(_("A margin of %(exact)s counts as %(band)s.", exact=exact, band=margin))
    factor = contracts.factor(house, game.contract, won=won)
    if game.against_solo:
        factor += OVER_A_SOLO
        working.append(_("Bid over a Solo, it counts one step more."))
    value = _rounded_up(margin * factor, house.round_to)
    working.append(
        ngettext(
            "%(contract)s ×%(factor)s, %(num)s point, margin %(margin)s: %(payment)s",
            "%(contract)s ×%(factor)s, %(num)s points, margin %(margin)s: %(payment)s",
            points,
            contract=contracts.CONTRACTS[game.contract],
            factor=factor,
            margin=margin,
            payment=each_pays(value, won=won, exact=margin * factor),
        )
    )
    return Payment(won, value, tuple(working))


def each_pays(value: int, *, won: bool, exact: int | None = None) -> Text:
    if exact is None or exact == value:
        return _("%(value)s from each", value=value) if won else _("%(value)s to each", value=value)
    if won:
        return _("%(exact)s, rounded to %(value)s from each", exact=exact, value=value)
    return _("%(exact)s, rounded to %(value)s to each", exact=exact, value=value)


def _rounded_up(number: int, step: int) -> int:
    return number + -number % step
