"""A session goes from one Scorekeeper to another, and comes back."""

import json

import pytest

from scorekeeper.engine.sheet import Sheet
from scorekeeper.exchange import importer
from scorekeeper.sessions import load, players
from scorekeeper.settings import Settings
from scorekeeper.storage import groups, sessions
from scorekeeper.storage import players as stored_players
from tests.support.files import command, exported, file_of, importing, plain, upload
from tests.support.phones import ClientPhone, per_seat

FINISH = {"kind": "finish"}
IMPORT = {"do": "import"}
REPLACE, KEEP_BOTH = (IMPORT | {"diverged": choice} for choice in ("replace", "keep-both"))
STARTED = "2026-03-06T20:00:00+00:00"


@pytest.fixture
def folder(app, settings):
    return settings.data_dir


@pytest.fixture
def away(new_app, tmp_path):
    """A member of another Scorekeeper."""
    app = new_app(Settings(tmp_path / "away"))
    with app.extensions["database"].reading() as db:
        return ClientPhone(app).opening(f"/join/{groups.first(db).key}")


def rounds(*scores):
    return [{"kind": "round", "scores": [score, 0]} for score in scores]


def evening(*scores, then=(), **keys):
    keys = {"id": "a", "started_at": STARTED, **keys}
    return plain(entries=[*rounds(*scores), *then], **keys)


def play(phone, session, *scores):
    phone.record(session, "round", per_seat("scores", scores))


def carry(phone, session, to):
    link = phone.get(session).html.select_one("#menu [href$='.json'][download]")
    return send(to, phone.get(link["href"]).content)


def send(phone, content):
    """The outcome, or the offer if there is something to ask."""
    answer = upload(phone, content)
    return phone.get(answer.location) if answer.status == 303 else answer


def asked(page):
    return [each["data-verdict"] for each in page.html.select("[data-verdict]")]


def two_copies(phone, away, *names):
    here = phone.start("plain", *names or ("Ana", "Ben"))
    for score in () if names else (1, 2):
        play(phone, here, score, 0)
    return here, opened(carry(phone, here, away))


def sheet(phone, session):
    return [phone.stored(session)[key] for key in ("players", "dealer", "options", "entries")]


def opened(page):
    return page.html.find("a", href=lambda href: href.startswith("/s/"))["href"]


def everything(phone):
    return json.loads(phone.get("/export/sessions.json").content)["sessions"]


def rename(database, old, new):
    with database.reading() as db:
        (player,) = (each.id for each in stored_players.every(db, 1) if each.name == old)
    players.rename(database, 1, player, new)


@pytest.mark.both_databases
def test_a_session_is_played_on_elsewhere_and_comes_back(phone, away, database):
    here, there = two_copies(phone, away)
    assert "Here already, and left as they are: 1." in carry(away, there, phone).text
    away.record(there, "join", {"name": "Cy"})
    play(away, there, 1, 9, 2)
    away.record(there, "finish")
    assert "Further on here than in the file: 1." in carry(phone, here, away).text
    rename(database, "Ana", "Anna")
    revision = phone.get(here).entry_form("round").fields["revision"]

    offer = carry(away, there, phone)
    assert "It has 3 more entries." in offer.text
    assert phone.entry_count(here) == 2
    for _tap in range(2):
        page = phone.post(offer.form(), IMPORT)
        assert ("Brought up to the file’s version: 1." in page.text, opened(page)) == (True, here)
    assert phone.stored(here)["entries"] == away.stored(there)["entries"]
    assert phone.get(f"{here}/live?v={revision}").status == 200
    assert "Ben,1,1,9" in phone.get("/stats/league.csv?game=plain").text
    assert "left as they are: 1." in carry(phone, here, away).text
    load.clear_cache()
    phone.undo(here)
    assert phone.stored(here)["entries"] == rounds(1, 2)


def delete(phone, session):
    phone.post(phone.get(f"{session}/entries/1").form("[action$=remove]"))


def correct(phone, session):
    phone.confirm(phone.get(f"{session}/entries/0").form(), {"scores-0": 7})


def rescore(phone, session):
    phone.confirm(phone.get(f"{session}/house").form(), {"lowest_wins": "y"})


@pytest.mark.parametrize("change", [delete, correct, rescore, ClientPhone.undo])
def test_any_save_makes_a_version_newer_and_the_other_older(phone, away, change):
    here, there = two_copies(phone, away)
    before = sheet(phone, here)
    change(away, there)
    assert "Further on here" in carry(phone, here, away).text
    phone.post((offer := carry(away, there, phone)).form(), IMPORT)
    assert (asked(offer), sheet(phone, here)) == (["newer"], sheet(away, there))
    assert sheet(phone, here) != before
    phone.undo(here)
    assert sheet(phone, here) == before


