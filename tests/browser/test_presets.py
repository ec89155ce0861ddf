"""Each of the plain sheet's presets, from the home page to its winner, on the smallest phone."""

import pytest
from playwright.sync_api import expect

from tests.support.flaws import flaws, layout_flaws, unfold_everything
from tests.support.players import SMALL_PHONE

FOUR = ("Ana", "Ben", "Cy", "Dora")


@pytest.fixture
def player(new_player):
    return new_player(viewport=SMALL_PHONE)


def set_up(player, name, *names):
    player.open("/")
    player.tap(player.page.locator(".tiles").get_by_role("link", name=name))
    for box, each in zip(player.page.locator("[name=players]").all(), names, strict=False):
        box.fill(each)


def start(player):
    player.tap(player.page.get_by_role("button", name="Start"))
    player.actions = 0


def count(player, side, part):
    more = player.form.locator(".counts").nth(side).get_by_role("button", name=f"One more: {part}")
    player.tap(more)


def play(player, *scores):
    for side, score in enumerate(scores):
        if score is not None:
            player.type_in(f"scores-{side}", score)
    player.save()


def test_canasta(player):
    set_up(player, "Canasta", *FOUR)
    player.sees("Ana & Cy · Ben & Dora")
    start(player)
    for side, part in ((0, "Natural"), (0, "Natural"), (1, "Mixed"), (0, "Going out")):
        count(player, side, part)
    for box, points in (("counts-0-7", "4×50+135"), ("counts-1-7", 180), ("counts-1-8", 45)):
        player.type_in(box, points)
    player.save()
    assert player.actions == 11
    player.sees_totals("1,435", 435)
    player.sees("Ana and Cy: Natural canastas 2 × 500, Going out 1 × 100, Melded cards 335 = 1,435")

    player.type_in("counts-0-0", 9)
    player.tap(player.form.get_by_role("button", name="One fewer: Natural").first)
    player.press_save()
    player.sees("Nothing is entered for Ben and Dora yet.")
    assert flaws(player) == []
    player.page.reload()
    player.choose("counts-1", 0)
    player.save()
    player.sees_totals("5,435", 435)
    player.sees("Ana and Cy win!")


def test_burraco_for_two_with_a_part_of_its_own(player):
    page = player.page
    set_up(player, "Burraco", "Ana", "Ben")
    player.unfold("House rules")
    expect(page.locator(".parts > div:visible")).to_have_count(8)
    player.tap(page.locator("[name=parts-1-remove]"))
    page.locator("[name=parts-7-name]").fill("Misdeal")
    page.locator("[name=parts-7-worth]").fill("50")
    player.tap(page.locator("[name=parts-7-worth-minus]"))
    expect(page.locator("[name=parts-7-worth]")).to_have_value("-50")
    unfold_everything(player)
    assert flaws(player, colours=False) == []
    player.tap(page.get_by_role("link", name="Rules", exact=True))
    expect(page.locator("#crib")).to_contain_text("−50 Misdeal")
    expect(page.locator("#crib")).not_to_contain_text("Semi-clean")
    player.tap(page.locator(".bar a").first)
    start(player)
    count(player, 0, "Clean")
    player.type_in("counts-0-4", 1805)
    count(player, 1, "Misdeal")
    player.save()
    player.sees_totals("2,005", -50)
    player.sees("Ana wins!")


def test_hearts(player):
    set_up(player, "Hearts", *FOUR)
    start(player)
    for side, score in enumerate((13, 9, 4)):
        player.type_in(f"scores-{side}", score)
    expect(player.form.locator(".gains b")).to_have_text(["+13", "+9", "+4", "–"])
    player.tap(player.form.get_by_role("button", name="Give Dora the rest: 0"))
    player.save()
    assert player.actions == 8
    player.choose("exception", "y")
    play(player, 26, 26, 0, 26)
    for _ in range(3):
        play(player, 26, 0, 0, 0)
    player.sees_totals(117, 35, 4, 26)
    player.sees("Cy wins!")


def test_scopa(player):
    set_up(player, "Scopa", *FOUR)
    start(player)
    play(player, 6, 5)
    assert player.actions == 5
    play(player, 6, 7)
    player.sees("Play goes on until first place is no longer tied.")
    play(player, 1, 3)
    player.sees("Ben and Dora win!")


def test_chinchon(player):
    set_up(player, "Chinchón", "Ana", "Ben", "Cy")
    start(player)
    play(player, -10, 104, 40)
    assert layout_flaws(player) == []
    player.type_in("scores-0", 2)
    player.save(player.page.get_by_role("button", name="Buy Ben back in, on 40"))
    expect(player.control("scores-0")).to_have_value("2")
    play(player, None, 61, 5)
    player.sees("Ben has no rebuy left.")
    play(player, 3, None, 70)
    player.sees_totals(-5, 101, 115)
    player.sees("Ana wins!")


def test_a_box_shows_all_of_a_sum(player):
    player.sit_down("plain", "Maximilian", "Ben")
    box, row = player.control("scores-0"), player.form.locator(".sum").first
    player.type_in(box, 2)
    for key, digits in (("Times", "500"), ("Plus", "300")):
        player.tap(player.form.get_by_role("button", name=key))
        player.page.keyboard.type(digits)
    expect(box).to_have_value("2×500+300")
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
    player.page.keyboard.type("+10" * 12)
    expect(row).to_have_attribute("data-whole", "2×500+300" + "+10" * 12)
    assert player.sideways_overflow() == 0
    player.save()
    player.sees_totals("1,420", 0)


def test_a_half_counted_round_outlasts_a_new_part_but_never_moves_to_another(player):
    def change_the_parts(change):
        player.open(f"{session}/house")
        change()
        player.sees("What would change")
        player.save()

    def add():
        player.type_in("parts-2-name", "Out")
        player.type_in("parts-2-worth", 50)

    parts = {
        "parts-0-name": "Aces",
        "parts-0-worth": 500,
        "parts-1-name": "Twos",
        "parts-1-worth": 20,
    }
    session = player.sit_down("plain", "Ana", "Ben", **parts)
    count(player, 0, "Aces")
    change_the_parts(add)
    expect(player.control("counts-0-0")).to_have_value("1")
    change_the_parts(lambda: player.tap(player.control("parts-0-remove")))
    expect(player.page.locator("[data-conflict]").get_by_label("Aces +500").first).to_have_value(
        "1"
    )
