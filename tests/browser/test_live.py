"""Several phones at one table."""

from playwright.sync_api import expect


def stop_the_clock_after_a_poll(page):
    """The page polls once as it loads, which needs no timer."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.add_init_script(
        """window.polled = new Promise((resolve) =>
          document.addEventListener("htmx:finally:request", () => resolve()))"""
    )
    page.reload()
    page.evaluate("polled")


def set_hidden(page, hidden):
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_save_reaches_the_other_phones_and_their_forms_move_on(
    player, new_player, friend, session
):
    watcher = new_player(friend.link(session, "watch"))
    friend.record(session, "blitz", {"seats": [0]})
    watcher.sees("Round 2")
    expect(watcher.page.locator("form")).to_have_count(0)
    expect(player.page.locator("#announcer")).to_have_text("Ana 3, Ben 2, Cy 2")
    player.choose("knocker", "")
    player.choose("lowest", 1)
    player.save()
    assert friend.entry_count(session) == 2


def test_polling_pauses_while_hidden_and_catches_up_on_waking(player, friend, session):
    page, polls = player.page, []
    stop_the_clock_after_a_poll(page)
    set_hidden(page, True)
    page.on("request", lambda request: polls.append(request.url))
    friend.record(session, "blitz", {"seats": [0]})
    page.clock.run_for(60_000)
    assert polls == []
    set_hidden(page, False)  # with the clock stopped, only the waking can cause this poll
    player.sees("Round 2")


def test_an_update_leaves_typing_alone_and_says_that_it_is_stale(player, friend, session):
    player.choose("knocker", "")
    player.choose("lowest", 2)
    friend.record(session, "showdown", {"lowest": [1]})
    player.sees("this form is out of date")
    expect(player.control("lowest", 2)).to_be_checked()
    player.press_save()
    player.sees("Nobody knocked, lowest: Ben")
    expect(player.control("lowest", 2)).to_be_checked()
    player.page.reload()
    player.sees("This was saved first")
    player.press_save()
    expect(player.control("lowest", 2)).not_to_be_checked()
    assert friend.entry_count(session) == 1


def test_only_a_change_to_the_sheet_outdates_a_form(player, friend):
    page, session = player.page, player.sit_down("plain", "Ida", "Jo")
    box = player.control("scores-0")
    player.tap(box)
    friend.record(session, "round", {"scores-0": 1})
    player.sees("Round 2")
    page.keyboard.type("2")
    friend.undo(session)
    player.sees("this form is out of date")
    friend.post(friend.get(session).form("[data-action=redo]"))
    expect(page.locator("[data-stale]")).to_be_hidden()
    assert friend.post(friend.get(f"{session}/players").form(), {"name": "Ivy"}).status == 303
    expect(box).to_have_accessible_name("Ivy")
    page.keyboard.type("3")
    player.menu("Rules")
    assert friend.post(friend.get(f"{session}/details").form(), {"title": "Yams"}).status == 303
    player.open(session)
    expect(box).to_have_value("23")
    player.save()
    player.sees_totals(24, 0)


def test_an_open_page_outlasts_a_restart(new_player, new_server, tmp_path):
    with new_server(tmp_path) as server:
        player = new_player(server=server)
        session = player.sit_down("blitz", "Ana", "Ben")
        player.choose("knocker", "")
        player.choose("lowest", 1)
        server.kill()
        player.sees("No connection")
        player.press_save()
        player.sees("Not saved yet.")
        server.start()
        player.sees("Round 2")
        expect(player.page.locator("#contact")).to_have_text("Live", use_inner_text=True)
        assert server.member().entry_count(session) == 1


def test_a_phone_whose_link_was_replaced_is_told(new_player, friend, session):
    guest = new_player(friend.link(session, "score"))
    guest.choose("knocker", "")
    guest.choose("lowest", 1)
    friend.post(friend.get(f"{session}/share").form("form[action$=score]"))
    guest.sees("No access")
    guest.press_save()
    guest.sees("The server refused it")
    expect(guest.control("lowest", 1)).to_be_checked()


def test_the_next_poll_is_due_within_two_seconds(player, friend, session):
    page = player.page
    stop_the_clock_after_a_poll(page)
    friend.record(session, "blitz", {"seats": [0]})
    page.clock.run_for(2000)
    player.sees("Round 2")


def test_the_screen_is_kept_awake_again_whenever_the_page_comes_back(player, session):
    player.page.add_init_script(
        "window.asked = []; navigator.wakeLock = { request: async (kind) => asked.push(kind) };"
    )
    player.page.reload()
    for hidden in (True, False):
        set_hidden(player.page, hidden)
    assert player.page.evaluate("asked") == ["screen", "screen"]


def test_a_quiet_page_polls_less_often_until_it_is_touched(player, session):
    def polls_within(seconds):
        page.evaluate("polls = 0")
        page.clock.run_for(1000 * seconds)
        return page.evaluate("polls")

    stop_the_clock_after_a_poll(page := player.page)
    page.evaluate("""document.addEventListener("htmx:config:request", (event) => {
      polls += 1;
      event.preventDefault();
    })""")
    polls_within(120)
    assert polls_within(20) == 4
    page.locator("#title").tap()
    assert polls_within(20) >= 7
