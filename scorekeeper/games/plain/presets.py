"""Family games that are nothing but house rules of the plain sheet."""

from scorekeeper.engine.options import GamePreset
from scorekeeper.engine.text import _, pgettext

_GOING_OUT = pgettext("part of a score", "Going out")
_CARDS = {_("Melded cards"): 1, _("Cards in hand"): -1}

PRESETS = {
    "Canasta": GamePreset(
        {"target": 5000},
        {
            _("Natural canastas"): 500,
            _("Mixed canastas"): 300,
            _("Red threes"): 100,
            _("Bonus for all four red threes"): 400,
            _("Red threes with no meld"): -100,
            _GOING_OUT: 100,
            _("Bonus for going out concealed"): 100,
            **_CARDS,
        },
        two_teams_of=(4, 6),
    ),
    "Burraco": GamePreset(
        {"target": 2005},
        {
            _("Clean burracos"): 200,
            _("Semi-clean burracos"): 150,
            _("Dirty burracos"): 100,
            _GOING_OUT: 100,
            _("Pozzetto not taken"): -100,
            **_CARDS,
        },
        two_teams_of=(4, 6),
    ),
    "Hearts": GamePreset(
        {"lowest_wins": True, "target": 100, "round_sum": 26, "play_on_tie": True}
    ),
    "Scopa": GamePreset({"target": 11, "play_on_tie": True}, two_teams_of=(4,)),
    "Chinchón": GamePreset(
        {"lowest_wins": True, "target": 101, "at_target": "knocks_out", "rebuys": 1}
    ),
}
