import re

from playwright.sync_api import expect

from tests.browser.test_evening_ranking import WALL
from tests.support.flaws import LONG_NAMES, flaws, flaws_at, layout_flaws
from tests.support.players import SMALL_PHONE
from tests.support.tables import NAMES
from tests.support.tournaments import Organiser, paper_list


def press(player, name):
    target = player.page.locator("a:visible, button:visible")
    player.tap(target.filter(has_text=re.compile(name)).first)


def type_totals(organiser, table, totals):
    organiser.tap(organiser.page.locator("#tables li").nth(table).locator("[data-paper]"))
    for seat, total in enumerate(totals):
        organiser.type_in(f"totals-{seat}", total)
    organiser.save()
    press(organiser, "Back to the tournament")


def test_a_whole_preis_cego(player, new_player, friend):
    friend.start("plain", "Ida", "Jo")
    page = player.page
    player.open("/")
    press(player, "Tournaments")
    press(player, "Cego")
    page.get_by_label("Title").fill("Preis-Cego")
    page.get_by_label("Entrants").fill("\n".join(NAMES[:8]))
    press(player, "^Ida$")
    player.sees("Names: 9")
    page.get_by_label("Entry fee").fill("10")
    page.get_by_label("Prizes").fill("70, 40")
    press(player, "Start")
    player.sees("add up to 110 per cent")
    page.get_by_label("Prizes").fill("70, 30")
    press(player, "Start")
    behind_the_scenes = Organiser(friend, page.url.removeprefix(player.origin))

    press(player, "9 entrants")
    with page.expect_response("**/entrants?quietly"):
        page.get_by_label("Paid: Ben").check()
    player.tap(page.get_by_label("Back to the tournament"))
    player.sees("Paid: 1")
    player.sees("1 table of 5 · 1 table of 4")
    press(player, "Draw series 1")
    (first, (*ours, no_show)), (_second, theirs) = behind_the_scenes.tables().items()

    press(player, "Table cards")
    card = page.locator(".table-card a").first.get_attribute("href")
    guest = new_player(card[card.index("/join/") :])
    guest.sees("Table 1 · Series 1")
    player.tap(page.get_by_label("Back to the tournament"))
    press(player, "Change seats")
    page.get_by_label("Who hasn’t come?").select_option(label=f"{no_show} · Table 1")
    press(player, "Take them off")
    player.sees(f"{no_show} is off table 1")

    guest.sees("Round 1 of 24")
    guest.choose("soloist", 1)
    guest.choose("contract", "cego")
    guest.type_in("points", 45)
    guest.save()
    won = int(guest.page.locator("[data-total]").nth(1).inner_text())
    player.sees("1 of 24 rounds")
    type_totals(player, 1, [-10, 500, -490, 0])
    player.sees("Holding the others up")
    press(player, "Draw series 2")
    player.sees("1 table is still playing: 1.")
    guest.unfold("Finish the session")
    guest.save()
    press(guest, "The ranking and your next table")
    guest.page.get_by_label("Find your name").fill(ours[1])

    player.sees("2 tables of 4")
    player.tap(page.locator("#draw-standings"))
    press(player, "Draw series 2")
    second_series = behind_the_scenes.tables()
    assert next(iter(second_series.values()))[:2] == [theirs[1], ours[1]]
    found = guest.page.locator("#found tr").first.locator("th, td")
    expect(found).to_have_text(["2", ours[1], "1", str(won), str(won), "–"])

    player.tap(page.get_by_label("Series 1", exact=True))
    player.tap(page.locator("#tables .session-card").nth(1))
    player.tap(page.locator(".whole"))
    player.type_in("totals-1", 0)
    player.type_in("totals-2", 10)
    player.sees("Save the correction")
    expect(player.form.locator("[name=seen]")).to_have_count(1)
    player.save()
    expect(found.first).to_have_text("1")
    assert behind_the_scenes.tables() == second_series

    press(player, "Back to the tournament")
    for table in range(2):
        type_totals(player, table, [0, 0, 0, 0])
    press(player, "End the tournament")
    guest.sees("Final ranking")
    expect(guest.page.locator("#prizes li")).to_have_text(
        [f"1. {ours[1]} 63.00", f"2. {theirs[2]} 27.00"]
    )
    guest.open(first)
    guest.sees("This series is closed")
    expect(guest.page.locator("form[data-save]")).to_have_count(0)