def test_seats_that_were_reordered_elsewhere_come_along(phone, away, folder):
    here, there = two_copies(phone, away, "Ana", "Ben", "Cy")
    play(phone, here, 9, 8, 7)
    before = sheet(phone, here)
    away.post(away.get(f"{there}/seats").form(), {"order": [1, 2, 0]})
    play(away, there, 1, 2, 3)
    phone.post(carry(away, there, phone).form(), REPLACE)
    for expected in (sheet(away, there), before):
        load.clear_cache()
        assert (sheet(phone, here), command(folder, "verify").exit_code) == (expected, 0)
        phone.undo(here)


def test_another_latecomer_is_not_taken_for_the_one_here(phone, away, database):
    here, there = two_copies(phone, away)
    away.record(there, "join", {"name": "Cy"})
    phone.post(carry(away, there, phone).form(), IMPORT)
    rename(database, "Cy", "Cyrus")
    correct(away, there)
    phone.post(carry(away, there, phone).form(), IMPORT)
    assert phone.stored(here)["entries"][-1]["name"] == "Cyrus"
    away.undo(there)
    away.undo(there)
    away.record(there, "join", {"name": "Di"})
    play(away, there, 1, 1, 1)
    phone.post(carry(away, there, phone).form(), IMPORT)
    assert sheet(phone, here) == sheet(away, there)


def test_after_replacing_both_go_on_from_the_same_version(phone, away):
    here, there = two_copies(phone, away)
    play(phone, here, 5, 0)
    correct(away, there)
    given_up, offer = phone.get(f"{here}/session.json").content, carry(away, there, phone)
    assert (asked(offer), phone.post(offer.form(), IMPORT).status) == (["diverged"], 422)
    phone.post(offer.form(), REPLACE)
    assert "Further on here" in send(phone, given_up).text
    play(away, there, 3, 0)
    assert asked(carry(away, there, phone)) == ["newer"]


def test_the_same_round_entered_on_both_sides_is_no_divergence(phone, away):
    here, there = two_copies(phone, away)
    play(phone, here, 5, 0)
    play(away, there, 5, 0)
    assert "left as they are: 1." in carry(away, there, phone).text


def test_a_kept_copy_is_marked_and_counts_once_when_it_goes_home(phone, away):
    here, there = two_copies(phone, away)
    play(phone, here, 5, 0)
    play(away, there, 6, 0)
    copy = opened(phone.post(carry(away, there, phone).form(), KEEP_BOTH))
    assert [tag.text for tag in phone.get("/history").html.select(".tag")] == ["Copy"]
    for carried in (carry(away, there, phone), carry(phone, copy, away)):
        assert "left as they are: 1." in carried.text
    play(phone, copy, 7, 0)
    away.post(send(away, phone.get("/export/sessions.json").content).form(), REPLACE)
    assert [each["entries"] for each in everything(away)] == [rounds(1, 2, 6, 7)]


def test_a_file_that_was_changed_by_hand_is_judged_by_its_entries(phone):
    session = opened(upload(phone, file_of(evening(1))))
    keys = phone.stored(session)
    assert asked(send(phone, file_of(keys | {"entries": rounds(1, 2)}))) == ["newer"]
    assert asked(send(phone, file_of(keys | {"entries": rounds(3)}))) == ["diverged"]


def test_the_ids_that_a_session_gets_from_its_content_never_change(phone):
    stored = phone.stored(opened(upload(phone, file_of(evening(1)))))
    assert stored["saves"]["ids"] == "fb0642390e 646a02627f"


@pytest.mark.both_databases
def test_a_chain_of_rematches_travels_whole_or_one_by_one(phone, away, new_phone):
    chain = [away.start("plain", "Ana", "Ben")]
    for _ in range(3):
        play(away, chain[-1], 3, 1)
        away.record(chain[-1], "finish")
        chain.append(away.post(away.get(chain[-1]).form("[data-action=rematch]")).location)
    second = opened(carry(away, chain[1], phone))
    guest = new_phone().opening(phone.link(second, "score"))
    send(phone, away.get("/export/sessions.json").content)
    assert everything(phone) == everything(away)
    third = guest.post(guest.get(second).form("[data-action=rematch]")).location
    assert (guest.get(third).status, len(everything(phone))) == (200, 4)


def test_undoing_an_import_takes_back_its_versions_and_frees_its_ids(phone):
    upload(phone, file_of(evening(1), evening(1, id="b")))
    content = file_of(evening(1, 2), evening(1, 2, id="b"), evening(4, id="c"))
    page = phone.post(send(phone, content).form(), IMPORT)
    cards = phone.get("/history").html.select(".session-card")
    (other,) = (each["href"] for each in cards if phone.stored(each["href"])["id"] == "b")
    play(phone, other, 9, 0)
    fields = {"import": page.html.select_one("button[name=import]")["value"]}
    answer = phone.post(page.form("[data-action=undo-import]"), fields)
    assert "played on since: 1." in phone.get(answer.location).text
    found = [(each["entries"], "binned" in each) for each in everything(phone)]
    assert found == [(rounds(1), False), (rounds(1, 2, 9), False), (rounds(4), True)]
    assert "1 session imported." in send(phone, file_of(evening(5, id="c"))).text


