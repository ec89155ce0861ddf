"""Nothing is overwritten that the other side hasn't seen: a person chooses."""

import random

import pytest

from tests.support.files import file_of, plain, upload

WAITS = "Sessions that wait for your choice: 1."


@pytest.fixture
def diverged(pocket, club, friday):
    pocket.correct("Friday", 0, 10)
    club.correct("Friday", 1, 20)
    pocket.sync()


@pytest.mark.usefixtures("diverged")
def test_a_diverged_session_waits_and_the_others_go_on(pocket, club):
    pocket.begin("Other", 5)
    assert pocket.sync() == ["index", "push"]
    assert pocket.sheets() == [("Friday", [10, 2]), ("Other", [5])]
    assert club.sheets() == [("Friday", [1, 20]), ("Other", [5])]
    assert WAITS in pocket.says()
    assert "Choose a version" in pocket.get(pocket.path_of("Friday")).text
    assert "Choose a version" not in pocket.get(pocket.path_of("Other")).text
    shown = pocket.says(".offer", "/sync")
    assert "They differ from round 1 on." in shown
    assert shown.index("Ana 12") < shown.index("On the server") < shown.index("Ana 21")


@pytest.mark.usefixtures("diverged")
@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("choice", "sheets"),
    [("keep-stored", [[10, 2]]), ("replace", [[1, 20]]), ("keep-both", [[1, 20], [10, 2]])],
)
def test_a_choice_holds_for_the_server_and_every_pocket(pocket, club, new_pocket, choice, sheets):
    (other := new_pocket()).sync()
    pocket.choose(choice)
    assert WAITS not in pocket.says()
    pocket.sync()
    other.sync()
    assert pocket.sheets() == club.sheets() == other.sheets() == [("Friday", s) for s in sheets]
    assert len(club.get("/history").tree.css(".tag")) == len(sheets) - 1
    assert pocket.sync() == other.sync() == ["index"]


@pytest.mark.usefixtures("diverged")
def test_undo_on_the_server_brings_its_version_back(pocket, club):
    pocket.choose("keep-stored")
    pocket.sync()
    club.undo(club.path_of("Friday"))
    pocket.sync()
    assert pocket.sheets() == club.sheets() == [("Friday", [1, 20])]


@pytest.mark.usefixtures("diverged")
@pytest.mark.parametrize("moment", ["index", "push"])
def test_a_choice_does_not_cover_a_later_round_on_the_server(pocket, club, moment):
    pocket.choose("keep-stored")
    pocket.sync(before=lambda sent: sent["action"] == moment and club.play("Friday", 3))
    pocket.sync()
    assert club.sheets() == [("Friday", [1, 20, 3])]
    assert WAITS in pocket.says()


@pytest.mark.usefixtures("diverged")
def test_a_choice_holds_only_for_what_was_shown(pocket):
    form = pocket.get("/sync").form("[data-action=choose]")
    pocket.play("Friday", 3)
    answer = pocket.post(form, {"choice": "replace"})
    assert "Something has changed meanwhile" in pocket.get(answer.location).text
    assert pocket.sheets() == [("Friday", [10, 2, 3])]


@pytest.mark.usefixtures("friday")
@pytest.mark.parametrize(("choice", "title"), [("keep-stored", "Mine"), ("replace", "Theirs")])
def test_a_choice_of_title_loses_no_round_and_no_note(pocket, club, choice, title):
    club.play("Friday", 3)
    club.describe("Friday", title="Theirs", note="Rain")
    pocket.describe("Friday", title="Mine")
    pocket.sync()
    assert pocket.choices() == ["keep-stored", "replace"]
    assert pocket.says("dd > p", "/sync") == "Title: Mine Title: Theirs"
    pocket.choose(choice)
    pocket.sync()
    assert pocket.sheets() == club.sheets() == [(title, [1, 2, 3])]
    assert [side.everything()["sessions"][0]["note"] for side in (pocket, club)] == ["Rain"] * 2


