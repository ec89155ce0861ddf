from typing import get_args

from scorekeeper.games.doppelkopf.entries import PlayedGame, ValuedGame
from scorekeeper.games.doppelkopf.sides import Said


def legal(kind, table, random):
    bock = table.house.bock and random.random() < 0.2
    if kind is ValuedGame:
        winners = sorted(random.sample(table.active, random.choice([1, 2, 2, 3])))
        owes_a_solo = table.soloist_by(winners) not in (None, *table.played_compulsory)
        compulsory = owes_a_solo and random.random() < 0.5
        value = random.choice([random.randint(0, 10), random.randint(0, 200)])
        return ValuedGame(winners=winners, value=value, compulsory=compulsory, bock=bock)
    re = sorted(random.sample(table.active, random.choice([1, 2, 2])))
    solo = len(re) == 1
    points = random.choice([random.randint(0, 240), random.randrange(0, 241, 30)])
    extras = [None, None, *range(4)] if table.house.solo_extras or not solo else [None, 0]
    said = [None, None, None, *get_args(Said)]
    return PlayedGame(
        re=re,
        points=points,
        schwarz=points in (0, 240) and random.random() < 0.5,
        re_said=random.choice(said),
        kontra_said=random.choice(said),
        re_extras=random.choice(extras),
        kontra_extras=random.choice(extras),
        compulsory=solo and re[0] not in table.played_compulsory and random.random() < 0.5,
        bock=bock,
    )
