import pytest

from tests.support.files import plain
from tests.support.seasons import follow, lines, result, rows, store


def in_teams(players, *scores):
    entries = [{"kind": "round", "scores": scores}, {"kind": "finish"}]
    return plain(players=players.split(), options={"teams": 2}, entries=entries)


@pytest.mark.both_databases
def test_each_partner_has_their_own_figures_and_a_record_with_the_others(phone):
    coech = {"game": "coech", "players": ["Ben", "Ana", "Dora", "Cy"]}
    store(
        phone,
        in_teams("Ana Ben Cy Dora", 11, 4),
        in_teams("Ana Cy Ben Dora Eli Fay", 7, 7),
        coech | {"entries": [{"kind": "result", "totals": [40, 36, 40, 36]}]},
        result("2025-01-01", {"Ana": 1, "Dora": 1}),
    )
    page = follow(phone, phone.get("/stats"), "Ana")
    assert sorted(rows(page, "partners")) == ["Ben 1 0 0%", "Cy 2 1 50%", "Eli 1 0 0%"]
    assert "Ben,2,0,11,5.5,1.5" in lines(phone, "/stats/league.csv?game=plain")
