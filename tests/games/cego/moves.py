from scorekeeper.games.cego.contracts import played
from scorekeeper.games.cego.entries import CountedGame, Raeuber, Special


def legal(kind, table, random):
    seat, heads = random.choice(table.active), random.random() < 0.5
    if kind is Raeuber:
        others = [other for other in table.active if other != seat]
        tied = sorted(random.sample(others, random.randrange(len(others))))
        return Raeuber(loser=seat, tied=tied or None, doubled=heads)
    if kind is Special:
        return Special(soloist=seat, contract=random.choice(list(table.house.prices)), won=heads)
    contract, deck = random.choice(played(table.house)), table.deck
    if random.random() < 0.5:
        count = {"points": random.randint(0, deck.total(table.house.counting))}
    else:
        tricks = random.randint(0, deck.tricks)
        pile = random.sample(deck.values, deck.pile_size(tricks))
        count = {"tricks": tricks, "card_sum": sum(pile)}
    against_solo = heads and contract != "solo"
    return CountedGame(soloist=seat, contract=contract, against_solo=against_solo, **count)
