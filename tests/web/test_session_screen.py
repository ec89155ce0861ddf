"""What the session page shows in every game: the latest change, the menu, and the ways on."""

import pytest

from scorekeeper.web.name_parts import name_parts
from tests.support.phones import per_seat


@pytest.fixture
def session(phone):
    session = phone.start("plain", "Ana", "Ben", "Cy")
    for scores in ([1, 2, 3], [-4, 9, 0]):
        phone.record(session, "round", per_seat("scores", scores))
    return session


def changes(page):
    return {
        tile.select_one(".name").text: change.text
        for tile in page.html.select(".standings li")
        if (change := tile.select_one("[data-change]"))
    }


def play_on(page):
    return page.html.select_one("[data-action=play-on]")


def test_the_tiles_show_the_last_change_until_something_else_scores(phone, session):
    phone.record(session, "dealer", {"seat": 0})
    page = phone.get(session)
    assert changes(page) == {"Ana": "−4", "Ben": "+9"}
    assert page.totals == ["−3", "11", "3"]


def test_undo_takes_the_change_away_and_redo_brings_it_back(phone, session):
    phone.undo(session)
    assert changes(phone.get(session)) == {}
    phone.post(phone.get(session).form("[data-action=redo]"))
    assert changes(phone.get(session)) == {"Ana": "−4", "Ben": "+9"}


def test_no_change_is_shown_after_a_correction(phone, session):
    phone.confirm(phone.get(f"{session}/entries/0").form(), {"scores-0": 50})
    assert changes(phone.get(session)) == {}
    phone.record(session, "dealer", {"seat": 0})
    assert changes(phone.get(session)) == {}


def test_an_entrys_lines_count_together(phone):
    session = phone.start("gin", "Ana", "Ben", target=10)
    phone.record(session, "knock", {"knocker": 0, **per_seat("deadwood", [1, 21])})
    page = phone.get(session)
    assert int(page.totals[0]) > 20
    assert changes(page) == {"Ana": f"+{page.totals[0]}"}


def test_the_scoreboard_is_sorted_by_rank(phone, session):
    for path in ("board", "live?board=1"):
        page = phone.get(f"{session}/{path}")
        assert page.totals == ["11", "3", "−3"]
        assert changes(page) == {"Ana": "−4", "Ben": "+9"}


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        (("Ana", "Anabel"), ("Ana", "", False)),
        (("Maximilian", "Ben"), ("Maximilian", "", False)),
        (("Maximilian", "Maximiliane"), ("Maximili", "an", False)),
        (("Maximiliane", "Maximilian"), ("Maximilia", "ne", False)),
        (("Abuela Carmen", "Abuela Rosa"), ("Abuela", "Carmen", True)),
        (("Abuela Carmen", "Abuela Carmela"), ("Abuela Carm", "en", False)),
        (("אלכסנדרה", "אלכסנדר"), ("אלכסנדרה", "", False)),
    ],
    ids=ascii,
)
def test_where_a_name_wraps_or_is_cut(names, parts):
    assert name_parts(names[0], names) == parts


def test_finishing_is_under_the_sheet_and_works_from_there(phone, session):
    page = phone.get(session)
    assert not page.html.select("#forms [data-entry=finish]")
    assert phone.post(page.form("#sheet [data-entry=finish]")).status == 303
    assert "Ben wins!" in phone.get(session).text


def test_the_note_shows_as_text(phone, session):
    phone.post(phone.get(f"{session}/details").form(), {"note": "At <b>Cy’s</b>"})
    assert phone.get(session).html.select_one(".note").text == "At <b>Cy’s</b>"


@pytest.mark.parametrize(("language", "header"), [("en", "round,Ana"), ("de", "round;Ana")])
def test_the_menu_has_the_csv(phone, session, language, header):
    link = phone.get(session, Accept_Language=language).html.select_one("#menu [download]")
    assert header in phone.get(link["href"]).text


def test_only_a_member_can_delete_from_the_menu(phone, new_phone, session):
    guest = new_phone().opening(phone.link(session, "score"))
    assert not guest.get(session).html.select("#menu form")
    assert phone.post(phone.get(session).form("#menu [data-action=delete]")).status == 303
    page = phone.get(session)
    assert "This session is in the bin" in page.text
    assert not page.html.select("#menu form")


