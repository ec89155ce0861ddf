"""What Pocha's rules page shows."""

from itertools import groupby

from scorekeeper.engine.decks import FRENCH, SPANISH, Face
from scorekeeper.engine.options import nearest
from scorekeeper.engine.text import Series, Text, Value, _, pgettext
from scorekeeper.engine.tricks import Trick, TrickRules, suits_of
from scorekeeper.games.pocha.entries import SUITS
from scorekeeper.games.pocha.house import PRESETS, House, schedule
from scorekeeper.games.pocha.score import round_score

DECK, ORDER = SPANISH, tuple("A3KNJ76542")
FRENCH_DECK, FRENCH_ORDER = FRENCH, tuple("AKQJT98765432")
WIZARD_CARDS = {
    "W": Face(pgettext("card", "Wizard"), picture="wizard"),
    "J": Face(pgettext("card", "Jester"), picture="fool"),
}
SUIT_NAMES = dict(zip(("AO", "AC", "AE", "AB"), SUITS.values(), strict=True))
TAKEN_OUT = ("2E", "2B", "2C", "2O", "4E")

TURNED_UP, FRENCH_TURNED_UP = "5E", "TS"
_HANDS = {
    "Ana": ("KC 5O 7B", "KC"),
    "Ben": ("3C 4C JO", "3C"),
    "Cy": ("4E AO 6B", "4E"),
    "Dora": ("AC 6C NE", "6C"),
}
_FRENCH_HANDS = {
    "Ana": ("KH 9D TC", "KH"),
    "Ben": ("AH TH JD", "AH"),
    "Cy": ("9S AD QC", "9S"),
    "Dora": ("QH 9H JS", "9H"),
}


def is_pocha(house: House) -> bool:
    """Oh Hell and Wizard go clockwise, and in them nobody has to beat a card or to trump."""
    return not nearest(PRESETS, house) <= {"oh_hell", "wizard"}


def has_wizards(house: House) -> bool:
    return not is_pocha(house) and house.deck == PRESETS["wizard"].changes["deck"]


def trick(house: House) -> Trick:
    order, hands = (ORDER, _HANDS) if house.spanish else (FRENCH_ORDER, _FRENCH_HANDS)
    trumps, *suits = suits_of(order, "EOCB" if house.spanish else "SHDC")
    return TrickRules(suits=suits, trumps=trumps, must_beat=is_pocha(house)).play(hands)


def scores(house: House, bid: int) -> dict[int, int]:
    """For each number of tricks up to two more than the bid."""
    return {taken: round_score(bid, taken, house) for taken in range(bid + 3)}


def rounds(house: House, players: int) -> int:
    return len(schedule(house, players))


def hand_sizes(house: House, players: int) -> Series:
    """The schedule in short: 3 rounds of 1, 2 up to 12, 3 rounds of 13, 12 down to 1."""
    parts: list[Value] = []
    run: list[int] = []
    for deal, equal in groupby(schedule(house, players)):
        times = len(list(equal))
        if deal.special:
            parts.append(_("%(hand)s ×%(times)s", hand=deal.special, times=times))
            run = []
        elif times > 1:
            parts.append(_("%(times)s rounds of %(cards)s", times=times, cards=deal.cards))
            run = []
        elif run and deal.cards not in run:
            run.append(deal.cards)
            parts[-1] = _from_to(run[0], deal.cards)
        else:
            run = [deal.cards]
            parts.append(deal.cards)
    return Series(tuple(parts))


def _from_to(first: int, last: int) -> Text:
    if first < last:
        return _("%(first)s up to %(last)s", first=first, last=last)
    return _("%(first)s down to %(last)s", first=first, last=last)
