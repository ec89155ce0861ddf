import pytest

from scorekeeper.engine.common import Adjust, Back, Join, Leave
from scorekeeper.games.plain.entries import Round
from tests.support.tables import table

CY_SITS_OUT = Round(scores=(12, 30, None))


@pytest.mark.parametrize(
    ("entries", "ranks"),
    [
        ([Round(scores=(12, 30, 0))], [2, 3, 1]),
        ([Adjust(amounts=(5, 0, 0))], [3, 1, 1]),
        ([CY_SITS_OUT, Adjust(amounts=(1, 0, 0))], [1, 2, 3]),
        ([CY_SITS_OUT, Adjust(amounts=(0, 0, 5)), Adjust(amounts=(0, 0, -5))], [2, 3, 1]),
        ([CY_SITS_OUT, Leave(seat=0)], [2, 1, 3]),
        ([Leave(seat=2), CY_SITS_OUT, Back(seat=2), Leave(seat=0)], [2, 1, 3]),
        ([CY_SITS_OUT, Join(name="Dora", start=0), Leave(seat=2)], [1, 2, 3, 3]),
        ([CY_SITS_OUT, Join(name="Dora", start=20)], [1, 3, 4, 2]),
    ],
)
def test_after_a_round_whoever_has_had_no_score_ranks_last(entries, ranks):
    assert table("plain", "Ana", "Ben", "Cy", lowest_wins=True).play(*entries).ranks == ranks