def test_a_tick_that_gets_no_answer_says_so_and_is_saved_by_save(player, friend):
    organiser = Organiser.starting(friend, "plain", NAMES[:2])
    player.open(f"{organiser.path}/entrants")
    player.page.route("**/entrants?quietly", lambda route: route.abort())
    player.page.get_by_label("Paid: Ana").check()
    player.sees("A tick is not saved yet")
    press(player, "Save")
    assert organiser.ticked("paid") == ["Ana"]


def test_a_guests_late_correction_is_refused_in_words_and_not_kept(new_player, friend):
    organiser = Organiser.starting(friend, "plain", NAMES[:2])
    (session,) = organiser.play({"Ana": 5})
    guest = new_player(friend.link(session, "score"))
    guest.tap(guest.page.locator(".whole"))
    guest.type_in("totals-0", 7)
    expect(guest.form.locator("[name=seen]")).to_have_count(1)
    organiser.draw()
    guest.press_save()
    guest.sees("Not saved. This series is closed.")
    press(guest, "The ranking and your next table")
    expect(guest.page.locator("mark")).to_have_text(["1", "1"])
    expect(guest.page.locator("#unsent")).to_be_hidden()
    guest.open(session)
    guest.sees("This series is closed")
    expect(guest.page.locator("#outbox:visible")).to_have_count(0)


def test_the_wall_turns_through_every_row_to_the_prizes_and_starts_again(new_player, friend):
    organiser = Organiser.starting(friend, "plain", 48, table_size=12, fee=1)
    organiser.play({"Player 048": 5})
    wall = new_player(organiser.ranking_link, viewport=WALL)
    page, seen = wall.page, set()
    page.clock.install()
    page.reload()
    wall.sees("Live")
    wholly_shown = """(names) => names.filter((name) => {
      const { left, top, bottom } = name.closest("th").getBoundingClientRect();
      const shows = (y) => document.elementFromPoint(left + 2, y)?.contains(name);
      return shows(top + 2) && shows(bottom - 2);
    }).map((name) => name.textContent)"""
    for _ in range(6):
        seen |= set(page.locator("#everyone bdi").evaluate_all(wholly_shown))
        is_last = page.evaluate("prizes.getBoundingClientRect().bottom <= innerHeight")
        page.clock.run_for(10_000)
        if not page.evaluate("scrollY"):
            break
    assert (len(seen), is_last, page.evaluate("scrollY")) == (48, True, 0)
    page.get_by_label("Turn the pages").uncheck()
    page.clock.run_for(10_000)
    assert (page.evaluate("scrollY"), wall.sideways_overflow()) == (0, 0)


def test_every_page_is_accessible_and_fits_a_small_phone(new_player, friend):
    organiser = Organiser.starting(friend, "skat", LONG_NAMES[:7], title="W" * 80, fee=999, fine=1)
    for session, seated in organiser.draw().items():
        friend.record(session, "list", paper_list(seated, **{seated[0]: (-9000, 0, 20)}))
    finished = session
    begun, empty = organiser.draw()
    friend.record(begun, "passed")
    friend.post(organiser.entrants_form(), {"entrants": "Ana"})
    player = new_player(viewport=SMALL_PHONE, locale="de")
    own = ("", "/entrants", "/seats", "/settings", "/cards", "/seating", "/ranking")
    pages = ("/tournaments", "/tournaments/new/skat", *(organiser.path + page for page in own))
    assert flaws_at(player, *pages) == []
    player.open(f"{empty}/record/list")
    assert flaws(player) == []
    assert flaws_at(player, "/", finished, f"{finished}/result", look=layout_flaws) == []
