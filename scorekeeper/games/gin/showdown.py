"""What the two players showed after a knock, from their numbers or from their cards."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.engine.cards import card_label, check_cards, rank_in_suits
from scorekeeper.engine.entry import one_of
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import Text, _, ngettext
from scorekeeper.games.gin.entries import Knock
from scorekeeper.games.gin.house import HIGHEST_LIMIT, House
from scorekeeper.games.gin.melds import Cards, Spread, best_spreads, is_set

HAND = 10
MOST_DEADWOOD = 100
"""Ten tens and court cards with no meld among them, which takes two packs."""

WHAT_LIMIT = _("What limit did the upcard set?")


class Showing(NamedTuple):
    knocker: int
    """The knocker's deadwood."""
    opponent: int
    """The opponent's, after laying off."""
    big_gin: bool
    working: tuple[Text, ...] = ()


def shown(table: Table[House], entry: Knock) -> Showing:
    table.check_playing(entry.knocker, "knocker")
    limit = _limit(table.house, entry)
    if entry.spade and not table.house.doubles_spades:
        reason = _("This table doesn’t play Oklahoma with spades double.")
        raise Refusal(reason, "spade", rule="variants")
    neither = _("Enter each player’s deadwood.")
    both = _(
        "Enter the deadwood or tap the cards, not both. "
        "To go by the numbers, turn on “Ignore the cards”."
    )
    one_of(entry, "deadwood", "cards", neither=neither, both=both)
    if entry.big_gin and not table.house.big_gin_bonus:
        raise Refusal(_("This table doesn’t play big gin."), "big_gin", rule="gin")
    showing = _by_numbers(table, entry) if entry.cards is None else _by_cards(table, entry)
    if showing.knocker > limit:
        reason = _(
            "%(name)s can’t knock with %(deadwood)s: the limit is %(limit)s.",
            name=table.names[entry.knocker],
            deadwood=showing.knocker,
            limit=limit,
        )
        field = "deadwood" if entry.cards is None else "cards"
        raise Refusal(reason, field, entry.knocker, rule="knocking")
    return showing


def _limit(house: House, entry: Knock) -> int:
    if not house.oklahoma:
        if entry.limit is not None:
            reason = _("The upcard sets the limit only in Oklahoma.")
            raise Refusal(reason, "limit", rule="variants")
        return house.knock_limit
    if entry.limit is None:
        raise Refusal(WHAT_LIMIT, "limit")
    if not 0 <= entry.limit <= HIGHEST_LIMIT:
        reason = _("The limit is from 0 to %(most)s.", most=HIGHEST_LIMIT)
        raise Refusal(reason, "limit", rule="variants")
    return entry.limit


def _by_numbers(table: Table[House], entry: Knock) -> Showing:
    deadwood = table.given(
        entry.deadwood or (),
        "deadwood",
        table.seats,
        missing=lambda name: _("Enter %(name)s’s deadwood, even if it is 0.", name=name),
    )
    for seat, points in deadwood.items():
        if not 0 <= points <= MOST_DEADWOOD:
            reason = _("Deadwood is from 0 to %(most)s.", most=MOST_DEADWOOD)
            raise Refusal(reason, "deadwood", seat)
    if entry.big_gin and deadwood[entry.knocker]:
        raise Refusal(_("Big gin leaves the knocker no deadwood."), "big_gin", rule="gin")
    return Showing(deadwood[entry.knocker], deadwood[table.after(entry.knocker)], entry.big_gin)


def _by_cards(table: Table[House], entry: Knock) -> Showing:
    if entry.big_gin:
        reason = _("With the cards, leave this off: eleven melded cards are big gin by themselves.")
        raise Refusal(reason, "big_gin")
    knocker, opponent = entry.knocker, table.after(entry.knocker)
    hands = _hands(table, entry)
    spread, reply = best_spreads(hands[knocker], hands[opponent])
    big_gin = len(hands[knocker]) > HAND
    if big_gin and spread.loose:
        reason = _("Eleven cards count only as big gin, with all of them melded.")
        raise Refusal(reason, "cards", knocker, rule="gin")
    working = (*_told(table.names[knocker], spread), *_told(table.names[opponent], reply))
    return Showing(spread.deadwood, reply.deadwood, big_gin, working)


def _hands(table: Table[House], entry: Knock) -> list[Cards]:
    given = table.given(entry.cards or (), "cards", table.seats)
    hands = [given.get(seat, ()) for seat in table.seats]
    for seat, hand in enumerate(hands):
        check_cards(hand, "cards", seat, rule="two-packs")
    if shared := tuple(card_label(card) for card in hands[1] if card in hands[0]):
        reason = _("Both hands can’t hold %(cards)s.", cards=shared)
        raise Refusal(reason, "cards", 1, rule="two-packs")
    # A hand that is half tapped is counted before one that is not begun.
    for seat in sorted(table.seats, key=lambda seat: not hands[seat]):
        most = HAND + 1 if seat == entry.knocker and table.house.big_gin_bonus else HAND
        if not HAND <= len(hands[seat]) <= most:
            reason = ngettext(
                "%(name)s has %(num)s card, and a hand has ten.",
                "%(name)s has %(num)s cards, and a hand has ten.",
                len(hands[seat]),
                name=table.names[seat],
            )
            raise Refusal(reason, "cards", seat, rule="deal")
    return hands


def _told(name: str, spread: Spread) -> Iterator[Text]:
    if spread.melds:
        yield _("%(name)s melds %(melds)s.", name=name, melds=tuple(map(_meld, spread.melds)))
    if spread.laid_off:
        cards = tuple(map(card_label, spread.laid_off))
        yield _("%(name)s lays off %(cards)s.", name=name, cards=cards)
    if spread.loose:
        cards = tuple(map(card_label, spread.loose))
        yield _("%(name)s is left with %(cards)s.", name=name, cards=cards)


def _meld(meld: Cards) -> Text:
    if is_set(meld):
        return rank_in_suits(meld[0][0], (card[1] for card in meld))
    return _("%(low)s–%(high)s", low=card_label(meld[0]), high=card_label(meld[-1]))
