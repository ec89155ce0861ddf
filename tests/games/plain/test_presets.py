"""A preset starts one of the group's own games."""

import pytest

from scorekeeper.exchange.session_file import score_session
from scorekeeper.settings import Settings
from tests.support.apps import first_groups_link
from tests.support.files import exported, importing, plain, upload
from tests.support.phones import ClientPhone, per_seat
from tests.support.seasons import follow, records, store
from tests.support.tables import NAMES


def set_up(phone, name, players, **fields):
    (tile,) = (tile for tile in phone.get("/").html.select("a.tile") if tile.text == name)
    return phone.post(phone.get(tile["href"]).form(), {"players": list(NAMES[:players]), **fields})


def options(phone, name, players, **fields):
    stored = phone.stored(set_up(phone, name, players, **fields).location)
    assert stored["variant"] == name
    return stored["options"]


@pytest.mark.parametrize(
    ("name", "teams"),
    [("Canasta", [0, 0, 2, 0, 2]), ("Scopa", [0, 0, 2, 0, 0]), ("Hearts", [0] * 5)],
)
def test_the_teams_follow_the_number_of_players_every_time(phone, name, teams):
    assert [options(phone, name, players)["teams"] for players in range(2, 7)] == teams


def test_teams_that_were_chosen_hold_or_are_refused_beside_their_field(phone):
    refused = set_up(phone, "Canasta", 5, teams=2)
    assert refused.html.select_one("#teams[open] .error").text.startswith("5 players can’t make 2")
    assert phone.get("/games").html.select(".session-card") == []
    assert options(phone, "Canasta", 4, teams=0)["teams"] == 0
    assert options(phone, "Canasta", 6, teams=3)["teams"] == 3
    assert options(phone, "Canasta", 4)["teams"] == 2


def test_the_parts_are_named_in_the_language_of_the_set_up_and_changes_are_kept(phone):
    phone.get("/?lang=it")
    assert options(phone, "Burraco", 2, target=1005)["parts"][0]["name"] == "Burrachi puliti"
    phone.get("/?lang=en")
    again = options(phone, "Burraco", 2)
    assert (again["parts"][0], again["target"]) == ({"name": "Burrachi puliti", "worth": 200}, 1005)


def test_an_older_own_game_of_that_name_keeps_its_rules_and_is_offered_the_presets(phone):
    phone.start("plain", "Ana", "Ben", variant="Hearts", lowest_wins="y")
    assert options(phone, "Hearts", 4)["round_sum"] == 0
    assert options(phone, "Hearts", 4, preset="usual")["round_sum"] == 26


def test_a_round_of_hearts_needs_26_unless_it_is_an_exception(phone):
    session = set_up(phone, "Hearts", 4).location
    answer = phone.post(phone.get(session).entry_form("round"), per_seat("scores", [13, 12, 0, 0]))
    assert (
        answer.html.select_one("#round-scores-error").text
        == "These must add up to 26, but make 25."
    )
    phone.record(session, "round", {**per_seat("scores", [26, 26, 0, 26]), "exception": "y"})
    assert phone.get(session).totals == ["26", "26", "0", "26"]


def test_a_second_rebuy_is_refused_beside_its_field(phone):
    session = set_up(phone, "Chinchón", 4).location
    phone.record(session, "round", per_seat("scores", [101, 5, 20, 0]))
    assert phone.post(phone.get(session).form("[data-action=rebuy]")).status == 303
    phone.record(session, "round", per_seat("scores", [81, 100, 0, 0]))
    page = phone.get(session)
    assert "Ana has no rebuy left." in page.html.select_one(".prompt").text
    answer = phone.post(page.entry_form("rebuy"), {"seat": 0})
    assert answer.html.select_one("#rebuy-seat-error").text == "Ana has no rebuy left."


