from playwright.sync_api import expect


def test_an_evening_of_doppelkopf(player):
    player.sit_down("doppelkopf", "Ana", "Ben", "Cy", "Dora", bock="y", rounds=3)
    expect(player.form).to_be_in_viewport(ratio=1)
    player.choose("re", 1)
    player.choose("re", 2)
    player.type_in("points", 134)
    player.sees("Ben and Cy win as Re, 134 to 106")
    player.save()
    assert player.actions == 5
    player.sees_totals(-1, 1, 1, -1)

    for seat in (0, 1, 3):
        player.choose("re", seat)
    player.type_in("kontra_points", 0)
    player.choose("schwarz", "y")
    player.unfold("Announcements")
    player.choose("re_said", "no_90")
    player.choose("re_extras", 2)
    player.choose("bock", "y")
    player.press_save()
    expect(player.form.get_by_role("alert")).to_contain_text("not 3")
    assert (player.sideways_overflow(), player.small_targets()) == (0, [])
    player.choose("re", 3)
    player.sees("Kontra schwarz (1)")
    player.save()
    player.sees_totals(9, 11, -9, -11)
    player.sees("Bock: 4 rounds left count double.")

    expect(player.control("compulsory")).to_be_hidden()
    player.choose("re", 3)
    player.type_in("points", 112)
    player.choose("compulsory", "y")
    player.save()
    player.sees("Ben wins!")
    player.sees_totals(11, 13, -7, -17)

    player.tap(player.page.get_by_role("link", name="Edit round 3"))
    expect(player.control("compulsory")).to_be_checked()
    player.type_in("points", 121)
    player.sees("What would change")
    player.save()
    player.sees_totals(7, 9, -11, -5)
    expect(player.page.locator("[data-compulsory=played]")).to_have_count(1)

    player.tap(player.page.get_by_role("link", name="Play on"))
    player.type_in("rounds", 8)
    player.sees("What would change")
    player.save()
    player.sees("Round 4 of 8")
    player.sees("Cy deals.")  # again, after the compulsory solo


def test_extra_points_above_4_are_folded_away_until_they_are_used(player):
    player.sit_down("doppelkopf", "Ana", "Ben", "Cy", "Dora")
    for seat in (0, 1):
        player.choose("re", seat)
    player.type_in("points", 130)
    player.unfold("Announcements")
    expect(player.control("re_extras", 4)).to_be_visible()
    expect(player.control("re_extras", 5)).to_be_hidden()
    player.unfold("More than 4")
    player.choose("re_extras", 5)
    player.save()
    player.sees_totals(6, 6, -6, -6)
    player.tap(player.page.get_by_role("link", name="Edit round 1"))
    expect(player.control("re_extras", 5)).to_be_checked()
    expect(player.control("re_extras", 5)).to_be_visible()


def test_by_winners_and_value_with_bock_rounds_that_stack(player):
    player.sit_down("doppelkopf", "Ana", "Ben", "Cy", "Dora", bock="y", bock_stacks="y")
    player.unfold("Winners and value")
    for sets_off in (True, True, False):
        player.actions = 0
        for name, value in (("winners", 0), ("winners", 2), ("value", 3), ("bock", "y"))[
            : 3 + sets_off
        ]:
            player.choose(name, value)
        player.save()
    assert player.actions == 4
    player.sees_totals(21, -21, 21, -21)
    player.sees("This one counts 4 times.")
    expect(player.control("higher_value")).to_be_hidden()
    player.choose("winners", 1)
    player.choose("value", "")
    player.type_in("higher_value", 12)
    player.choose("compulsory", "y")
    player.save()
    player.sees_totals(-27, 123, -27, -69)
