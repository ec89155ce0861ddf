"""A plain sheet that counts as one of the built-in games, and a club's evening as one session."""

import json

import pytest

from tests.support.files import command, exported, file_of, importing, plain, upload
from tests.support.spreadsheets import SAMPLES

ENDED = [{"kind": "round", "scores": [50, 1, 2]}, {"kind": "finish"}]
THREE = {"players": ["Ana", "Ben", "Cy"], "date": "2025-03-07"}
PLAYED = {"game": "cego", **THREE, "entries": [{"kind": "result", "totals": [-10, 20, -10]}]}


def league(phone, query):
    return [row.split(",")[:4] for row in phone.get(f"/stats/league.csv?{query}").text.split()[1:]]


def latest(phone):
    return phone.get("/history").html.select_one(".session-card")["href"]


@pytest.mark.both_databases
def test_it_is_in_that_games_league_history_evening_and_files(phone):
    upload(phone, file_of(PLAYED, plain(**THREE, entries=ENDED, counts_as="cego")))
    assert (league(phone, "game=cego")[0], league(phone, "game=plain")) == (
        ["Ana", "2", "1", "40"],
        [],
    )
    cards = phone.get("/history?game=cego").html.select(".session-card strong")
    assert [card.text for card in cards] == ["Cego", "Cego"]
    evening = phone.get(phone.get(latest(phone)).html.select_one("[data-evening]")["href"])
    assert len(evening.html.select("main a[href^='/s/']")) == 2
    assert phone.get("/export/results.csv").text.count(",cego,") == 6
    stored = phone.stored(latest(phone))
    assert (stored["game"], stored["counts_as"]) == ("plain", "cego")
    assert {phone.get(path).status for path in ("/", "/new/cego", "/past/cego")} == {200}


@pytest.mark.parametrize(
    "keys",
    [{"counts_as": "chess"}, {"counts_as": "cego", "variant": "X"}, PLAYED | {"counts_as": "skat"}],
)
def test_only_a_plain_sheet_without_a_variant_counts_as_another_game(phone, keys):
    assert "“counts_as”" in upload(phone, file_of(plain(**keys))).alerts[0]


@pytest.mark.both_databases
def test_an_own_game_is_merged_into_a_built_in_one(phone):
    upload(phone, file_of(PLAYED, plain(**THREE, entries=ENDED, variant="CEGO")))
    page = phone.get("/games").html.select_one("main a[href^='/games/']")["href"]
    form = phone.get(page).form("[data-action=merge]")
    assert phone.post(form, {"into": "plain"}).status == 422
    assert "have one league" in phone.get(phone.post(form).location).text
    assert league(phone, "game=cego")[0] == ["Ana", "2", "1", "40"]
    assert "variants" not in json.loads(phone.get("/export/sessions.json").content)


def test_one_session_moves_to_a_game_and_out_of_it(phone):
    upload(phone, file_of(plain(**THREE, entries=ENDED, variant="Uno")))
    session = latest(phone)
    for fields, expected in (
        ({"own": "skat"}, ("skat", None)),
        ({"variant": "Uno"}, (None, "Uno")),
    ):
        phone.post(phone.get(f"{session}/details").form("[data-action=move]"), fields)
        assert tuple(map(phone.stored(session).get, ("counts_as", "variant"))) == expected


def test_a_large_evening_keeps_its_totals_and_nothing_else(phone, settings, tmp_path):
    command(settings.data_dir, "import", SAMPLES / "large-evening.csv", "--rows", "results")
    page = phone.get(session := latest(phone))
    assert page.html.select("[data-action=undo], [data-action=rematch]") == []
    phone.confirm(phone.get(f"{session}/entries/0").form(), {"totals-0": 99})
    form = phone.get(session).form("[data-action=undo]")
    form.action = f"{session}/entries/0/remove"
    assert "only their final totals" in phone.post(form).text
    importing(tmp_path / "other", json.dumps(exported(settings.data_dir)).encode())
    assert exported(tmp_path / "other")["sessions"][0]["entries"][0]["totals"][:2] == [99, -60]


@pytest.mark.parametrize(
    ("count", "more", "status"), [(100, [], 200), (101, [], 422), (13, [{"kind": "finish"}], 422)]
)
def test_up_to_100_players_have_a_result_as_their_only_entry(phone, count, more, status):
    entries = [{"kind": "result", "totals": list(range(count))}, *more]
    players = [f"P{number}" for number in range(count)]
    assert upload(phone, file_of(plain(players=players, entries=entries))).status == status
