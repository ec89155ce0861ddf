import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

import pytest
from sqlmodel import update

from scorekeeper.settings import Settings
from scorekeeper.storage import groups, sign_up
from scorekeeper.storage.tables import GroupRow, now
from tests.support.apps import first_groups_link
from tests.support.phones import ClientPhone
from tests.support.sign_up import link_of, signed_up


def names(database):
    with database.reading() as db:
        return [group.name for group in groups.every(db)]


def test_it_is_off_unless_asked_for(new_app, tmp_path):
    app = new_app(Settings(tmp_path / "closed"))
    stranger, member = ClientPhone(app), ClientPhone(app).opening(first_groups_link(app))
    assert [stranger.get(path).status for path in ("/", "/groups/new")] == [403, 404]
    form = member.get("/group").form("[data-action=rename]")
    form.action = "/groups/new"
    assert member.post(form).status == 404
    assert "/groups/new" not in member.get("/group").text
    assert names(app.extensions["database"]) == ["Friends"]


@pytest.mark.both_databases
def test_the_front_page_starts_a_group_in_one_step(new_phone, phone):
    ours, stranger = phone.start("plain", "Ana", "Ben"), new_phone()
    front = stranger.get("/")
    assert (front.status, "the only key" in front.text) == (200, True)
    page = stranger.get(stranger.post(front.form(), {"name": "  Skat  & Co "}).location)
    assert (page.html.h1.text, "the only key" in page.html.find(id="keep").text) == (
        "Skat & Co",
        True,
    )
    theirs = stranger.start("plain", "Cy", "Dora")
    assert new_phone().opening(link_of(stranger)).get(theirs).status == 200
    assert (stranger.get(ours).status, phone.get(theirs).status) == (404, 404)


def test_the_link_can_be_kept_as_an_email_or_a_file(new_phone):
    phone = signed_up(new_phone(), "A&B?\u00e9=1")
    page = phone.get("/group")
    mail = parse_qs(urlsplit(page.html.select_one("[href^=mailto]")["href"]).query)
    file = phone.get(page.html.select_one("a[download]")["href"], Accept_Encoding="gzip")
    assert "Content-Encoding" not in file.headers
    assert mail == {"subject": ["Scorekeeper: A&B?\u00e9=1"], "body": [file.text]}
    assert file.text.split()[-1] == page.html.select_one("[data-link]")["href"]
    assert (
        file.headers["Content-Disposition"] == "attachment; filename=scorekeeper-a-b-e-1-link.txt"
    )


@pytest.mark.parametrize(("name", "cause"), [(" ", "name"), ("\u3164", "blank"), ("x" * 41, "40")])
def test_a_bad_name_is_kept_and_refused_beside_the_field(new_phone, database, name, cause):
    phone = new_phone()
    refused = phone.post(phone.get("/").form(), {"name": name})
    assert (refused.status, refused.form().fields["name"]) == (422, name)
    assert cause in refused.html.select_one(".text-field .error").text
    assert names(database) == ["Friends"]


@pytest.mark.both_databases
def test_two_groups_may_have_one_name(founder, new_phone, database):
    twin = signed_up(new_phone())
    assert names(database) == ["Friends", "Club", "Club"]
    assert twin.get(founder.start("plain", "Ana", "Ben")).status == 404


def test_a_member_who_starts_another_group_stays_in_the_first(phone):
    session = phone.start("plain", "Ana", "Ben")
    assert signed_up(phone).get("/group").html.h1.text == "Club"
    assert phone.get(session).status == 200


def test_a_form_whose_answer_was_lost_leads_to_the_same_group(new_phone, app, database):
    phone, again = new_phone(), new_phone()
    form = phone.get("/").form().filled({"name": "Club"})
    name = app.config["SESSION_COOKIE_NAME"]
    again.client.set_cookie(name, phone.client.get_cookie(name).value)
    assert phone.post(form).location == again.post(form).location
    assert (link_of(phone), names(database)) == (link_of(again), ["Friends", "Club"])


def test_the_forms_key_lets_no_other_phone_in_and_none_that_was_shut_out(new_phone):
    first, other = new_phone(), new_phone()
    form = first.get("/").form().filled({"name": "Club"})
    first.post(form)
    session, member = first.start("plain", "Ana", "Ben"), new_phone().opening(link_of(first))
    other.post(other.get("/").form(), {"name": "Club", "key": form.fields["key"]})
    member.post(member.get("/group").form("[data-action=replace]"))
    first.post(form)
    assert [each.get(session).status for each in (member, first, other)] == [200, 404, 404]


@pytest.mark.both_databases
def test_only_so_many_groups_start_in_an_hour(new_phone, database, monkeypatch):
    monkeypatch.setattr(sign_up, "MAX_GROUPS_AN_HOUR", 2)
    forms = [(phone := new_phone(), phone.get("/").form()) for _ in range(5)]
    with ThreadPoolExecutor(len(forms)) as pool:
        answers = list(pool.map(lambda each: each[0].post(each[1], {"name": "Club"}), forms))
    refused = [answer for answer in answers if answer.status == 422]
    assert (len(refused), names(database)) == (3, ["Friends", "Club", "Club"])
    assert "2 new groups an hour" in refused[0].alerts[0]
    assert refused[0].form().fields["name"] == "Club"
    with database.writing() as db:
        db.exec(update(GroupRow).values(signed_up_at=now() - dt.timedelta(minutes=61)))
    signed_up(new_phone())
