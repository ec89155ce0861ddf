"""The group's own page, and pages left open while the phone changes groups."""

import pytest

from scorekeeper.storage import groups
from tests.guards.links import crawl
from tests.support.history import player_page


@pytest.fixture
def club_link(database):
    with database.writing() as db:
        return f"/join/{groups.add(db, 'Club').key}"


def form_of(phone, action):
    return phone.get("/group").form(f"[data-action={action}]")


def link_on(page):
    return "/join/" + page.html.select_one("[data-link]")["href"].rpartition("/")[2]


@pytest.mark.both_databases
def test_replacing_the_link_removes_every_other_member(phone, new_phone, group_link, club_link):
    session = phone.start("plain", "Ana", "Ben")
    guest, other = new_phone().opening(phone.link(session, "watch")), new_phone()
    ours, theirs = form_of(phone, "replace"), form_of(other.opening(group_link), "replace")
    page = phone.get(phone.opening(club_link).post(ours).location)
    assert (other.post(theirs).status, other.get(group_link).status) == (403, 404)
    assert [each.get(session).status for each in (phone, guest, other)] == [200, 200, 404]
    assert other.opening(link_on(page)).get(session).status == 200
    assert other.get(club_link).status == 303


@pytest.mark.both_databases
def test_a_member_renames_the_group_that_was_shown(phone, club_link):
    form = form_of(phone, "rename")
    phone.opening(club_link)
    for name, cause in (
        ("\u3164", "blank"),
        (" ", "name"),
        ("x" * 41, "40"),
    ):
        refused = phone.post(form, {"name": name})
        assert (refused.status, cause in refused.alerts[0]) == (422, True)
    assert phone.get(phone.post(form, {"name": "CLUB"}).location).html.h1.get_text() == "CLUB"
    assert phone.get("/group").html.h1.get_text() == "Club"


def test_a_page_left_open_leads_only_to_its_own_group(phone, new_phone, group_link, club_link):
    assert phone.get("/").html.select("a[href='/new/plain']")
    phone.opening(club_link).opening(group_link)
    phone.record(phone.start("plain", "Quirina", "Ben"), "round", {"scores-0": 1, "scores-1": 2})
    new_phone().opening(club_link).start("plain", "Xaverl", "Ben")
    links = [a["href"] for a in phone.get("/").html.select("nav.links a[href*=group], .tile")]
    links = [link for link in links if not link.startswith(("/rules", "/join"))]  # no group's
    links.append(player_page(phone, "Quirina"))
    phone.opening(club_link)
    pages = dict(crawl(phone, "/?group=1", shape=lambda path: "/?group=1" if path == "/" else path))
    assert pages.keys() >= {*links, "/export/sessions.json?group=1", "/export/rounds.csv?group=1"}
    for path, page in pages.items():
        if path.startswith(("/new", "/history", "/stats", "/players", "/data")):
            group = page.tree.css_first(".group-name").text()
            assert group == "Friends" or "group=1" not in path, path
        if "group=1" in path:
            assert "Xaverl" not in page.text, path
    for path in links:
        assert "Friends" in pages[path].tree.css_first(".bar").text(), path
        assert "group=1" in pages[path].tree.css_first("[hreflang=de]").attrs["href"], path
    assert pages["/history?group=1"].form().fields["group"] == "1"
    assert "Quirina" in pages["/export/sessions.json?group=1"].text
    assert "Xaverl" in phone.get("/export/sessions.json").text


@pytest.mark.parametrize("group", ["2", "", "x", "9" * 30])
def test_an_address_reaches_no_group_that_the_phone_is_not_in(phone, club_link, group):
    for path in ("/", "/group", "/history", "/stats", "/export/sessions.json"):
        assert phone.get(f"{path}?group={group}").status == 403


def test_a_page_that_shows_a_key_is_not_compressed(phone):
    session = phone.start("plain", "Ana", "Ben")
    refused = phone.post(form_of(phone, "rename"), {"name": ""}, Accept_Encoding="gzip")
    paths = "/group", f"{session}/share", session
    pages = [refused, *(phone.get(path, Accept_Encoding="gzip") for path in paths)]
    assert [page.headers.get("Content-Encoding") for page in pages] == [None, None, None, "gzip"]


def test_home_leads_to_the_group_of_the_page_that_it_is_on(phone, new_phone, club_link):
    def home(visitor, path):
        return visitor.get(path).html.select_one(".bar a[aria-label='Home page']")["href"]

    session = phone.start("plain", "Ana", "Ben")
    assert home(phone, session) == "/"
    phone.opening(club_link)
    for path in (session, "/history?group=1", "/stats?group=1", "/new/gin?group=1"):
        assert session in phone.get(home(phone, path)).text
    page = phone.get(home(phone, session))
    for words in ("Rules", "Open a link"):
        link = page.html.find(lambda tag, words=words: tag.name == "a" and tag.text == words)
        assert session in phone.get(home(phone, link["href"])).text
    assert session not in phone.get(home(phone, "/history")).text
    guest = new_phone().opening(club_link).opening(phone.link(session, "watch"))
    assert guest.get(home(guest, session)).status == 200
