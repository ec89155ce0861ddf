"""The set-up, the settings and the entrants."""

import pytest

from scorekeeper.games import all_games
from tests.support.history import player_page
from tests.support.tables import NAMES
from tests.support.tournaments import Organiser, names, set_up

FOUR = NAMES[:4]


def players_of(phone):
    return [name.text() for name in phone.get("/players").tree.css("main a strong")]


@pytest.mark.parametrize("game", sorted(all_games().keys() - {"blitz", "coech"}))
def test_the_form_as_it_came_starts_a_tournament_of_any_game(phone, game):
    tables = Organiser.starting(phone, game, 8).draw()
    size = 2 if game in ("gin", "sixty-six") else 4
    assert [len(seated) for seated in tables.values()] == [size] * (8 // size)
    stored = phone.stored(next(iter(tables)))
    preset = all_games()[game].presets.get("championship" if game == "cego" else "tournament")
    expected = all_games()[game].house().settings() | dict(preset.changes if preset else {})
    assert (stored["options"], stored["dealer"]) == (expected, 0)


@pytest.mark.parametrize("game", ["blitz", "coech", "plain?variant=Canasta"])
def test_a_game_without_points_or_with_teams_has_none(phone, game):
    page = phone.get(f"/tournaments/new/{game}")
    assert page.status == 404
    assert page.alerts == ["A tournament needs a game with points, and without teams."]
    assert not page.tree.css(f"a[href^='/tournaments/new/{game}']")


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"entrants": "Ana\nBen\n\n ANA "}, "entrants", "ANA is there twice, on lines 1 and 4"),
        ({"entrants": "O'Neil\nO’Neil"}, "entrants", "there twice"),
        ({"entrants": "Ana\n" + "x" * 41}, "entrants", "Line 2: That is 41 characters long"),
        ({"entrants": "\n".join(names(1201))}, "entrants", "at most 1,200 entrants"),
        ({"prizes": "60, 30, 20"}, "prizes", "add up to 110 per cent"),
        ({"prizes": "50, 37,5"}, "prizes", "a point for decimals"),
        ({"prizes": "50, -5"}, "prizes", "Enter percentages"),
        ({"fee": "10 €"}, "fee", "no currency"),
        ({"fine": "0.505"}, "fine", "at most 2 decimal places"),
        ({"table_size": "6"}, "table_size", "3 to 5 players, not 6"),
        ({"ranking": "luck"}, "ranking", "points or places"),
        ({"ranking": "places", "place_points": ""}, "place_points", "points for first place"),
        ({"place_points": "3; 2"}, "place_points", "commas between them"),
        ({"rounds_each": "51"}, "rounds_each", "from 0 to 50"),
    ],
)
def test_bad_input_is_refused_beside_its_field_and_kept(phone, typed, field, cause):
    answer = set_up(phone, "skat", FOUR, **typed)
    assert answer.status == 422
    assert cause in answer.tree.css_first(f"#form-{field}-error").text()
    assert field in ("table_size", "ranking") or answer.form().fields[field] == typed[field]
    assert "Your tournaments" not in phone.get("/tournaments").text
    assert players_of(phone) == []


def test_teams_are_refused(phone):
    assert "without teams" in set_up(phone, "plain", FOUR, teams=2).alerts[0]


@pytest.mark.parametrize(
    "typed",
    [
        ["\ufeffAna ", "", "  Ben  Roe\t", "Cy"],
        ["1. Ana", "2) Ben Roe", "3\tCy"],
        ["1. Ana", "2. Ben Roe", "Cy"],
        ["- Ana", "• Ben Roe", "*Cy"],
    ],
)
def test_a_pasted_list_gives_its_names(phone, typed):
    assert Organiser.starting(phone, "skat", typed).ranking() == ["- Ana", "- Ben Roe", "- Cy"]


def test_1200_long_names_in_any_script_fit_the_form(phone):
    listed = [f"{'Ж' * 35} {number}" for number in range(1200)]
    organiser = Organiser.starting(phone, "skat", listed)
    answer = phone.post(organiser.entrants_form(), {"entrants": "One more"})
    assert answer.alerts == ["A tournament has at most 1,200 entrants."]


def test_a_resent_set_up_starts_one_tournament(phone):
    form = phone.get("/tournaments/new/skat").form().filled({"entrants": "Ana"})
    assert phone.post(form).location == phone.post(form).location
    assert phone.post(form, {"entrants": "Ben"}).status == 409


