"""Several groups on one server."""

import pytest

from tests.guards.links import crawl, groups, key_of, run_groups
from tests.support.phones import per_seat

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def links(server):
    return {"Friends": server.group_link, **groups(server, "add", "Skatrunde")}


@pytest.fixture
def in_both(server, links):
    return server.member().opening(links["Skatrunde"])


def group_of(phone):
    return phone.get("/group").html.h1.get_text()


def switch(phone):
    page = phone.get("/group")
    other = page.html.select_one("button[name=group]")["value"]
    return phone.post(page.form("[data-action=switch]"), {"group": other})


def test_the_list_has_each_group_with_its_link(server, links):
    assert groups(server, "list") == links


@pytest.mark.parametrize(
    ("command", "name", "named"),
    [("add", " SKATRUNDE", "already"), ("rotate", "Pub", "'Skatrunde'")],
)
def test_a_wrong_name_gets_one_line(server, links, stored, command, name, named):
    result = run_groups(server, command, name)
    assert (result.exit_code, result.stderr.count("\n"), named in result.stderr) == (1, 1, True)
    assert not stored.changed


def test_a_phone_is_in_the_group_it_opened_last_and_can_switch(in_both, links):
    assert group_of(in_both) == "Skatrunde"
    assert (switch(in_both).status, group_of(in_both)) == (303, "Friends")
    assert group_of(in_both.opening(links["Skatrunde"])) == "Skatrunde"


def test_no_page_or_download_shows_another_groups_data(server, links):
    evenings = {"Friends": ("Quirina", "Whitsun"), "Skatrunde": ("Xaverl", "Candlemas")}
    phones = {name: server.stranger().opening(link) for name, link in links.items()}
    sessions = {}
    for name, (player, title) in evenings.items():
        sessions[name] = phones[name].start("plain", "Ana", player, title=title)
        phones[name].record(sessions[name], "round", per_seat("scores", [3, 4]))
    for own, other in (("Friends", "Skatrunde"), ("Skatrunde", "Friends")):
        pages = [*crawl(phones[own], "/"), *crawl(phones[own], "/export/rounds.csv")]
        shown = "".join(page.text for _path, page in pages)
        assert all(word in shown for word in (own, key_of(links[own]), *evenings[own]))
        theirs = (other, key_of(links[other]), sessions[other], *evenings[other])
        assert [word for word in theirs if word in shown] == []


def test_a_name_in_two_groups_is_two_players(server, member, links):
    club = server.stranger().opening(links["Skatrunde"])
    ours, theirs = member.start("plain", "Eli", "Fay"), club.start("plain", "Eli", "Fay")
    form, foreign = member.get(f"{ours}/players").form(), club.get(f"{theirs}/players").form()
    assert member.post(form, {"name": "Elias"}).status == 303
    form.action = foreign.action.replace(theirs, ours)
    assert member.post(form, {"name": "Taken"}).status == 404
    assert club.stored(theirs)["players"] == ["Eli", "Fay"]


def test_a_rematch_stays_in_its_sessions_group(member, in_both):
    session = member.start("plain", "Gus", "Hal")
    member.record(session, "finish")
    rematch = in_both.post(in_both.get(session).form("[data-action=rematch]")).location
    assert member.get(rematch).status == 200


def test_a_set_up_form_that_names_a_group_starts_its_session_there(server, member, links, in_both):
    assert member.get(in_both.start("plain", "Kit", "Lu", group=1)).status == 200
    outsider = server.stranger().opening(links["Skatrunde"])
    form = outsider.get("/new/plain").form()
    assert outsider.post(form, {"players": ["Kit", "Lu"], "group": 1}).status == 403


def test_replacing_one_groups_link_leaves_the_other_group(server, links, in_both):
    session, old = in_both.start("plain", "Ida", "Jo"), links["Skatrunde"]
    links.update(groups(server, "rotate", "skatrunde"))
    assert [in_both.get(path).status for path in (session, old)] == [404, 404]
    assert group_of(in_both) == "Friends"
    assert in_both.opening(links["Skatrunde"]).get(session).status == 200
