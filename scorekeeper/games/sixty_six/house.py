from dataclasses import dataclass

from scorekeeper.engine.options import HouseRules, Preset, choice, nearest, number, switch
from scorekeeper.engine.text import _


@dataclass(frozen=True)
class House(HouseRules):
    game_points: int = number(7, 1, 21, _("Game points to win a game"), fixed=True)
    shutout_double: bool = switch(
        True,
        _("Schneider counts double"),
        hint=_("A game won against no game point counts as two."),
    )
    match: int = number(
        0,
        0,
        50,
        _("Games to win the session"),
        hint=_("With 0, you play until you finish the session."),
    )
    next_dealer: str = choice(
        "alternate",
        {"alternate": _("Each in turn"), "winner": _("The hand’s winner")},
        _("Who deals next"),
    )

    # Rules halfway between the two games are neither, and the pages then speak of both.

    @property
    def is_schnapsen(self) -> bool:
        return "sixty-six" not in nearest(PRESETS, self)

    @property
    def is_sixty_six(self) -> bool:
        return nearest(PRESETS, self) == {"sixty-six"}


PRESETS = {
    "default": Preset(_("Schnapsen"), {}),
    "tournament": Preset(_("Tournament"), {"match": 2, "shutout_double": False}),
    "sixty-six": Preset(_("Sixty-Six"), {"next_dealer": "winner", "shutout_double": False}),
}