@pytest.mark.usefixtures("friday")
@pytest.mark.parametrize("choice", ["keep-stored", "replace"])
@pytest.mark.parametrize("is_binned_here", [True, False])
def test_one_in_the_bin_that_was_played_on_elsewhere(pocket, club, is_binned_here, choice):
    bins, plays = (pocket, club) if is_binned_here else (club, pocket)
    bins.bin("Friday")
    plays.play("Friday", 3)
    pocket.sync()
    assert (bins.sheets(), plays.sheets()) == ([], [("Friday", [1, 2, 3])])
    pocket.choose(choice)
    pocket.sync()
    if is_binned_here == (choice == "keep-stored"):
        assert pocket.sheets() == club.sheets() == []
        bins.restore("Friday")
        pocket.sync()
        pocket.sync()
    assert pocket.sheets() == club.sheets() == [("Friday", [1, 2, 3])]


def test_one_that_was_moved_by_file_and_then_binned_stays_on_the_server(pocket, club):
    pocket.begin("Friday", 1)
    upload(club, pocket.get("/export/sessions.json").content)
    pocket.bin("Friday")
    pocket.sync()
    assert club.sheets() == [("Friday", [1])]
    assert WAITS in pocket.says()


def test_a_choice_holds_between_two_that_share_no_save(pocket, club):
    upload(pocket, file_of(plain(id="1", dealer=1)))
    upload(club, file_of(plain(id="1", entries=[])))
    pocket.sync()
    pocket.choose("keep-stored")
    pocket.sync()
    assert (club.only("dealer"), club.sheets()) == (1, [("", [3])])


def test_other_players_under_the_same_id_can_only_be_kept_both(pocket, club):
    upload(pocket, file_of(plain(id="1", title="Mine")))
    upload(club, file_of(plain(id="1", title="Theirs", players=["Cy", "Di", "Ed"], entries=[])))
    pocket.sync()
    assert pocket.choices() == ["keep-both"]
    pocket.choose("keep-both")
    pocket.sync()
    assert pocket.sheets() == club.sheets() == [("Mine", [3]), ("Theirs", [])]


@pytest.mark.usefixtures("friday")
@pytest.mark.parametrize(("do", "left"), [("send", [("Friday", [1, 2])]), ("bin", [])])
def test_one_that_the_server_no_longer_has_waits(pocket, club, do, left):
    club.bin("Friday")
    club.empty_bin()
    assert pocket.sync() == ["index"]
    assert WAITS in pocket.says()
    assert pocket.sheets() == [("Friday", [1, 2])]
    pocket.settle_gone(do)
    pocket.sync()
    assert pocket.sheets() == club.sheets() == left
    assert pocket.says().endswith("Nothing is waiting.")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_two_pockets_at_random_lose_no_round_and_end_up_alike(pocket, new_pocket, club, seed):
    dice, pockets, played = random.Random(seed), [pocket, new_pocket()], set()

    def sync(one, cut_at=None):
        one.sync(cut_at)
        for offer in one.get("/sync").tree.css("[data-action=choose]"):
            one.choose(offer.css("[name=choice]")[-1].attrs["value"])
        assert not one.choices()

    for number in range(1, 60):
        side = dice.choice([*pockets, club])
        cards = side.get("/history").tree.css(".session-card")
        path = cards and dice.choice(cards).attrs["href"]
        match dice.choice("nppppdssss") if cards else "n":
            case "n":
                side.start("plain", "Ana", "Ben")
            case "p":
                side.record(path, "round", {"scores-0": number, "scores-1": 0})
                played.add(number)
            case "d":
                side.post(side.get(f"{path}/details").form(), {"title": number})
            case "s":
                sync(dice.choice(pockets), dice.choice([None, *range(6)]))
    for one in pockets * 4:
        sync(one)
    assert pockets[0].sheets() == pockets[1].sheets() == club.sheets()
    assert {score for _title, scores in club.sheets() for score in scores} == played
    assert [one.sync() for one in pockets] == [["index"]] * 2
