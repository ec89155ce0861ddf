"""What a round of Pocha is worth, and the working behind it."""

from collections.abc import Mapping

from scorekeeper.engine.line import Feat, Line
from scorekeeper.engine.names import Names
from scorekeeper.engine.text import Series, Signed, Text, Value, _, ngettext
from scorekeeper.games.pocha.house import Deal, House


def round_score(bid: int, taken: int, house: House) -> int:
    if taken == bid:
        return house.exact_bonus + house.per_trick * taken
    return house.per_trick_missed * taken - house.miss_penalty * abs(taken - bid)


def score_round(
    names: Names,
    house: House,
    deal: Deal,
    trump: str | None,
    bids: Mapping[int, int],
    tricks: Mapping[int, int],
) -> Line:
    factor = house.factor(trump)
    scores = {seat: round_score(bids[seat], tricks[seat], house) * factor for seat in bids}
    seats = range(len(names))
    return Line(
        title=_title(house, deal, trump),
        changes=tuple(scores.get(seat) for seat in seats),
        working=tuple(
            _working(names[seat], bids[seat], tricks[seat], house, factor, scores[seat])
            for seat in bids
        ),
        marks=tuple(f"{tricks[seat]}/{bids[seat]}" if seat in bids else None for seat in seats),
        feats=tuple(Feat(seat, "exact_bid", bids[seat] == tricks[seat]) for seat in bids),
    )


def _title(house: House, deal: Deal, trump: str | None) -> Value:
    cards = ngettext("%(num)s card", "%(num)s cards", deal.cards)
    suit = house.suits[trump] if trump else None
    if suit and house.factor(trump) > 1:
        suit = _("%(suit)s ×%(factor)s", suit=suit, factor=house.factor(trump))
    return Series(tuple(part for part in (deal.special, cards, suit) if part))


def _working(name: str, bid: int, taken: int, house: House, factor: int, score: int) -> Text:
    if taken == bid:
        formula = f"{house.exact_bonus} + {house.per_trick} × {taken}"
    elif house.per_trick_missed:
        formula = f"{house.per_trick_missed} × {taken}"
        if house.miss_penalty:
            formula += f" − {house.miss_penalty} × {abs(taken - bid)}"
    else:
        formula = f"−{house.miss_penalty} × {abs(taken - bid)}"
    if factor > 1:
        formula = f"({formula}) × {factor}"
    return _(
        "%(name)s bid %(bid)s and took %(taken)s: %(formula)s = %(score)s",
        name=name,
        bid=bid,
        taken=taken,
        formula=formula,
        score=Signed(score),
    )
