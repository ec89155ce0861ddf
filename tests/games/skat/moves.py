from scorekeeper.games.skat.contracts import CONTRACTS, LADDER, most_matadors
from scorekeeper.games.skat.entries import March, PaperList, Passed, Ramsch, SoloGame


def legal(kind, table, random):
    seat, bock = random.choice(table.active), table.house.bock and random.random() < 0.2
    doublings = random.choice([None, *range(5)])
    if kind is Passed:
        return Passed(bock=bock)
    if kind is PaperList:
        soloist, won = random.choice(table.seats), random.randint(0, 1)
        points, won, lost = (
            [count * (seat == soloist) for seat in table.seats]
            for count in (48 if won else -96, won, 1 - won)
        )
        return PaperList(points=points, won=won, lost=lost)
    if kind is March:
        return March(seat=seat, doublings=doublings, bock=bock)
    if kind is Ramsch:
        losers = sorted(random.sample(table.active, random.randint(1, 3)))
        points = random.randint(40, 120 // len(losers))
        return Ramsch(losers=losers, points=points, doublings=doublings, bock=bock)
    contract, hand = random.choice(list(CONTRACTS)), random.random() < 0.4
    result = random.choice(["won", "lost"])
    if contract == "null":
        keys = {"announced": random.choice([None, "ouvert"]), "bid": random.choice([None, 18, 23])}
    else:
        result += random.choice(["", "_schneider", "_schwarz"])
        keys = {
            "matadors": random.choice([1, -1]) * random.randint(1, most_matadors(contract)),
            "announced": random.choice([None, "schneider", "schwarz", "ouvert"]) if hand else None,
            "bid": random.choice([None, random.choice(list(LADDER))]),
        }
    keys["doubled"] = random.choice([None, "kontra", "re"]) if table.house.kontra else None
    return SoloGame(soloist=seat, contract=contract, hand=hand, result=result, bock=bock, **keys)
