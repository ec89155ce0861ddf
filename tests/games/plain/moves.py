from scorekeeper.games.plain.entries import Rebuy, Round


def legal(kind, table, random):
    if kind is Rebuy and len(table.playing) < 12:
        return Rebuy(seat=random.choice(table.may_rebuy))
    house, sides = table.house, [side[0] for side in table.sides_playing]
    sides = sides if house.knocks_out else random.sample(sides, random.randint(1, len(sides)))
    keys = {"note": random.choice([None, None, "=1+1, <2>"])}
    if house.parts and not house.zero_sum and random.random() < 0.8:
        counts = {side: [random.choice([0, 0, 1, 3]) for _ in house.parts] for side in sides}
        exception = bool(house.round_sum)
        return Round(counts=[*map(counts.get, table.side_numbers)], exception=exception, **keys)
    scores = {side: random.choice([0, random.randint(-60, 120)]) for side in sides}
    keys["exception"] = bool(house.round_sum) and (house.round_sum > 999 or random.random() < 0.2)
    if house.zero_sum or (house.round_sum and not keys["exception"]):
        scores[sides[0]] += house.round_sum - sum(scores.values())
    return Round(scores=[*map(scores.get, table.side_numbers)], **keys)
