from scorekeeper.games.preference.entries import BIDS, Hand, Passed
from tests.support.random_play import split


def legal(kind, table, random):
    if kind is Passed:
        return Passed()
    soloist = random.choice(table.active)
    seats = [seat for seat in table.active if seat == soloist or random.random() < 0.7]
    tricks = dict(zip(seats, split(random, 10, len(seats)), strict=True)) if len(seats) > 1 else {}
    highest_bid, trump = random.choice(list(BIDS.items()))
    return Hand(
        soloist=soloist,
        trump=trump,
        bid=random.choice([None, random.randint(1, highest_bid)]),
        tricks=table.per_seat(tricks),
        from_hand=random.random() < 0.2,
    )
