from playwright.sync_api import expect

from benchmarks import club
from tests.support.flaws import LONG_NAMES, flaws, flaws_at
from tests.support.phones import per_seat
from tests.support.players import SMALL_PHONE


def test_statistics_fit_a_small_phone(server, database, new_player):
    club.fill(database, 16)
    member = server.member()
    session = member.start("pocha", *LONG_NAMES[:3])
    member.record(session, "bids", {"trump": "cups", **per_seat("bids", [0, 0, 0])})
    member.record(session, "tricks", per_seat("tricks", [1, 0, 0]))
    member.record(session, "finish")
    member.post(member.get(f"{session}/result").form("#settling form"), {"unit_value": "9999"})
    player = new_player(viewport=SMALL_PHONE)
    assert flaws_at(player, "/stats?since=soon", "/stats?game=pocha") == []
    player.tap(player.page.get_by_role("link", name="Average rank"))
    expect(player.page.locator("[aria-sort=ascending]")).to_have_text("Average rank")
    player.page.get_by_text("Other years and dates").click()
    player.page.get_by_label("Last day").fill("2005-12-31")
    player.tap(player.page.get_by_role("button", name="Show statistics"))
    expect(player.page.locator("#table h2")).to_have_text("Pocha Until Dec 31, 2005")
    assert flaws_at(player, "/stats") == []
    player.tap(player.page.get_by_role("link", name="Ana", exact=True).first)
    player.sees("Head to head")
    assert flaws(player) == []
