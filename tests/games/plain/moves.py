from scorekeeper.games.plain.entries import Round


def legal(kind, table, random):
    seats = random.sample(table.playing, random.randint(1, len(table.playing)))
    scores = {seat: random.choice([0, random.randint(-60, 120)]) for seat in seats}
    if table.zero_sum:
        scores[seats[0]] -= sum(scores.values())
    return Round(scores=table.per_seat(scores), note=random.choice([None, None, "=1+1, <2>"]))
