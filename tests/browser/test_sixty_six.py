from playwright.sync_api import expect

from tests.support.players import SMALL_PHONE


def choose_hand(player, winner, loser_had):
    player.choose("winner", winner)
    player.choose("loser_had", loser_had)


def sees_needed(player, *needed):
    expect(player.page.locator("[data-needed]")).to_have_text([str(each) for each in needed])


def test_an_evening_of_schnapsen(new_player):
    player = new_player(viewport=SMALL_PHONE)
    page = player.page
    player.sit_down("sixty-six", "Ana", "Ben", match=1)
    expect(page.locator("#standings")).to_be_in_viewport(ratio=1)
    expect(player.form).to_be_in_viewport(ratio=1)
    choose_hand(player, 1, "no_trick")
    player.save()
    assert player.actions == 3
    sees_needed(player, 7, 4)

    player.tap(page.get_by_role("link", name="Edit round 1", exact=True))
    player.choose("winner", 0)
    player.sees("What would change")
    player.save()
    sees_needed(player, 4, 7)

    player.unfold("Failed close or wrong claim")
    player.choose("loser", 0)
    player.save()
    player.menu("Draw")
    player.save()
    expect(page.locator(".prompt")).to_contain_text("The next winner gets 1 game point more.")
    sees_needed(player, 4, 5)
    player.sees_totals(0, 0)

    choose_hand(player, 0, "no_trick")
    expect(player.form.locator(".gains b")).to_have_text(["+4", "0"])
    expect(player.form.locator(".gains")).to_contain_text("Ana wins game 1")
    player.save()
    player.sees("Ana wins!")
    player.sees_totals(1, 0)
