"""A past result: a date, the players and their totals."""

from contextlib import suppress

import pytest

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.games import all_games
from tests.support.history import listed
from tests.support.phones import per_seat
from tests.support.tables import NAMES

WITH_POINTS = [key for key, game in all_games().items() if game.has_points]


def filled(phone, path, totals, names=NAMES, **values):
    rows = per_seat("players", names[: len(totals)]) | per_seat("totals", totals)
    return phone.get(path).form().filled({"date": "2024-03-07", **rows, **values})


def saved(phone, form):
    answer = phone.post(form)
    assert answer.status == 303, answer.alerts
    return phone.get(answer.location).html.select_one(".session-card")["href"]


@pytest.mark.parametrize("key", WITH_POINTS)
@pytest.mark.slow
def test_a_result_is_a_finished_session_that_can_be_corrected(phone, key):
    count = all_games()[key].players[0]
    totals = {2: [5, -5], 3: [5, -5, 0], 4: [5, -5, 5, -5]}[count]
    session = saved(phone, filled(phone, f"/past/{key}", totals))
    stored = phone.stored(session)
    assert (stored["date"], stored["game"]) == ("2024-03-07", key)
    assert stored["entries"] == [{"kind": "result", "totals": totals}]
    assert "won" in phone.get("/history").html.select_one(".session-card").text
    assert not phone.get(session).html.select("[data-action=play-on]")
    for page in ("result", "sheet", "board", "sheet.csv", "rounds.csv"):
        assert phone.get(f"{session}/{page}").status == 200
    form = phone.get(f"{session}/entries/0").form("form[action$='correct/result']")
    doubled = [2 * total for total in totals]
    shown = {name: n for name, n in per_seat("totals", doubled).items() if name in form.fields}
    assert phone.confirm(form, shown).status == 303
    assert phone.stored(session)["entries"] == [{"kind": "result", "totals": doubled}]


@pytest.mark.both_databases
def test_the_next_form_keeps_the_date_the_players_and_the_game(phone):
    phone.post(
        phone.get("/new/plain").form(), {"do": "save", "variant": "Golf", "lowest_wins": "y"}
    )
    form = filled(phone, "/past/plain?variant=golf", [30, 12])
    first, again = phone.post(form), phone.post(form)
    assert first.location == again.location
    assert phone.post(form, {"totals-0": 31}).status == 409
    page = phone.get(first.location)
    assert "Ben won" in page.html.select_one(".session-card").text
    stored = phone.stored(saved(phone, page.form().filled(per_seat("totals", [1, 2]))))
    assert (stored["date"], stored["players"]) == ("2024-03-07", ["Ana", "Ben"])
    assert listed(phone.get("/history?game=plain&variant=Golf")) == ["Golf", "Golf"]


def test_partners_share_a_total_which_may_have_a_half(phone):
    session = saved(phone, filled(phone, "/past/coech", ["40,5", None, None, "35½"]))
    assert phone.stored(session)["entries"][0]["totals"] == [40.5, 35.5, 40.5, 35.5]
    assert "0 rounds won" not in phone.get(session).text


@pytest.mark.parametrize(
    ("game", "totals", "values", "field", "cause"),
    [
        ("cego", [30, -10, -10], {}, "totals", "must add up to 0, but make +10"),
        ("cego", [1, -1], {}, "players", "3 to 5 players"),
        ("coech", [40, 36, 41, 36], {}, "totals-2", "Partners share a total"),
        ("plain", [1, "2.5"], {}, "totals-1", "whole number"),
        ("plain", [1, "x"], {}, "totals-1", "not a number"),
        ("plain", [1, None, None], {"players-1": ""}, "totals-2", "Enter a total for Cy"),
        ("plain", [1, 2, 3], {"players-1": ""}, "players-1", "Enter a name"),
        ("plain", [1, None, 3], {"players-1": "", "players-2": "ANA"}, "players-2", "already"),
        ("plain", [1, 2], {"date": ""}, "date", "Enter a date"),
        ("plain", [1, 2], {"date": "2999-01-01"}, "date", "still to come"),
        ("rummy", [1, 2], {"scoring": "other"}, "scoring", "one of these"),
    ],
)
def test_a_refusal_is_beside_its_field_and_saves_nothing(phone, game, totals, values, field, cause):
    answer = phone.post(filled(phone, f"/past/{game}", totals, **values))
    assert answer.status == 422
    assert cause in answer.html.select_one(f"#form-{field}-error").text
    assert answer.form().fields["totals-0"] == str(totals[0])
    assert listed(phone.get("/history")) == []


def reading_of_totals(game, settings):
    table = Setup.checked(
        game, NAMES[: max(game.players[0], min(4, game.players[-1]))], settings
    ).first_table()
    return table.lowest_wins, table.zero_sum, table.has_halves, table.sides, table.totals


def can_change_a_result(game, name, option):
    values = (*option.span[:3], option.span[-1]) if option.span else option.choices or (True, False)
    found = {reading_of_totals(game, {})}
    for value in values:
        with suppress(Refusal):  # not every value suits so few players
            found.add(reading_of_totals(game, {name: value}))
    return len(found) > 1


@pytest.mark.parametrize("key", WITH_POINTS)
def test_the_form_offers_just_the_house_rules_that_can_change_a_result(phone, key):
    game, page = all_games()[key], phone.get(f"/past/{key}")
    options = game.house.options()
    offered = [name for name in options if page.tree.css_first(f"[name={name}]")]
    assert offered == [name for name in options if can_change_a_result(game, name, options[name])]


def test_an_own_games_tick_can_be_taken_off(phone):
    phone.start("plain", "Ana", "Ben", variant="Golf", lowest_wins="y", target=100)
    session = saved(phone, filled(phone, "/past/plain?variant=Golf", [30, 12], lowest_wins=None))
    options = phone.stored(session)["options"]
    assert (options["lowest_wins"], options["target"]) == (False, 100)


@pytest.mark.parametrize(("fourth", "counting"), [(0, "twos"), (None, "threes")])
def test_the_other_rules_stay_as_last_played_if_so_many_can_play_by_them(phone, fourth, counting):
    phone.start("cego", *NAMES[:4], counting="twos", round_to=10)
    names = [*NAMES[:3], None if fourth is None else NAMES[3]]
    session = saved(phone, filled(phone, "/past/cego", [2, -1, -1, fourth], names))
    options = phone.stored(session)["options"]
    assert (options["counting"], options["round_to"]) == (counting, 10)


def test_a_game_of_lives_takes_no_result(phone):
    assert phone.get("/past/blitz").status == 404
    assert "Blitz" not in phone.get("/past").text
