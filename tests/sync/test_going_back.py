"""A side that has less than it had: by a restored backup, an undone import or a lost answer."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.exchange.importer import Import
from tests.support.files import file_of, importing, plain, upload

WAITS = "Sessions that wait for your choice: 1."


def rounds(*scores):
    return [{"kind": "round", "scores": [score, 0]} for score in scores]


@pytest.mark.usefixtures("friday")
@pytest.mark.parametrize("played", [[], [3]])
def test_a_restored_server_gets_back_what_it_lost(pocket, club, back_up, played):
    restore = back_up()
    pocket.play("Friday", *played)
    pocket.describe("Friday", note="Ben owes 20")
    pocket.sync()
    restore()
    pocket.sync()
    assert pocket.only("note") == club.only("note") == "Ben owes 20"
    assert club.sheets() == [("Friday", [1, 2, *played])]


def test_each_restore_onto_an_empty_folder_is_noticed(pocket, club, back_up, database):
    for title in "AB":
        pocket.begin(title)
        pocket.sync()
        restore = back_up()
        pocket.describe(title, note="Rain")
        pocket.sync()
        database.close()
        for file in database.file.parent.glob("scorekeeper.db*"):
            file.unlink()
        restore()
        pocket.sync()
    assert [each["note"] for each in pocket.everything()["sessions"]] == ["Rain", "Rain"]


def test_one_choice_settles_a_rename_that_a_restore_has_lost(pocket, club, back_up):
    for title in "ABC":
        pocket.begin(title, 1)
    pocket.sync()
    restore = back_up()
    pocket.rename("Ana", "Anna")
    pocket.sync()
    restore()
    pocket.play("C", 2)
    club.play("C", 3)
    pocket.sync()
    form = pocket.get("/sync").form("[data-action=choose]:has([name=for_all])")
    pocket.post(form, {"choice": "keep-stored", "for_all": "y"})
    pocket.sync()
    assert [each["players"][0] for each in club.everything()["sessions"]] == ["Anna", "Anna", "Ana"]
    assert WAITS in pocket.says()


@pytest.mark.usefixtures("friday")
@pytest.mark.parametrize(("choice", "scores"), [("replace", [1, 2]), ("keep-stored", [1, 2, 99])])
def test_a_version_whose_import_was_undone_waits(pocket, club, settings, choice, scores):
    longer = plain(id=club.only("id"), entries=rounds(1, 2, 99))
    importing(settings.data_dir, file_of(longer), "--continue")
    pocket.sync()
    club.undo_import()
    pocket.sync()
    assert club.sheets() == [("Friday", [1, 2])]
    pocket.choose(choice)
    pocket.sync()
    assert pocket.sheets() == club.sheets() == [("Friday", scores)]


def test_a_round_that_a_second_import_lacks_does_not_come_back(pocket, sides):
    upload(sides[0], file_of(plain(id="a", title="A", entries=rounds(1, 99))))
    pocket.sync()
    sides[0].undo_import()
    upload(sides[0], file_of(plain(id="a", title="A", entries=rounds(1))))
    pocket.sync()
    assert sides[0].sheets() == [("A", [1])]
    assert WAITS in pocket.says()


def test_an_undone_import_goes_to_the_bin_once(pocket, club, sides):
    upload(sides[0], file_of(plain(id="a", title="A")))
    pocket.sync()
    sides[0].undo_import()
    sides[1].describe("A", note="Rain")
    pocket.sync()
    assert [(side.only("binned"), side.only("note")) for side in sides] == [(True, "Rain")] * 2


@pytest.mark.usefixtures("friday")
def test_a_push_whose_answer_was_lost_counts_as_seen(pocket, club):
    pocket.bin("Friday")
    pocket.sync(cut_at=3)
    pocket.restore("Friday")
    pocket.sync()
    assert pocket.sheets() == club.sheets() == [("Friday", [1, 2])]


@pytest.mark.usefixtures("friday")
def test_a_note_whose_answer_was_lost_can_be_cleared(pocket, club):
    pocket.describe("Friday", note="Ben owes 20")
    pocket.sync(cut_at=3)
    club.play("Friday", 3)
    pocket.describe("Friday", note="")
    pocket.sync()
    assert pocket.only("note") == club.only("note") == ""


@pytest.mark.usefixtures("friday")
def test_one_that_was_deleted_for_good_here_and_restored_there_comes_back(pocket, club):
    pocket.bin("Friday")
    pocket.empty_bin()
    pocket.sync()
    club.restore("Friday")
    pocket.sync()
    assert pocket.sheets() == [("Friday", [1, 2])]


@pytest.mark.usefixtures("friday")
def test_a_round_that_is_saved_while_the_server_takes_a_push_stays(pocket, club, monkeypatch):
    save, scores = Import.save, iter([77])

    def too_late(job):
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(club.play, "Friday", *scores).result()
        return save(job)

    pocket.rename("Ana", "Anna")
    pocket.play("Friday", 3)
    monkeypatch.setattr(Import, "save", too_late)
    pocket.sync()
    assert club.sheets() == [("Friday", [1, 2, 77])]
    assert WAITS in pocket.says()
