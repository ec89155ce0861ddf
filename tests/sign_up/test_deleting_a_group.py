from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlmodel import SQLModel, select

from benchmarks.games import SKAT
from scorekeeper.exchange import importer
from tests.support.files import command, file_of, plain, upload
from tests.support.rounds import new_session, round_form
from tests.support.sign_up import delete_group, link_of, signed_up
from tests.support.tournaments import Organiser


def rows(database):
    with database.reading() as db:
        found = {
            name: sorted(map(repr, db.connection().execute(select(table))))
            for name, table in SQLModel.metadata.tables.items()
        }
    return {name: each for name, each in found.items() if each and name != "secret"}


def fill(member, new_phone):
    """Something in every table. Returns the links, and each guest with a page of theirs."""
    session = member.start("plain", "Quirina", "Ben", variant="Golf")
    member.record(session, "join", {"name": "Cy"})
    member.record(session, "finish")
    member.post(member.get(session).form("[data-action=rematch]"))
    skat = SKAT.session(2)
    skat["entries"].append({"kind": "finish"})
    upload(member, file_of(skat, plain(id="binned", binned=True)))
    upload(member, b"Ana,Ben\n1,2", "waiting.csv")
    organiser = Organiser.starting(member, "gin", 4)
    table = next(iter(organiser.draw()))
    pages = {
        link_of(member): session,
        member.link(session, "watch"): session,
        member.link(table, "score"): table,
        organiser.ranking_link: f"{organiser.path}/ranking",
    }
    return list(pages), [(new_phone().opening(link), page) for link, page in pages.items()]


@pytest.mark.both_databases
def test_all_that_it_had_goes_and_nothing_else(phone, new_phone, database):
    fill(phone, new_phone)
    before = rows(database)
    assert before.keys() == SQLModel.metadata.tables.keys() - {"secret"}
    links, guests = fill(founder := signed_up(new_phone()), new_phone)
    front = founder.get(delete_group(founder, " CLUB ").location)
    assert (front.status, "is deleted" in front.text) == (200, True)
    assert rows(database) == before
    assert {new_phone().get(link).status for link in links} == {404}
    assert {guest.get(page).status for guest, page in guests} == {404}


def test_an_export_is_offered_and_the_name_must_be_typed(founder, database):
    founder.start("plain", "Quirina", "Ben")
    before, page = rows(database), founder.get("/group/delete")
    assert "Quirina" in founder.get(page.html.select_one("a[href^='/export']")["href"]).text
    for typed in ("", "Pub"):
        refused = founder.post(page.form(), {"name": typed})
        assert (refused.status, refused.form().fields["name"]) == (422, typed)
    assert rows(database) == before


@pytest.mark.both_databases
def test_a_form_sent_twice_deletes_no_other_group_of_that_name(founder):
    form = signed_up(founder).get("/group/delete").form().filled({"name": "Club"})
    assert founder.get(founder.post(form).location).status == 200
    assert signed_up(founder).post(form).status == 403
    assert len(founder.get("/group").html.select("button[name=group]")) == 1


@pytest.mark.both_databases
def test_the_first_group_is_emptied_so_that_no_other_takes_its_place(
    phone, founder, new_phone, group_link, database, settings
):
    fill(phone, new_phone)
    assert delete_group(phone, "Friends").status == 303
    assert rows(database).keys() == {"player_group", "member"}
    assert (phone.get("/group").status, phone.get(group_link).status) == (403, 404)
    url = "--database-url", settings.database_url or ""
    first, second = command(settings.data_dir, "groups", "list", *url).stdout.splitlines()
    assert (first.split()[0], second.endswith(link_of(founder))) == ("Friends", True)


@pytest.mark.both_databases
def test_what_is_sent_meanwhile_is_refused_or_deleted_with_it(new_phone, database):
    before = rows(database)
    for _ in range(5):
        founder = signed_up(new_phone())
        session = new_session(founder)
        link, score = link_of(founder), founder.link(session, "score")
        a, b, c = (new_phone().opening(link) for _ in range(3))
        jobs = [
            (a.post, round_form(a, session, 7)),
            (b.post, b.get("/new/plain").form(), {"players": ["Cy", "Dora"], "variant": "Golf"}),
            (founder.post, founder.get("/group/delete").form(), {"name": "Club"}),
            (upload, c, b"Ana,Ben\n1,2", "scores.csv"),
            (new_phone().get, link),
            (new_phone().get, score),
        ]
        form = c.get("/data")
        c.get = lambda _path, form=form: form
        with ThreadPoolExecutor(len(jobs)) as pool:
            statuses = [each.result().status for each in [pool.submit(*job) for job in jobs]]
        assert set(statuses) <= {303, 403, 404, 409}
        assert rows(database) == before


def test_a_long_import_into_it_stops_and_leaves_nothing(new_phone, database, monkeypatch):
    before, founder = rows(database), signed_up(new_phone())
    other, save = new_phone().opening(link_of(founder)), importer.Import.save

    def save_too_late(*arguments):
        with ThreadPoolExecutor() as pool:
            assert pool.submit(delete_group, other, "Club").result().status == 303
        return save(*arguments)

    monkeypatch.setattr(importer, "LONG_IMPORT", 1)
    monkeypatch.setattr(importer, "BATCH_ROWS", 1)
    monkeypatch.setattr(importer.Import, "save", save_too_late)
    assert "was deleted meanwhile" in upload(founder, file_of(plain())).alerts[0]
    assert rows(database) == before
