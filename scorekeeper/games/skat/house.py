from dataclasses import dataclass

from scorekeeper.engine.bock import bock_option
from scorekeeper.engine.options import HouseRules, Preset, choice, number, switch
from scorekeeper.engine.round_limit import rounds_option
from scorekeeper.engine.text import _, pgettext

RAMSCH = pgettext("Skat", "Ramsch")
KONTRA_AND_RE = pgettext("Skat", "Kontra and Re")
_TOURNAMENT, _BIERLACHS = _("Tournament"), pgettext("Skat", "Bierlachs")


@dataclass(frozen=True)
class House(HouseRules):
    scoring: str = choice(
        "classic",
        {
            "classic": pgettext("Skat", "Classic"),
            "tournament": _TOURNAMENT,
            "money": pgettext("Skat", "For money"),
            "beer": _BIERLACHS,
        },
        _("Scoring"),
        hint=_(
            "Classic scores only the soloist. A tournament adds the Seeger-Fabian points. "
            "For money, everyone pays or is paid. Bierlachs has only minus points."
        ),
        fixed=True,
        decides_result=True,
    )
    rounds: int = rounds_option()
    limit: int = number(
        0, 0, 10_000, _("End when someone has this many minus points"), hint=_("0 is no limit.")
    )
    kontra: bool = switch(
        False, KONTRA_AND_RE, hint=_("Kontra doubles a game, and Re doubles it again.")
    )
    ramsch: bool = switch(
        False, RAMSCH, hint=_("Played when all pass: whoever takes the most card points loses.")
    )
    bock: bool = bock_option()


PRESETS = {
    "tournament": Preset(_TOURNAMENT, {"scoring": "tournament", "rounds": 48}),
    "tournament_of_three": Preset(
        _("Tournament for three"), {"scoring": "tournament", "rounds": 36}
    ),
    "pub": Preset(_("Pub"), {"scoring": "money", "kontra": True, "ramsch": True, "bock": True}),
    "bierlachs": Preset(_BIERLACHS, {"scoring": "beer", "limit": 501}),
}