def test_a_version_can_be_taken_again_after_its_import_was_undone(phone, away):
    _here, there = two_copies(phone, away)
    play(away, there, 5, 0)
    page = phone.post(carry(away, there, phone).form(), IMPORT)
    latest = {"import": page.html.select_one("button[name=import]")["value"]}
    phone.post(page.form("[data-action=undo-import]"), latest)
    assert asked(carry(away, there, phone)) == ["newer"]


def test_a_copy_does_not_replace_its_original_if_the_file_has_that_too(folder):
    importing(folder, file_of(evening(1)))
    importing(folder, file_of(evening(1), evening(2, id="a-copy-1")), "--replace")
    assert [each["entries"] for each in exported(folder)["sessions"]] == [rounds(1)]


@pytest.mark.parametrize("change", ["round", "undo", "bin"])
def test_a_save_between_the_offer_and_the_tap_is_noticed_and_kept(phone, change):
    session = opened(upload(phone, file_of(evening(1))))
    offer = send(phone, file_of(evening(1, 2, 3)))
    if change == "round":
        play(phone, session, 7, 0)
    elif change == "undo":
        phone.undo(session)
    else:
        phone.post(phone.get(session).form("[data-action=delete]"))
    before, answer = everything(phone), phone.post(offer.form(), IMPORT)
    assert (answer.status, everything(phone)) == (409, before)
    assert asked(answer) == ["diverged" if change == "round" else "newer"]


def test_a_save_while_a_version_is_being_taken_is_kept(phone, folder, monkeypatch):
    session, save_version = opened(upload(phone, file_of(evening(1)))), importer.save_version

    def after_another_phone(*arguments):
        play(phone, session, 7, 0)
        return save_version(*arguments)

    monkeypatch.setattr(importer, "save_version", after_another_phone)
    result = importing(folder, file_of(evening(1, 2)), "--continue")
    assert (result.exit_code, phone.stored(session)["entries"]) == (1, rounds(1, 7))


def test_both_are_kept_once_and_a_later_file_continues_the_copy(phone, database):
    upload(phone, file_of(evening(1, 2)))
    rename(database, "Ben", "Benno")
    offer = send(phone, file_of(evening(1, 5, 6, saved_at="2026-03-06T12:00:00+00:00")))
    here, in_file = (" ".join(each.text.split()) for each in offer.html.select(".versions dd"))
    assert "2 rounds, highest wins, under way Ana 3, Benno 0 Last saved" in here
    assert "3 rounds, highest wins, under way Ana 12, Ben 0 Last saved: Mar" in in_file
    assert "They differ from round 2 on." in offer.text
    for _tap in range(2):
        assert "1 session imported." in phone.post(offer.form(), KEEP_BOTH).text
    phone.post(send(phone, file_of(evening(1, 5, 6, 7))).form(), IMPORT)
    phone.post(send(phone, file_of(evening(9))).form(), KEEP_BOTH)
    assert {each["id"]: each["entries"] for each in everything(phone)} == {
        "a": rounds(1, 2),
        "a-copy-1": rounds(1, 5, 6, 7),
        "a-copy-2": rounds(9),
    }
    assert {tuple(each["players"]) for each in everything(phone)} == {("Ana", "Benno")}


def joins(name):
    return [{"kind": "join", "name": name}]


@pytest.mark.parametrize(
    ("stored", "file", "words"),
    [
        (evening(1), evening(1, players=["ANA", "ben"]), "Here already"),
        (evening(1), evening(1, players=["Mum", "Dad"]), "Here already"),
        (evening(1), evening(1, options={"target": 0}), "Here already"),
        (evening(then=joins("Cy")), evening(then=joins("Cyrus")), "Here already"),
        (evening(1), evening(1, title="Cup"), "another title, date, note, money value or kitty"),
        (
            evening(1),
            evening(1, unit_value="0.05"),
            "another title, date, note, money value or kitty",
        ),
        (evening(1, 2), evening(1), "Further on here"),
        (evening(1), evening(1, 2, players=["Ana", "Bernd"]), "Continued in the file: 1."),
        (evening(1, binned=True), evening(1, 2), "Restore it first"),
        (evening(1), evening(1, players=["Ben", "Ana"]), "players or their seats differ"),
        (evening(1), evening(1, 2, players=["Cy", "Di"], started_at=None), "seats differ"),
        (evening(1), evening(1, players=["Cy", "Ben"], then=joins("Ana")), "seats differ"),
        (evening(1), evening(1, dealer=1), "first dealer differ"),
        (evening(1), evening(1, options={"target": 50}), "house rules or the first dealer differ"),
        (evening(1, then=[FINISH]), evening(1, 2), "differ from round 2 on"),
    ],
)
@pytest.mark.slow
def test_a_known_session_is_compared_and_left_alone(folder, stored, file, words):
    importing(folder, file_of(stored))
    before, result = exported(folder), importing(folder, file_of(file))
    assert result.stdout == "0 sessions imported. Here already, and left as they are: 1.\n"
    assert (result.exit_code, exported(folder)) == (0, before)
    assert words in result.stderr


