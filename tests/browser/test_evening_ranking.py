import datetime as dt

from playwright.sync_api import expect

from tests.browser.test_live import set_hidden
from tests.support.evenings import DAY, FINISH, one_round, store
from tests.support.flaws import LONG_NAMES, flaws_at, layout_flaws
from tests.support.phones import per_seat
from tests.support.players import SMALL_PHONE

WALL = {"width": 1920, "height": 1080}


def test_the_wall_shows_40_players_follows_saves_and_says_when_it_cannot(
    new_player, database, friend
):
    for table in range(10):
        session = store(database, one_round({f"Player {4 * table + n}": n for n in range(4)}))
    wall = new_player(viewport=WALL)
    page, polls = wall.page, []
    page.clock.install()
    wall.open(f"/evening?game=plain&date={DAY}")
    wall.sees("Live")
    expect(page.locator(".ranking li")).to_have_count(40)
    for shown in page.locator(".ranking, #tables").all():
        expect(shown).to_be_in_viewport(ratio=1)

    friend.record(session, "round", per_seat("scores", [77, 0, 0, 0]))
    page.clock.run_for(3000)
    leader = page.locator(".ranking .leads b")
    expect(leader).to_have_text(["77"])

    page.route("**/live?*", lambda route: route.fulfill(body="Log in to this hotspot"))
    page.clock.run_for(3000)
    wall.sees("may be out of date")
    expect(leader).to_have_text(["77"])

    set_hidden(page, True)
    page.unroute("**/live?*")
    page.on("request", lambda request: polls.append(request.url))
    friend.record(session, "round", per_seat("scores", [1, 0, 0, 0]))
    page.clock.run_for(60_000)
    assert polls == []
    set_hidden(page, False)
    expect(leader).to_have_text(["78"])
    expect(page.locator("#out-of-touch")).to_be_hidden()

    page.context.clear_cookies()
    wall.sees("no longer updated")


def test_an_evening_and_a_series_fit_a_small_phone(new_player, database, friend):
    today, scores = dt.datetime.now().astimezone().date(), dict.fromkeys(LONG_NAMES[:3], -999_999)
    for days in (0, 0, 1):
        sheet = one_round(scores | {"Ana": 1}, FINISH)
        first = store(database, sheet, today - dt.timedelta(days), variant="W" * 40, title="W" * 80)
    rematch = friend.post(friend.get(first).form("[data-action=rematch]")).location
    player = new_player(viewport=SMALL_PHONE, locale="de")
    assert flaws_at(player, "/evening", "/evening?game=none", "/", rematch) == []
    assert flaws_at(player, "/history", f"{rematch}/result", look=layout_flaws) == []
    expect(player.page.locator("#series, #lifetime")).to_have_count(2)
