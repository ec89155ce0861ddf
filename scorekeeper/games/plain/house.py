from dataclasses import dataclass

from scorekeeper.engine.numbers import MAX_AMOUNT
from scorekeeper.engine.options import HouseRules, number, switch
from scorekeeper.engine.round_limit import rounds_option
from scorekeeper.engine.text import _


@dataclass(frozen=True)
class House(HouseRules):
    lowest_wins: bool = switch(False, _("The lowest total wins"), decides_result=True)
    target: int = number(
        0, 0, MAX_AMOUNT, _("End when someone reaches"), hint=_("With 0, play until you stop.")
    )
    rounds: int = rounds_option()
    zero_sum: bool = switch(False, _("Each round adds up to 0"), fixed=True, decides_result=True)