def way_back(phone, rules, referrer):
    page = phone.get(rules, Referer=referrer)
    if page.status == 302:
        page = phone.get(rules + page.location, Referer=referrer)
    german = page.html.select_one(".foot [lang=de]")["href"]
    pages = page, phone.get(rules + german)
    (link,) = {page.html.select_one(".bar a")["href"] for page in pages}
    return link


@pytest.mark.parametrize("form", ["", "/entries/1", "/record/adjust", "/house", "/board"])
def test_the_rules_lead_back_to_the_form(phone, session, form):
    assert way_back(phone, f"{session}/rules", f"http://localhost{session}{form}") == session + form


def test_the_rules_lead_back_to_set_up(phone):
    assert way_back(phone, "/rules/gin", "http://localhost/new/gin") == "/new/gin"
    assert way_back(phone, "/rules/gin", "http://localhost/new/gin?group=2") == "/new/gin?group=2"
    assert way_back(phone, "/rules/gin", "/new/gin?variant=Ours") == "/new/gin?variant=Ours"
    assert way_back(phone, "/rules/gin", "http://localhost/new/blitz") == "/rules"


@pytest.mark.parametrize(
    "back",
    ["//example.org", "javascript:alert(1)", "http://[", "/s/other/house", "{}/undo", "{}/live"],
)
def test_the_rules_lead_nowhere_else(phone, session, back):
    page = phone.get(f"{session}/rules?back={back.format(session)}")
    assert page.html.select_one(".bar a")["href"] == session


def test_playing_on_after_finishing(phone, new_phone, session):
    phone.record(session, "finish")
    assert not play_on(new_phone().opening(phone.link(session, "watch")).get(session))
    assert phone.post(phone.get(session).form("[data-action=play-on]")).status == 303
    assert phone.get(session).entry_form("round")


def test_playing_on_keeps_a_correction_made_after_the_end(phone, session):
    phone.record(session, "finish")
    phone.confirm(phone.get(f"{session}/entries/0").form(), {"scores-0": 50})
    assert phone.post(phone.get(play_on(phone.get(session))["href"]).form()).status == 303
    page = phone.get(session)
    assert page.entry_form("round")
    assert page.totals == ["46", "11", "3"]


@pytest.mark.parametrize(
    ("game", "option", "entry"),
    [
        ("plain", "target", per_seat("scores", [1, 0, 0, 0])),
        ("coech", "rounds", {"team": 0, "points": 12}),
    ],
)
def test_playing_on_leads_to_the_limit_that_was_reached(phone, game, option, entry):
    session = phone.start(game, "Ana", "Ben", "Cy", "Dora", **{option: 1})
    phone.record(session, "round", entry)
    path, anchor = play_on(phone.get(session))["href"].split("#")
    page = phone.get(path)
    assert page.html.find(id=anchor)["name"] == option
    assert phone.confirm(page.form(), {option: 2}).status == 303
    assert phone.get(session).entry_form("round")


def test_playing_on_raises_a_target_where_it_was_set_during_the_session(phone):
    session = phone.start("plain", "Ana", "Ben")
    phone.record(session, "options", {"target": 50})
    phone.record(session, "round", per_seat("scores", [60, 0]))
    form = phone.get(play_on(phone.get(session))["href"]).form()
    assert form.fields["target"] == "50"
    phone.confirm(form, {"target": 100})
    assert phone.get(session).entry_form("round")


def test_a_game_that_cannot_go_on_offers_nothing(phone):
    session = phone.start("blitz", "Ana", "Ben", lives=1, last_chance=None)
    phone.record(session, "showdown", {"lowest": [1]})
    page = phone.get(session)
    assert "Ana wins!" in page.text
    assert not play_on(page)


def test_downloads_and_languages_wait_in_the_menu_and_the_end_screen_has_the_downloads(phone):
    session = phone.start("plain", "Ana", "Ben")
    phone.record(session, "round", per_seat("scores", [3, 1]))
    files = [f"{name}.csv{sep}" for name in ("sheet", "rounds") for sep in ("", "?sep=semicolon")]
    files = sorted(f"{session}/{file}" for file in (*files, "session.json"))
    page = phone.get(session).html
    assert sorted(link["href"] for link in page.select("#menu [download]")) == files
    assert len(page.select("#menu [hreflang]")) == 4
    assert page.select(":is([download], [hreflang]):not(#menu *)") == []
    phone.record(session, "finish")
    for path in (session, f"{session}/board"):
        links = phone.get(path).html.select("#forms [download]")
        assert sorted(link["href"] for link in links) == files
