from dataclasses import dataclass

from scorekeeper.engine.options import HouseRules, choice, number
from scorekeeper.engine.text import _


@dataclass(frozen=True)
class House(HouseRules):
    rounds: int = number(
        4,
        0,
        100,
        _("Rounds to play"),
        hint=_("0 to play until you finish the session"),
        fixed=True,
        app_default=True,
    )
    decide_by: str = choice(
        "points",
        {"points": _("Points"), "rounds": _("Rounds won")},
        _("The totals count"),
        fixed=True,
        decides_result=True,
    )
