from scorekeeper.games.pocha.entries import SUITS, Bids, Tricks
from tests.support.random_play import split


def legal(kind, table, random):
    cards, seats = table.deal.cards, table.in_turn
    if kind is Tricks:
        tricks = dict(zip(seats, split(random, cards, len(seats)), strict=True))
        return Tricks(tricks=table.per_seat(tricks))
    bids = {seat: random.randint(0, min(cards, 2)) for seat in seats[:-1]}
    barred = cards - sum(bids.values())
    bids[table.dealer] = random.choice([bid for bid in range(cards + 1) if bid != barred])
    trump = random.choice(list(SUITS)) if table.asks_trumps else None
    return Bids(bids=table.per_seat(bids), trump=trump)
