from playwright.sync_api import expect


def test_a_bid_strikes_out_lower_trumps_and_a_hand_takes_six_actions(player):
    player.sit_down("preference", "Ana", "Ben", "Cy")
    player.choose("soloist", 1)
    player.choose("bid", 3)
    suits = player.form.locator("[name=trump] + span")
    expect(suits.nth(1)).not_to_have_css("background-image", "none")
    expect(suits.nth(2)).to_have_css("background-image", "none")
    player.choose("trump", "diamonds")
    player.choose("tricks-2", "")
    player.choose("tricks-1", 7)
    player.save()
    assert player.actions == 6
    player.sees_totals(-7, 7, 0)
