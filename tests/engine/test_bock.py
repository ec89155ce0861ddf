from scorekeeper.engine.common import Options
from scorekeeper.games.skat.entries import Passed
from tests.support.tables import table

SETS_OFF = Passed(bock=True)


def factors(game):
    found = []
    while game.state.bock_rounds:
        found.append(game.state.bock_factor)
        game = game.play(Passed())
    return found


def skat(**options):
    return table("skat", "Ana", "Ben", "Cy", bock=True, **options)


def test_stacked_bock_rounds_start_at_once_and_stop_at_8_times():
    assert factors(skat().play(SETS_OFF, SETS_OFF)) == [2] * 5
    assert factors(skat(bock_stacks=True).play(SETS_OFF, SETS_OFF)) == [4, 4, 2]
    four = table("skat", "Ana", "Ben", "Cy", "Dora", bock=True, bock_stacks=True)
    assert factors(four.play(*[SETS_OFF] * 4)) == [8, 8, 4, 2]


def test_what_is_due_stays_when_the_rule_changes_either_way():
    queued = skat().play(SETS_OFF, SETS_OFF, Options(changes={"bock_stacks": True}))
    assert factors(queued.play(SETS_OFF)) == [4, 4, 4, 2]
    stacked = skat(bock_stacks=True).play(
        SETS_OFF, SETS_OFF, Options(changes={"bock_stacks": False})
    )
    assert factors(stacked.play(SETS_OFF)) == [4, 2, 2, 2, 2]
