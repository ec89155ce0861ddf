"""Pocha's house rules, and the rounds that they lay out."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.engine.options import HouseRules, Preset, choice, number, switch
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.games.pocha.entries import FRENCH_SUITS, SUITS

SPANISH_DECK, LARGEST_DECK = 40, 120

SCHEDULES = {
    "standard": _("Standard"),
    "long": _("Long"),
    "short": _("Short"),
    "up": _("Rising"),
    "down": _("Falling"),
    "down_up": _("Falling, then rising"),
}
DIRECTIONS = {"on": _("To the next player"), "back": _("To the player before")}
INDIAN, AUCTION, GOLD, PLAY_OFF = _("Indian"), _("Auction"), _("Gold"), _("Play-off")


@dataclass(frozen=True)
class House(HouseRules):
    deck: int = number(
        SPANISH_DECK,
        20,
        LARGEST_DECK,
        _("Cards in the deck"),
        hint=_("Unless it is 40, hearts stand for cups and diamonds for coins."),
        fixed=True,
    )
    schedule: str = choice(
        "standard",
        SCHEDULES,
        _("Schedule"),
        hint=_(
            "Standard: everyone deals a smallest and a largest hand. "
            "Long: everyone also deals a smallest hand at the end. "
            "Short: once up and once down."
        ),
        fixed=True,
    )
    max_cards: int = number(
        0,
        0,
        LARGEST_DECK // 3,
        _("Largest hand"),
        hint=_("0 means all the deck allows."),
        fixed=True,
    )
    min_cards: int = number(1, 1, LARGEST_DECK // 3, _("Smallest hand"), fixed=True)
    deal_passes: str = choice("on", DIRECTIONS, _("The deal passes"), app_default=True)
    indian_rounds: int = number(
        0,
        0,
        9,
        _("Indian rounds"),
        hint=_("One card each, which only the others see."),
        fixed=True,
        app_default=True,
    )
    indian_first: bool = switch(False, _("The Indian rounds come first"), fixed=True)
    auction_rounds: int = number(
        0,
        0,
        9,
        _("Auction rounds"),
        hint=_("The highest bidder chooses trumps."),
        fixed=True,
        app_default=True,
    )
    gold_rounds: int = number(
        0, 0, 9, _("Gold rounds"), hint=_("Coins are trumps."), fixed=True, app_default=True
    )
    exact_bonus: int = number(10, 0, 100, _("Points for an exact bid"))
    per_trick: int = number(5, 0, 100, _("Points for each trick of an exact bid"))
    miss_penalty: int = number(5, 0, 100, _("Points lost for each trick over or under"))
    per_trick_missed: int = number(0, 0, 100, _("Points for each trick of a missed bid"))
    cups_factor: int = number(2, 1, 10, _("Factor when cups are trumps"))
    coins_factor: int = number(3, 1, 10, _("Factor when coins are trumps"))
    dealer_barred: bool = switch(True, _("The dealer may not make the bids add up"))
    play_off: bool = switch(True, _("A play-off breaks a tie for first place"), fixed=True)

    def check(self, players: int) -> None:
        if self.max_cards > self.deck // players:
            reason = _(
                "The deck gives %(players)s players at most %(most)s cards each.",
                players=players,
                most=self.deck // players,
            )
            raise Refusal(reason, "max_cards")
        if self.min_cards > self.largest_hand(players):
            reason = _(
                "The smallest hand can’t be larger than the largest, which is %(most)s.",
                most=self.largest_hand(players),
            )
            raise Refusal(reason, "min_cards")

    def largest_hand(self, players: int) -> int:
        return self.max_cards or self.deck // players

    @property
    def spanish(self) -> bool:
        return self.deck == SPANISH_DECK

    @property
    def suits(self) -> Mapping[str, Text]:
        return SUITS if self.spanish else FRENCH_SUITS

    @property
    def trumps_count(self) -> bool:
        return self.cups_factor > 1 or self.coins_factor > 1

    def factor(self, trump: str | None) -> int:
        return {"cups": self.cups_factor, "coins": self.coins_factor}.get(trump or "", 1)


_NO_FACTORS = {"cups_factor": 1, "coins_factor": 1}
PRESETS = {
    "quick": Preset(_("Quick game"), {"schedule": "short", "max_cards": 4}),
    "oh_hell": Preset(
        _("Oh Hell"),
        {
            "deck": 52,
            "schedule": "down_up",
            "per_trick": 1,
            "per_trick_missed": 1,
            "miss_penalty": 0,
            "play_off": False,
            **_NO_FACTORS,
        },
    ),
    "wizard": Preset(
        _("Wizard"),
        {
            "deck": 60,
            "schedule": "up",
            "exact_bonus": 20,
            "per_trick": 10,
            "miss_penalty": 10,
            "dealer_barred": False,
            "play_off": False,
            **_NO_FACTORS,
        },
    ),
}


class Deal(NamedTuple):
    cards: int
    special: Text | None = None

    @property
    def is_auction(self) -> bool:
        return self.special == AUCTION

    @property
    def in_coins(self) -> bool:
        return self.special in (GOLD, PLAY_OFF)


@lru_cache(maxsize=256)
def schedule(house: House, players: int) -> tuple[Deal, ...]:
    most = house.largest_hand(players)
    usual = [Deal(cards) for cards in _hand_sizes(house.schedule, house.min_cards, most, players)]
    indian = [Deal(1, INDIAN)] * house.indian_rounds
    return (
        *(indian + usual if house.indian_first else usual + indian),
        *[Deal(most, AUCTION)] * house.auction_rounds,
        *[Deal(most, GOLD)] * house.gold_rounds,
    )


def _hand_sizes(name: str, least: int, most: int, players: int) -> list[int]:
    if least == most:
        return [least] * players
    rising = list(range(least + 1, most))
    falling = rising[::-1]
    before_the_end = [*[least] * players, *rising, *[most] * players, *falling]
    return {
        "standard": [*before_the_end, least],
        "long": [*before_the_end, *[least] * players],
        "short": [least, *rising, most, *falling, least],
        "up": [least, *rising, most],
        "down": [most, *falling, least],
        "down_up": [most, *falling, least, *rising, most],
    }[name]


def cards_to_take_out(players: int) -> tuple[Text, ...]:
    in_order = (
        _("the two of swords"),
        _("the two of clubs"),
        _("the two of cups"),
        _("the two of coins"),
        _("the four of swords"),
    )
    return in_order[: SPANISH_DECK % players]
