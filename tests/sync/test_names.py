"""A name that is changed on one side, and scores that must stay with their players."""

import pytest

pytestmark = pytest.mark.usefixtures("friday")


@pytest.mark.both_databases
def test_a_name_that_is_mended_on_one_side_is_mended_on_both(pocket, club):
    pocket.join("Friday", "Cyy")
    pocket.start("plain", "Anna", "Ben", title="Typo")
    pocket.sync()
    pocket.rename("Cyy", "Cy")
    pocket.rename("Anna", "Ana", "merge")
    club.play("Typo", 5)
    pocket.sync()
    assert pocket.players() == club.players() == ["Ana", "Ben", "Cy"]
    assert pocket.sheets() == club.sheets() == [("Friday", [1, 2]), ("Typo", [5])]
    assert pocket.sync() == ["index"]


def test_other_renames_and_a_latecomer_are_no_clash(pocket, club, sides):
    sides[0].rename("Ana", "Anna")
    sides[1].rename("Ben", "Benny")
    sides[1].join("Friday", "Cy")
    pocket.sync()
    assert pocket.players() == club.players() == ["Anna", "Benny", "Cy"]


@pytest.mark.parametrize("who_plays", [0, 1])
@pytest.mark.parametrize(
    ("renames", "names"),
    [("Ana X, Ben Ana, X Ben", ["Ben", "Ana"]), ("Ana Anna, Ben Ana", ["Anna", "Ana"])],
)
def test_a_name_that_passes_to_another_seat(pocket, club, sides, renames, names, who_plays):
    for rename in renames.split(", "):
        sides[0].rename(*rename.split())
    sides[who_plays].play("Friday", 3)
    pocket.sync()
    assert pocket.only("players") == club.only("players") == names
    assert pocket.sheets() == club.sheets() == [("Friday", [1, 2, 3])]


def test_seats_that_were_reordered_get_no_other_names(pocket, club, sides):
    pocket.begin("New")
    pocket.sync()
    sides[0].swap_seats("New")
    sides[0].play("New", 9)
    sides[1].rename("Ana", "Anna")
    pocket.sync()
    for side in (pocket, club):
        assert side.stored(side.path_of("New"))["players"][0] == "Ben"


@pytest.mark.parametrize("choice", ["keep-stored", "replace"])
@pytest.mark.parametrize("was_known", [True, False])
def test_a_lost_answer_does_not_make_renames_of_reordered_seats(pocket, club, was_known, choice):
    pocket.begin("New")
    if was_known:
        pocket.sync()
        pocket.swap_seats("New")
    pocket.sync(cut_at=3)
    club.swap_seats("New")
    club.play("New", 9)
    names = club.stored(club.path_of("New"))["players"]
    pocket.describe("New", title="Mine")
    club.describe("New", title="Theirs")
    pocket.sync()
    pocket.choose(choice)
    pocket.sync()
    assert [side.everything()["sessions"][1]["players"] for side in (pocket, club)] == [names] * 2


@pytest.mark.parametrize(("choice", "name"), [("keep-stored", "Cy"), ("replace", "Di")])
def test_each_sheet_keeps_its_own_latecomer(pocket, club, choice, name):
    pocket.join("Friday", "Cy")
    pocket.sync()
    pocket.play("Friday", 3)
    club.undo(club.path_of("Friday"))
    club.join("Friday", "Di")
    pocket.sync()
    pocket.choose(choice)
    pocket.sync()
    assert pocket.only("entries")[2]["name"] == club.only("entries")[2]["name"] == name
    replaced = pocket if choice == "replace" else club
    replaced.undo(replaced.path_of("Friday"))
    assert pocket.only("entries")[2]["name"] != club.only("entries")[2]["name"]


def test_a_latecomer_takes_the_name_that_another_has_given_up(pocket, club, sides):
    sides[0].rename("Ben", "Benny")
    sides[0].join("Friday", "Ben")
    pocket.sync()
    assert pocket.only("players") == club.only("players") == ["Ana", "Benny"]
    assert pocket.only("entries") == club.only("entries")


def test_a_name_that_each_side_gave_to_another_is_chosen(pocket, club):
    pocket.rename("Ana", "Al")
    club.rename("Ben", "Al")
    pocket.play("Friday", 3)
    pocket.sync()
    pocket.choose("replace")
    pocket.sync()
    assert pocket.only("players") == club.only("players") == ["Ana", "Al"]
    assert club.sheets() == [("Friday", [1, 2, 3])]


def test_a_sheet_that_cannot_be_taken_can_be_kept_beside(pocket, club):
    club.join("Friday", "Cy")
    pocket.sync()
    club.rename("Cy", "Cyril")
    club.join("Friday", "Cy")
    pocket.sync()
    pocket.choose("replace")
    assert pocket.choices() == ["keep-both"]
    pocket.choose("keep-both")
    pocket.sync()
    assert pocket.sheets() == club.sheets() == [("Friday", [1, 2])] * 2


@pytest.fixture
def reseated(pocket, sides, friday):
    """The first of the sides has given Ben the first seat, and 9 points."""
    pocket.begin("New")
    pocket.sync()
    sides[0].swap_seats("New")
    sides[0].play("New", 9)


def first_seat(side):
    sheet = side.stored(side.path_of("New"))
    return sheet["players"][0], [each["scores"][0] for each in sheet["entries"]]


@pytest.mark.usefixtures("reseated")
def test_undo_brings_a_replaced_sheet_back_to_its_players(pocket, sides):
    sides[1].play("New", 5)
    pocket.sync()
    pocket.choose("replace" if sides[0] is pocket else "keep-stored")
    pocket.sync()
    assert first_seat(sides[0]) == ("Ana", [5])
    sides[0].undo(sides[0].path_of("New"))
    pocket.sync()
    assert first_seat(sides[0]) == first_seat(sides[1]) == ("Ben", [9])


@pytest.mark.usefixtures("reseated")
def test_two_sheets_with_other_names_in_another_order_can_only_be_kept_both(pocket, sides):
    sides[1].play("New", 5)
    sides[1].rename("Ana", "Anna")
    pocket.sync()
    assert pocket.choices() == ["keep-both"]


@pytest.mark.usefixtures("reseated")
def test_two_renames_do_not_hide_a_new_order(pocket, sides):
    sides[0].rename("Ana", "Anna")
    sides[0].rename("Ben", "Benny")
    sides[1].rename("Ana", "Annie")
    pocket.sync()
    assert first_seat(sides[0]) == first_seat(sides[1]) == ("Benny", [9])


@pytest.mark.parametrize("choice", ["keep-stored", "replace"])
def test_a_rename_outlasts_the_choice_of_a_sheet(pocket, club, sides, choice):
    sides[0].rename("Ana", "Anna")
    pocket.play("Friday", 3)
    club.play("Friday", 4)
    pocket.sync()
    pocket.choose(choice)
    pocket.sync()
    assert pocket.players() == club.players() == ["Anna", "Ben"]


def test_a_rename_whose_answer_was_lost_can_be_taken_back(pocket, club):
    pocket.rename("Ana", "Cy")
    pocket.sync(cut_at=3)
    club.play("Friday", 3)
    pocket.rename("Cy", "Ana")
    pocket.sync()
    assert club.only("players") == ["Ana", "Ben"]