def test_the_groups_players_are_offered_and_keep_their_spelling(phone):
    phone.start("plain", "Zoë", "Özil", "Pia")
    offered = phone.get("/tournaments/new/skat").tree.css(".known button")
    assert [chip.text() for chip in offered] == ["Özil", "Pia", "Zoë"]
    assert Organiser.starting(phone, "skat", ["ZOË"]).ranking() == ["- Zoë"]


def test_an_own_game_brings_its_rules_and_keeps_its_tournament_through_a_new_name(phone):
    organiser = Organiser.starting(phone, "plain?variant=Hearts", FOUR)
    phone.post(phone.get("/games/1").form("[data-action=rename]"), {"name": "Black Lady"})
    stored = phone.stored(next(iter(organiser.draw())))
    assert (stored["variant"], stored["options"]["lowest_wins"]) == ("Black Lady", True)


def test_two_people_at_the_door_keep_each_others_ticks(phone):
    organiser = Organiser.starting(phone, "skat", FOUR)
    left_open = organiser.entrants_form()
    organiser.set_ticks("paid", Ana=True)
    organiser.set_ticks("playing", Cy=False)
    sent = left_open.filled({"paid": organiser.id_of("Ben"), "entrants": "Eli"})
    assert [phone.post(sent).status for _ in range(2)] == [303, 303]
    assert organiser.ticked("paid") == ["Ana", "Ben"]
    assert organiser.ticked("playing") == ["Ana", "Ben", "Dora", "Eli"]


def test_a_name_that_is_entered_is_refused_and_nothing_else_is_saved(phone):
    organiser = Organiser.starting(phone, "skat", FOUR)
    typed = {"paid": organiser.id_of("Ben"), "entrants": "Eli\nana"}
    answer = phone.post(organiser.entrants_form(), typed)
    assert answer.alerts == ["Ana is entered already. Each needs their own name."]
    assert {name: answer.form().fields[name] for name in typed} == typed
    assert (len(organiser.rows()), organiser.ticked("paid")) == (4, [])


def test_only_an_entrant_without_a_seat_can_be_removed(phone):
    organiser = Organiser.starting(phone, "skat", [*FOUR, "Tpyo"])
    phone.post(organiser.entrants_form(), {"remove": organiser.id_of("Tpyo")})
    assert players_of(phone) == list(FOUR)
    organiser.draw()
    answer = phone.post(organiser.entrants_form(), {"remove": organiser.id_of("Ana")})
    assert answer.alerts == ["Ana has a seat, and so stays an entrant."]


def test_settings_change_at_any_time_and_house_rules_until_the_first_draw(phone):
    organiser = Organiser.starting(phone, "skat", FOUR, title="Old")
    organiser.do("settings", "/settings", rounds_each=9)
    left_open = organiser.form("settings", "/settings")
    (session,) = organiser.play({"Ana": 5})
    assert "before the first series" in phone.post(left_open, {"rounds_each": 6}).alerts[0]
    organiser.do("settings", "/settings", title="New", fee="2,50", prizes="100")
    stored = phone.stored(session)
    assert (stored["title"], stored["options"]["rounds_each"]) == ("New", 9)
    assert organiser.ranking("prize")[0] == "1 Ana 10.00"


def test_two_organisers_keep_each_others_settings(phone):
    organiser = Organiser.starting(phone, "skat", FOUR, fee=8)
    left_open = organiser.form("settings", "/settings?lang=de")
    assert left_open.fields["fee"] == "8,00"
    organiser.do("settings", "/settings", fee=12, kontra="y")
    assert phone.post(left_open, {"title": "Cup", "rounds_each": 9}).status == 303
    fields = organiser.form("settings", "/settings").fields
    found = [fields[name] for name in ("title", "rounds_each", "fee", "kontra")]
    assert found == ["Cup", "9", "12,00", "y"]


def test_deleting_keeps_every_round_and_nothing_else(phone, new_phone):
    organiser = Organiser.starting(phone, "plain", [*FOUR, "Eli"], table_size=2)
    organiser.set_ticks("playing", Eli=False)
    played, empty = organiser.draw()
    phone.record(played, "round", {"scores-0": 3, "scores-1": 1})
    phone.undo(played)  # Redo can still bring it back
    new_phone().opening(organiser.ranking_link)
    organiser.do("delete", "/settings")
    assert [phone.get(path).status for path in (organiser.path, empty, played)] == [404, 404, 200]
    assert sorted(players_of(phone)) == sorted(phone.stored(played)["players"])
    assert phone.get(player_page(phone, players_of(phone)[0])).status == 200
