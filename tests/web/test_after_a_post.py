"""Every POST ends on a page that can be reloaded, and says what it did."""

import io

import pytest

from tests.support.files import file_of, plain
from tests.support.history import details_form, move_to_bin, player_page
from tests.support.tournaments import Organiser


@pytest.fixture
def session(phone):
    return phone.start("plain", "Ana", "Ben", zero_sum="y")


def said(page):
    return [message.text() for message in page.tree.css(".flash")]


@pytest.mark.parametrize(
    ("path", "selector", "values", "words"),
    [
        ("/players/1", "[data-action=rename]", {"name": " Eli "}, "is now called Eli."),
        ("/players/1", "[data-action=hide]", {}, "Ana is now hidden."),
        ("{}/players", "main form", {"name": "Eli"}, "is now called Eli."),
        ("{}/details", "[data-action=details]", {"title": "Whitsun"}, "are saved."),
        ("{}/result", "#settling form", {"unit_value": "0.5"}, "money value is saved."),
        ("{}/share", "[action$=watch]", {}, "This link is new."),
        ("/group", "[data-action=rename]", {"name": "Skat"}, "is now called Skat."),
        ("/group", "[data-action=replace]", {}, "link is new."),
    ],
)
def test_a_form_says_once_what_it_did(phone, session, path, selector, values, words):
    form = phone.get(path.format(session)).form(selector)
    phone.post(form, values)
    location = phone.post(form, values).location.partition("#")[0]  # a double tap
    (message,) = said(phone.get(location))
    assert words in message
    reloaded = phone.get(location)
    assert (reloaded.status, said(reloaded)) == (200, [])
    back = phone.get(form.action)
    assert (phone.get(back.location) if back.status == 303 else back).status == 200


def test_the_bin_says_what_went_in_and_what_came_back(phone, session):
    page = phone.get(move_to_bin(phone, session).location)
    assert "This session is in the bin." in page.text
    restored = phone.post(page.form("[data-action=restore]"))
    assert said(phone.get(restored.location)) == ["The session is back from the bin."]


def test_no_other_request_takes_the_message(phone, session):
    phone.post(details_form(phone, session), {"title": "Whitsun"})
    for path in (f"{session}/live?v=0", f"{session}/board", "/favicon.ico", "/static/x/style.css"):
        answer = phone.get(path)
        assert (said(answer), answer.headers.get("Set-Cookie")) == ([], None)
    assert said(phone.get(session)) == ["The title, date and note are saved."]


def test_every_address_that_takes_a_post_leads_to_a_page(app, phone, session):
    phone.start("plain", "Ana", "Ben", variant="Canasta")
    values = {"session_id": session[3:], "link": "score", "index": 0}
    values |= {"player_id": 1, "variant_id": 1}
    values["tournament_id"] = Organiser.starting(phone, "plain", 2).path[3:]
    routes, led_to = app.url_map.bind(""), {}
    for rule in app.url_map.iter_rules():
        if "GET" not in rule.methods:
            known = values | {"key": "plain"}
            path = routes.build(rule.endpoint, {name: known[name] for name in rule.arguments})
            led_to[path] = phone.get(path).headers.get("Location", path)
            assert phone.get(led_to[path]).status == 200, path
    assert led_to["/players/1/merge"] == "/players/1"
    assert led_to[f"{session}/share/score"] == f"{session}/share"
    assert led_to[f"{session}/entries/0/remove"] == session
    assert phone.get("/group/name?group=1&lang=de").location == "/group?group=1"


def confirmation(phone, name, into):
    form = phone.get(player_page(phone, name)).form("[data-action=merge]")
    return phone.post(form, {"into": player_page(phone, into).rpartition("/")[2]}).form()


@pytest.mark.both_databases
def test_a_second_tap_on_merge_reports_the_first(phone, session):
    phone.start("plain", "Cy", "Anna")
    form = confirmation(phone, "Anna", into="Ana")
    for _tap in range(2):
        page = phone.get(phone.post(form).location)
        assert said(page) == ["Ana has taken over every session of Anna."]
    player = phone.get(form.action).location
    page = phone.get(phone.get(player).location)
    assert (page.html.h1.get_text(), "merged or deleted" in said(page)[0]) == ("Players", True)


def test_a_merge_into_someone_else_is_not_reported_as_this_one(phone, session):
    phone.start("plain", "Cy", "Anna")
    into_ana, into_ben = (confirmation(phone, "Anna", into) for into in ("Ana", "Ben"))
    phone.post(into_ben)
    answer = phone.post(into_ana)
    assert (answer.status, "merged or deleted" in answer.alerts[0]) == (404, True)


@pytest.mark.both_databases
def test_a_second_tap_on_import_reports_the_first(phone):
    def report(form, *sessions):
        fields = {**form.fields.to_dict(), "file": (io.BytesIO(file_of(*sessions)), "a.json")}
        return phone.client.post(form.action, data=fields).text

    first, second = (phone.get("/data").form() for _page in range(2))
    assert "1 session imported." in report(first, plain(id="a"))
    for _tap in range(2):
        page = report(second, plain(id="a"), plain(id="b"), plain())
        assert "2 sessions imported." in page
        assert "Here already, and left as they are: 1." in page
