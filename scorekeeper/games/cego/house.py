from dataclasses import dataclass

from scorekeeper.engine.options import HouseRules, Preset, choice, number, switch
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.round_limit import rounds_each_option
from scorekeeper.engine.text import _

_NOT_PLAYED = _("0 if your table doesn’t play it")


@dataclass(frozen=True)
class House(HouseRules):
    counting: str = choice(
        "threes",
        {"threes": _("In threes"), "twos": _("In twos"), "plain": _("Simply added")},
        _("The cards are counted"),
        app_default=True,
    )
    payment: str = choice(
        "margin",
        {"margin": _("The exact margin"), "bands": _("The margin in bands of 5")},
        _("A game is paid by"),
        app_default=True,
    )
    round_to: int = number(5, 1, 10, _("Round payments up to a multiple of"), app_default=True)
    halbe: bool = switch(
        False,
        _("Play the Halbe"),
        hint=_("A contract above Cego. The five higher ones each count one more."),
        app_default=True,
    )
    ulti: int = number(80, 0, 1000, _("Price of an Ulti"), hint=_NOT_PLAYED, app_default=True)
    piccolo: int = number(40, 0, 1000, _("Price of a Piccolo"), hint=_NOT_PLAYED, app_default=True)
    bettel: int = number(30, 0, 1000, _("Price of a Bettel"), hint=_NOT_PLAYED, app_default=True)
    raeuber: int = number(40, 0, 1000, _("Price of a Räuber"), hint=_NOT_PLAYED, app_default=True)
    rounds_each: int = rounds_each_option()

    def check(self, players: int) -> None:
        if self.counting == "twos" and players == 3:
            raise Refusal(
                _("Three play with 51 cards, which can’t be counted in twos."),
                "counting",
                rule="counting",
            )

    @property
    def prices(self) -> dict[str, int]:
        """Of the soloist's fixed-price contracts that this table plays."""
        prices = {"ulti": self.ulti, "piccolo": self.piccolo, "bettel": self.bettel}
        return {contract: price for contract, price in prices.items() if price}


PRESETS = {
    "championship": Preset(
        _("Championship"),
        {"counting": "twos", "payment": "bands", "round_to": 10, "halbe": True, "rounds_each": 6},
    ),
    "simple": Preset(
        _("Simple"),
        {"counting": "plain", "round_to": 1, "ulti": 0, "piccolo": 0, "bettel": 0, "raeuber": 0},
    ),
}
