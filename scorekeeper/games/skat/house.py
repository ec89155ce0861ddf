from dataclasses import dataclass

from scorekeeper.engine.bock import bock_option, bock_stacks_option
from scorekeeper.engine.options import HouseRules, Preset, choice, number, switch
from scorekeeper.engine.round_limit import rounds_each_option, rounds_option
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
    rounds_each: int = rounds_each_option()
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
    bock_stacks: bool = bock_stacks_option()


PRESETS = {
    "tournament": Preset(_TOURNAMENT, {"scoring": "tournament", "rounds_each": 12}),
    "pub": Preset(_("Pub"), {"scoring": "money", "kontra": True, "ramsch": True, "bock": True}),
    "bierlachs": Preset(_BIERLACHS, {"scoring": "beer", "limit": 501}),
}
