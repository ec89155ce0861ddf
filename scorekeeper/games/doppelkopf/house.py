from dataclasses import dataclass

from scorekeeper.engine.bock import bock_option, bock_stacks_option
from scorekeeper.engine.options import HouseRules, Preset, choice, switch
from scorekeeper.engine.round_limit import rounds_each_option, rounds_option
from scorekeeper.engine.text import _


@dataclass(frozen=True)
class House(HouseRules):
    counting: str = choice(
        "zero_sum",
        {"zero_sum": _("Plus and minus"), "winners": _("Plus only"), "losers": _("Minus only")},
        _("Points are written as"),
        fixed=True,
        decides_result=True,
    )
    announcements: str = choice(
        "add",
        {"add": _("Add 2 each"), "double": _("Double the game")},
        _("“Re” and “Kontra”"),
    )
    against_queens: bool = switch(
        True,
        _("A point against the queens"),
        hint=_("Kontra gets it for winning, except against a solo."),
    )
    solo_extras: bool = switch(False, _("Extra points count in a solo too"))
    bock: bool = bock_option()
    bock_stacks: bool = bock_stacks_option()
    rounds: int = rounds_option()
    rounds_each: int = rounds_each_option()


PRESETS = {
    "tournament": Preset(_("Tournament"), {"rounds_each": 6}),
    "pub": Preset(_("Pub"), {"announcements": "double", "bock": True}),
}