def test_a_forgotten_rebuy_can_be_inserted(phone):
    session = set_up(phone, "Chinchón", 3).location
    phone.record(session, "round", per_seat("scores", [101, 5, 20]))
    phone.record(session, "round", per_seat("scores", [None, 1, 1]))
    form = phone.get(f"{session}/entries/1/insert/rebuy").form(".panel[open] form")
    assert phone.confirm(form, {"seat": 0}).status == 303
    phone.confirm(phone.get(f"{session}/entries/2").form(), {"scores-0": 3})
    assert phone.get(session).totals == ["23", "6", "21"]


def test_a_knock_outs_league_and_evening_go_by_who_lasted(phone):
    rules = {"lowest_wins": True, "target": 100, "at_target": "knocks_out"}
    rounds = [{"kind": "round", "scores": s} for s in ([101, 0, 90], [None, 99, 60])]
    keys = {"players": ["Ana", "Ben", "Cy"], "options": rules, "date": "2025-03-06"}
    store(phone, plain(entries=rounds, **keys))
    league = records(phone, "/stats/league.csv?game=plain")
    assert [(row["player"], row["average_points"]) for row in league] == [
        ("Ben", "99"),
        ("Cy", "150"),
        ("Ana", "101"),
    ]
    assert records(phone, "/stats/season.csv?game=plain")[0]["Ben"] == "1"
    evening = phone.get("/evening?game=plain&date=2025-03-06").html
    assert [name.text for name in evening.select(".ranking bdi")] == ["Ben", "Cy", "Ana"]


def test_the_own_game_and_its_sessions_survive_an_export(phone, new_app, tmp_path):
    session = set_up(phone, "Canasta", 2).location
    phone.record(session, "round", {"counts-0-0": 1, "counts-1": ""})
    phone.record(session, "finish")
    elsewhere = new_app(Settings(tmp_path / "elsewhere"))
    other = ClientPhone(elsewhere).opening(first_groups_link(elsewhere))
    content = phone.get("/export/sessions.json").content
    assert upload(other, content).status == 200
    assert other.get("/export/sessions.json").content == content
    assert options(other, "Canasta", 4)["teams"] == 2


def test_an_own_game_with_a_presets_name_has_the_crib_of_its_own_rules(phone):
    phone.start("plain", "Ana", "Ben", variant="Hearts")
    own = phone.get(phone.get("/games/1").html.select_one("[href^='/rules']")["href"])
    assert "26" not in own.html.select_one("#crib").text
    assert "26" in follow(phone, own, "Hearts").html.select_one("#crib").text


@pytest.mark.parametrize(("totals", "teams"), [([11, 4, 7], 0), ([11, 4, None, None], 2)])
def test_a_past_results_teams_follow_the_number_of_players_too(phone, totals, teams):
    set_up(phone, "Scopa", 3)
    typed = per_seat("players", NAMES[: len(totals)]) | per_seat("totals", totals)
    saved = phone.post(phone.get("/past/plain?variant=Scopa").form(), typed).location
    session = phone.get(saved).html.select_one(".session-card")["href"]
    assert phone.stored(session)["options"]["teams"] == teams


def test_a_knock_out_keeps_its_winner_through_results_csv_and_offers_no_higher_target(
    phone, tmp_path
):
    session = set_up(phone, "Chinchón", 5).location
    for scores in ([50, 0, 0, 0, 105], [0, 0, 0, 119], [0, 0, 129], [0, 150]):
        phone.record(session, "round", per_seat("scores", scores))
    assert phone.get(session).html.select("[data-action=play-on]") == []
    content, elsewhere = phone.get("/export/results.csv").content, tmp_path / "elsewhere"
    assert importing(elsewhere, content, name="results.csv").exit_code == 0
    assert score_session(exported(elsewhere)["sessions"][0]).standings.winners == [0]


def test_the_teams_still_follow_under_a_new_name(phone):
    set_up(phone, "Canasta", 4)
    phone.post(phone.get("/games/1").form("[data-action=rename]"), {"name": "Gran’s"})
    assert [options(phone, "Gran’s", players)["teams"] for players in (3, 4)] == [0, 2]
