import pytest

from scorekeeper.games.seventeen_four.entries import Round
from tests.support.tables import table


def play(**options):
    return table("seventeen-four", "Ana", "Ben", "Cy", **options)


@pytest.mark.parametrize(
    ("bankers", "hand", "ties", "gain"),
    [
        (18, 19, "bank", 4),
        (18, 18, "bank", -4),
        (18, 18, "push", 0),
        (18, 17, "push", -4),
        ("bust", 4, "bank", 4),
        ("bust", "bust", "push", -4),
        (None, "bust", "bank", -4),
    ],
)
def test_a_stake_is_settled_with_the_banker(bankers, hand, ties, gain):
    entry = Round(bank=10, stakes=[None, 4, None], hands=[bankers, hand, None])
    assert play(ties=ties).play(entry).totals == [-gain, gain, 0]


@pytest.mark.parametrize(
    ("keys", "field", "seat"),
    [
        ({"bank": 0}, "bank", None),
        ({"stakes": [None, 0, 3]}, "stakes", 1),
        ({"stakes": [1, 4, 3]}, "stakes", 0),
        ({"stakes": [None, None, None]}, "stakes", None),
        ({"stakes": [None, 4, None]}, "hands", 2),
        ({"bank_call": 1}, "stakes", 1),
        ({"bank_call": 3}, "bank_call", None),
        ({"hands": [None, "bust", 20]}, "hands", 0),
        ({"hands": [18, 3, 20]}, "hands", 1),
        ({"hands": [18, 22, 20]}, "hands", 1),
        ({"hands": None}, "results", None),
        ({"results": [None, "won", "won"]}, "results", None),
        ({"hands": None, "results": [None, "won", None]}, "results", 2),
        ({"hands": None, "results": [None, "won", "push"]}, "results", 2),
    ],
)
def test_a_refusal_points_at_its_cause(keys, field, seat):
    entry = Round(**{"bank": 10, "stakes": [None, 4, 3], "hands": [18, 19, 20], **keys})
    refusal = play().refusal(entry)
    assert (refusal.field, refusal.seat) == (field, seat)


def test_capped_stakes_may_reach_the_bankers_but_not_pass_it():
    keys, game = {"stakes": [None, 4, 3], "hands": [18, 19, 20]}, play(cap_total=True)
    assert game.play(Round(bank=7, **keys)).totals == [-7, 4, 3]
    assert "add up to 7" in str(game.refusal(Round(bank=6, **keys)))


@pytest.mark.parametrize(("bank_passes", "banker"), [(False, 0), (True, 1)])
def test_the_bank_stays_unless_the_house_rules_pass_it(bank_passes, banker):
    entry = Round(bank=5, stakes=[None, 5, None], results=[None, "won", None], bank_call=1)
    assert play(bank_passes=bank_passes).play(entry).dealer == banker


def test_the_statistics_count_a_tie_as_not_won():
    entry = Round(bank=5, stakes=[None, 1, 1], results=[None, "won", "push"])
    (line,) = play(ties="push").play(entry).sheet.lines
    assert line.feats == ((1, "won", True), (2, "won", False))