def test_uncounted_entries_come_along_and_the_details_stay(folder):
    importing(folder, file_of(evening(1, title="Here")))
    for uncounted in (rounds(2), rounds(2, 3)):
        file = evening(1, then=[FINISH], uncounted=uncounted, title="There", binned=True)
        assert "file’s version: 1." in importing(folder, file_of(file), "--continue").stdout
        (stored,) = exported(folder)["sessions"]
        assert (stored["uncounted"], stored["title"]) == (uncounted, "Here")
        assert "binned" not in stored
    assert command(folder, "verify").exit_code == 0


def test_the_command_does_only_what_its_flags_say(folder):
    long_id = "b" * 64
    importing(folder, file_of(evening(1), evening(1, id=long_id), evening(id="c", binned=True)))
    content = file_of(evening(1, 2), evening(2, id=long_id), evening(1, id="c"), evening(id="d"))
    before = exported(folder)
    dry = importing(folder, content, "--dry-run", "--continue", "--keep-both").stdout
    assert "Continued in the file: 2.\nChanged both here and in the file: 1.\n" in dry
    assert exported(folder) == before
    result = importing(folder, content, "--continue")
    assert result.stdout == (
        "1 session imported. Brought up to the file’s version: 1. "
        "Here already, and left as they are: 2.\n"
    )
    assert ("--keep-both" in result.stderr, "Restore it first" in result.stderr) == (True, True)
    for added in ("1 session", "0 sessions"):
        assert importing(folder, content, "--keep-both").stdout.startswith(f"{added} imported.")
    assert len(exported(folder)["sessions"]) == 5
    assert importing(folder, content, "--keep-both", "--replace").exit_code == 1
    assert importing(folder, b"Ana,Ben\n1,2", "--rows", "results", "--continue").exit_code == 1


def test_a_version_with_other_players_replaces_by_way_of_the_bin(folder):
    importing(folder, file_of(evening(1)))
    other = file_of(plain(id="a", players=["Ana", "Ben", "Cy"], entries=[]))
    for expected in (
        "1 session imported. Replaced, and now in the bin: 1.",
        "0 sessions imported.",
    ):
        assert importing(folder, other, "--replace").stdout.startswith(expected)


def test_many_offers_are_taken_with_one_tap_and_one_may_be_an_exception(phone):
    ids = [str(number) for number in range(28)]
    upload(phone, file_of(*(evening(1, id=each) for each in ids)))
    changed = [evening(1, 2, id=each) for each in ids[:25]] + [evening(2, id=n) for n in ids[25:]]
    page = send(phone, file_of(*changed))
    assert "Sessions not listed here: 5." in page.text
    exception = page.html.select("[data-verdict=diverged] option[value^=keep-stored]")[0]["value"]
    page = phone.post(page.form(), KEEP_BOTH | {"exceptions": exception})
    assert ("2 sessions imported." in page.text, "file’s version: 25." in page.text) == (True, True)
    assert sum(len(each["entries"]) for each in everything(phone)) == 28 + 25 + 2


@pytest.mark.both_databases
def test_an_unchanged_session_is_not_replayed(phone, monkeypatch):
    play(phone, phone.start("plain", "Ana", "Bärbel"), 3, 1)
    content = phone.get("/export/sessions.json").content
    monkeypatch.delattr(Sheet, "replay")
    assert "Here already, and left as they are: 1." in upload(phone, content).text


def test_a_faulty_file_is_refused_though_its_session_is_known(phone):
    upload(phone, file_of(evening(1)))
    for faulty in (evening(True), evening(1, dealer=False), evening(1, binned="no")):
        assert upload(phone, file_of(faulty)).status == 422


def test_renaming_a_latecomer_is_no_save(phone, database):
    session = opened(upload(phone, file_of(evening(then=joins("Cy")))))
    with database.writing() as db:
        sessions.lock(db, session[3:]).saves = ""  # as an earlier release stored it
    content = phone.get(f"{session}/session.json").content
    rename(database, "Cy", "Cyrus")
    assert "left as they are: 1." in send(phone, content).text
