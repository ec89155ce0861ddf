"""What an iPhone does differently, imitated in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import per_seat

# An iPhone doesn't count taps. The test sets the time, so that a slow machine changes nothing.
TAPS = """
  window.now = 0;
  Object.defineProperty(UIEvent.prototype, "detail", { get: () => 1 });
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
"""
IOS_15_4 = "delete HTMLDetailsElement.prototype.name; delete HTMLElement.prototype.inert;"


@pytest.fixture
def player(new_player):
    player = new_player()
    player.page.add_init_script(TAPS)
    return player


def centre(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(player, point, at_ms):
    player.page.evaluate("ms => { now = ms; }", at_ms)
    player.page.touchscreen.tap(*point)


def test_a_double_tap_on_undo_undoes_one_and_a_later_tap_another(player, friend):
    session = friend.start("plain", "Ana", "Ben")
    for _ in range(3):
        friend.record(session, "round", per_seat("scores", [1, 0]))
    player.open(session)
    undo = player.page.locator("#undo")
    point = centre(undo)
    tap(player, point, at_ms=0)
    player.sees_totals(2, 0)
    tap(player, point, at_ms=250)
    expect(player.page.locator("#forms[inert]")).to_have_count(0)
    assert friend.entry_count(session) == 2
    tap(player, centre(undo), at_ms=500)
    player.sees_totals(1, 0)


def test_an_impatient_second_tap_on_save_does_not_discard_the_round(player, friend):
    session = player.sit_down("plain", "Ana", "Ben")
    player.type_in("scores-0", 44)
    friend.record(session, "round", per_seat("scores", [1, 0]))
    tap(player, point := centre(player.form.locator(".primary")), at_ms=0)
    discard = player.page.get_by_role("button", name="Discard mine")
    discard.wait_for()
    player.page.set_viewport_size({"width": 390, "height": 500})
    player.page.evaluate("(by) => scrollBy(0, by)", centre(discard)[1] - point[1])
    assert centre(discard) == pytest.approx(point, abs=5)
    tap(player, point, at_ms=1200)
    expect(player.page.locator("#forms[inert]")).to_have_count(0)
    expect(player.control("scores-0")).to_have_value("44")
    tap(player, point, at_ms=2500)
    expect(discard).to_be_hidden()


@pytest.mark.parametrize(("moved", "picked"), [(False, 0), (True, 1)], ids=["double", "elsewhere"])
def test_a_quick_tap_after_save_picks_trumps_only_if_the_finger_moved(
    player, friend, moved, picked
):
    session = friend.start("pocha", "Ana", "Ben", "Cy", "Dora")
    friend.record(session, "bids", per_seat("bids", [0] * 4) | {"trump": "cups"})
    player.open(session)
    player.choose("tricks-0", 1)
    point = centre(player.form.locator(".primary"))
    tap(player, point, at_ms=1000)
    chip = player.control("trump", "swords")
    chip.wait_for()
    if not moved:  # whichever chip lands under the finger depends on the phone
        shift = [there - here for there, here in zip(point, centre(chip), strict=True)]
        player.form.evaluate("(form, [x, y]) => form.style.translate = `${x}px ${y}px`", shift)
    tap(player, centre(chip), at_ms=1200)
    expect(player.form.locator("[name=trump]:checked")).to_have_count(picked)


def test_without_details_name_or_inert_one_panel_is_open_and_a_save_locks_it(player, friend):
    player.page.add_init_script(IOS_15_4)
    with player.page.expect_response("**/fallbacks.js"):
        player.sit_down("blitz", "Ana", "Ben", "Cy")
    player.page.wait_for_load_state("networkidle")
    panels = player.page.locator("#forms .panel")
    # Chromium still closes <details> of one name by itself, but not these.
    player.page.evaluate("""() => document.body.insertAdjacentHTML(
      "beforeend", "<div name=pair id=first></div><div name=pair id=second></div>")""")
    still_open = player.page.evaluate("""() => {
      first.open = second.open = true;
      second.dispatchEvent(new Event("toggle"));
      return [first.open, second.open];
    }""")
    assert still_open == [False, True]
    player.page.route("**/record/*", lambda route: route.abort())
    player.choose("knocker", "")
    player.choose("lowest", 1)
    player.press_save()
    expect(player.page.locator("#forms[inert]")).to_have_count(1)
    expect(panels.first).to_have_css("pointer-events", "none")


@pytest.mark.parametrize("kind", ["score", "watch", "group"])
def test_every_link_can_be_copied_on_plain_http_and_shared_where_possible(player, session, kind):
    page = player.page
    player.open("/group" if kind == "group" else f"{session}/share")
    invitation = page.locator(f".invitation:has([data-link={kind}])")
    link = invitation.get_by_role("link").get_attribute("href")
    expect(invitation.get_by_role("button", name="Share")).to_be_hidden()
    invitation.get_by_role("button", name="Copy link").click()
    expect(invitation.get_by_role("status")).to_have_text("Copied.")

    page.add_init_script("navigator.share = async ({ url }) => { window.shared = url; }")
    page.reload()
    invitation.get_by_role("button", name="Share").click()
    assert page.evaluate("shared") == link

    player.open("/join/")
    page.get_by_label("Paste it here").press("ControlOrMeta+V")
    expect(page.get_by_label("Paste it here")).to_have_value(link)
