from scorekeeper.games.gin.entries import Dead, Knock
from tests.games.gin.hands import melded_hands


def legal(kind, table, random):
    if kind is Dead:
        return Dead()
    house, knocker = table.house, random.choice(table.seats)
    limit = random.choice([0, 4, 10]) if house.oklahoma else house.knock_limit
    big_gin = house.big_gin_bonus > 0 and random.random() < 0.2
    if random.random() < 0.3:
        sizes = (3, 4, 4) if big_gin else (3, 3, 3, 1) if limit == 10 else (3, 3, 4)
        own, other = melded_hands(random, sizes)
        keys = {"cards": table.per_seat({knocker: own, 1 - knocker: other})}
    else:
        own = 0 if big_gin else random.randint(0, limit)
        other = random.randint(0, random.choice([10, 100]))
        keys = {"deadwood": table.per_seat({knocker: own, 1 - knocker: other}), "big_gin": big_gin}
    spade = house.doubles_spades and random.random() < 0.25
    return Knock(knocker=knocker, limit=limit if house.oklahoma else None, spade=spade, **keys)
