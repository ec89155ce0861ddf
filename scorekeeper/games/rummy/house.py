from dataclasses import dataclass

from scorekeeper.engine.options import HouseRules, Preset, choice, number
from scorekeeper.engine.round_limit import rounds_option
from scorekeeper.engine.text import _, pgettext


@dataclass(frozen=True)
class House(HouseRules):
    scoring: str = choice(
        "penalty",
        {
            "penalty": _("As penalty points"),
            "winner": _("For the winner"),
            "zero_sum": _("Paid to the winner"),
        },
        _("How the cards left are scored"),
        hint=_("With penalty points the lowest total wins, otherwise the highest."),
        fixed=True,
        decides_result=True,
    )
    hand_factor: int = number(
        2, 1, 4, _("Factor for hand rummy"), hint=_("With 1, it counts like any other round.")
    )
    ace: int = number(11, 1, 50, _("Value of an ace"))
    joker: int = number(20, 1, 50, _("Value of a joker"))
    target: int = number(
        0, 0, 10_000, _("End when someone reaches"), hint=_("With 0, play until you stop.")
    )
    rounds: int = rounds_option()


AMERICAN = Preset(pgettext("rummy", "American"), {"scoring": "winner", "ace": 1, "target": 100})
