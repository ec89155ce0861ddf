import pytest
from playwright.sync_api import expect


@pytest.fixture
def player(player):
    """After a round in which Ana held the bank, and the others won 1, 2 and 3."""
    player.sit_down("seventeen-four", "Ana", "Ben", "Cy", "Dora")
    player.type_in("bank", 10)
    for seat in (1, 2, 3):
        player.type_in(f"stakes-{seat}", seat)
        player.choose(f"results-{seat}", "won")
    player.save()
    return player


def test_a_usual_round_is_one_tap_a_player_on_one_screen(player):
    for part in (player.page.locator(".standings"), player.form):
        expect(part).to_be_in_viewport(ratio=1)
    player.actions = 0
    for seat, result in ((1, "lost"), (2, "out"), (3, "won")):
        player.choose(f"results-{seat}", result)
    player.save()
    assert player.actions == 3 + 1
    player.sees_totals(-8, 0, 2, 6)
    assert (player.small_targets(), player.axe_findings()) == ([], [])


def test_one_tap_passes_the_bank_and_the_hands_decide(player):
    player.save(player.page.get_by_role("button", name="Pass the bank"))
    player.sees("Ben holds the bank.")
    player.unfold("Enter the hands instead")
    for seat, hand in enumerate((19, 19, 25, 21)):
        player.type_in(f"hands-{seat}", hand)
    player.save()
    player.sees_totals(-7, 1, 0, 6)


def test_a_stake_above_the_banks_is_refused_and_can_be_put_right(player):
    player.type_in("stakes-2", 11)
    for seat in (1, 2, 3):
        player.choose(f"results-{seat}", "lost")
    player.press_save()
    refusal = "11 is more than the banker’s stake of 10."
    expect(player.control("stakes-2")).to_have_accessible_description(refusal)
    player.type_in("stakes-2", 10)
    player.save()
    player.sees_totals(8, 0, -8, 0)


def test_the_stake_of_whoever_calls_bank_follows_the_bankers(player):
    player.unfold("Someone called bank")
    player.choose("bank_call", 1)
    expect(player.control("stakes-1")).to_have_value("10")
    player.choose("bank_call", 2)
    player.type_in("bank", 20)
    expect(player.control("stakes-1")).to_have_value("1")
    expect(player.control("stakes-2")).to_have_value("20")
    player.page.reload()
    player.choose("bank_call", 3)
    player.menu("Rules")
    player.tap(player.page.get_by_role("link", name="Back to the sheet").first)
    player.choose("bank_call", 1)
    for seat, stake in ((1, "20"), (2, "2"), (3, "3")):
        expect(player.control(f"stakes-{seat}")).to_have_value(stake)


def test_the_new_bankers_figures_come_back_with_undo_or_the_old_banker(player):
    player.type_in("stakes-1", 7)
    player.choose("results-1", "lost")
    player.save(player.page.locator("#pass-bank"))
    player.choose("results-2", "won")
    player.undo()
    expect(player.control("stakes-1")).to_have_value("7")
    expect(player.form.locator("[name^=results]:checked")).to_have_count(2)

    player.tap(player.page.get_by_role("link", name="Edit round 1"))
    player.unfold("bank?")
    player.choose("dealer", 1)
    expect(player.control("stakes-0")).to_be_visible()
    player.choose("dealer", 0)
    expect(player.control("stakes-1")).to_be_visible()
    expect(player.control("results-1", "won")).to_be_checked()
    player.type_in("stakes-3", 4)
    player.sees("What would change")
    player.save()
    player.sees_totals(-7, 1, 2, 4)
