"""The history's and the players' pages in a browser, and the table's date."""

import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.flaws import LONG_NAMES, flaws, flaws_at
from tests.support.history import move_to_bin, player_page
from tests.support.phones import per_seat
from tests.support.players import SMALL_PHONE


def press(player, name):
    player.tap(player.page.get_by_role("button", name=name, exact=True))


# 25 hours apart, so wherever the server stands, its date is not that of both.
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_session_has_the_date_of_the_table_when_it_starts(new_player, server, zone):
    evening = dt.datetime.now(ZoneInfo(zone)).replace(hour=23, minute=50)
    if zone == "Pacific/Kiritimati":  # so that the next day is its today
        evening -= dt.timedelta(days=1)
    player, member = new_player(timezone_id=zone), server.member()
    player.page.clock.set_fixed_time(evening)
    player.open("/new/plain")
    for seat, name in enumerate(["Ana", "Ben"]):
        player.page.locator("[name=players]").nth(seat).fill(name)
    press(player, "Start")
    player.sees_totals(0, 0)
    session = player.page.url.removeprefix(player.origin)

    after_midnight = evening + dt.timedelta(minutes=20)
    player.page.clock.set_fixed_time(after_midnight)
    for field, score in per_seat("scores", [1, 2]).items():
        player.type_in(field, score)
    player.save()
    member.record(session, "finish")
    press(player, "Rematch")
    player.sees_totals(0, 0)
    rematch = player.page.url.removeprefix(player.origin)
    assert member.stored(session)["date"] == evening.date().isoformat()
    assert member.stored(rematch)["date"] == after_midnight.date().isoformat()


def test_a_session_is_retitled_found_binned_and_restored(player):
    session = player.sit_down("gin", "Eli", "Flo")
    player.open(f"{session}/details")
    player.page.get_by_label("Title").fill("Whitsun")
    player.page.get_by_label("Date").fill("2020-05-31")
    press(player, "Save")
    player.sees("Whitsun")
    player.open("/history")
    player.unfold("Filter")
    player.page.get_by_label("Last day").fill("2020-05-31")
    press(player, "Show sessions")
    expect(player.page.locator(".session-card strong")).to_have_text(["Whitsun"])
    player.open(f"{session}/details")
    press(player, "Move to the bin")
    player.sees("This session is in the bin")
    press(player, "Restore")
    expect(player.form).to_be_visible()


def test_the_screens_have_no_flaws(new_player, server):
    member, player = server.member(), new_player(viewport=SMALL_PHONE)
    kept, binned = (member.start("plain", *LONG_NAMES[at : at + 2]) for at in (0, 2))
    move_to_bin(member, binned)
    pages = "/history", "/history?since=x", "/history/bin", f"{kept}/details", binned, "/players"
    found = flaws_at(player, *pages, player_page(member, LONG_NAMES[0]))
    player.page.get_by_label("The same person as").select_option(label=LONG_NAMES[2])
    press(player, "Merge")
    player.sees("A merge can’t be undone.")
    assert found + flaws(player) == []
