from dataclasses import dataclass

from scorekeeper.engine.options import HouseRules, Preset, choice, number, switch
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _

HIGHEST_LIMIT = 10


@dataclass(frozen=True)
class House(HouseRules):
    knock_limit: int = number(10, 0, HIGHEST_LIMIT, _("Most deadwood for a knock"))
    oklahoma: bool = switch(
        False, _("Oklahoma"), hint=_("The first upcard sets each hand’s limit."), app_default=True
    )
    spades_double: bool = switch(
        False,
        _("Spades double"),
        hint=_("In Oklahoma, a hand whose upcard is a spade scores double."),
        app_default=True,
    )
    hollywood: bool = switch(
        False, _("Hollywood"), hint=_("Three games at once."), fixed=True, app_default=True
    )
    undercut_bonus: int = number(10, 0, 100, _("Bonus for an undercut"))
    gin_bonus: int = number(20, 0, 100, _("Bonus for gin"), app_default=True)
    big_gin_bonus: int = number(
        0,
        0,
        100,
        _("Bonus for big gin"),
        hint=_("In place of the bonus for gin. With 0, big gin is not played."),
        app_default=True,
    )
    target: int = number(
        100,
        0,
        1000,
        _("Points to win the game"),
        hint=_("With 0, you play until you finish the session."),
        app_default=True,
    )
    game_bonus: int = number(100, 0, 1000, _("Bonus for winning the game"), app_default=True)
    box_bonus: int = number(
        20,
        0,
        100,
        _("Box bonus"),
        hint=_("For each hand won, to both players, at the end."),
        app_default=True,
    )
    shutout: str = choice(
        "game_bonus",
        {"none": _("Nothing"), "game_bonus": _("The game bonus"), "all": _("The winner’s total")},
        _("What doubles if the loser won no hand"),
        app_default=True,
    )
    next_dealer: str = choice(
        "winner",
        {"winner": _("The hand’s winner"), "loser": _("Its loser"), "alternate": _("Each in turn")},
        _("Who deals next"),
        app_default=True,
    )

    @property
    def doubles_spades(self) -> bool:
        return self.oklahoma and self.spades_double

    def check(self, players: int) -> None:
        if self.hollywood and not self.target:
            raise Refusal(_("Hollywood needs more than 0 points to win a game."), "target")


MODERN = Preset(
    _("Modern"), {"undercut_bonus": 25, "gin_bonus": 25, "big_gin_bonus": 31, "box_bonus": 25}
)
SIMPLE = Preset(_("Simple"), {"gin_bonus": 0, "target": 0, "game_bonus": 0, "box_bonus": 0})
