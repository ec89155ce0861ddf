"""The history's pages, its filter and its CSV."""

import csv

import pytest

from scorekeeper.web.views import history
from tests.support.history import edit_details, listed, move_to_bin, player_page
from tests.support.phones import per_seat


@pytest.fixture
def sessions(phone):
    """Started in another order than that of their dates."""
    started = {}
    for title, date, game, *names in [
        ("May", "2025-05-01", "plain", "Ana", "Cy"),
        ("June", "2025-06-01", "gin", "Ana", "Ben"),
        ("April", "2025-04-01", "plain", "Ana", "Ben"),
    ]:
        session = started[title] = phone.start(game, *names, title=title)
        edit_details(phone, session, date=date)
        if game == "plain":
            phone.record(session, "round", per_seat("scores", [1, 2]))
        else:
            phone.record(session, "dead")
    return started


def dates_in(download):
    return sorted({row["date"] for row in csv.DictReader(download.text.splitlines())})


@pytest.mark.both_databases
def test_the_page_and_its_csv_follow_the_filter(phone, sessions):
    ben = player_page(phone, "Ben").rpartition("/")[2]
    for query, titles in {
        "game=&player=&since=&until=": ["June", "May", "April"],
        "game=plain": ["May", "April"],
        f"player={ben}": ["June", "April"],
        "since=2025-05-01": ["June", "May"],
        "until=2025-05-01": ["May", "April"],
        f"game=plain&player={ben}&since=2025-04-01&until=2025-04-01": ["April"],
    }.items():
        page = phone.get(f"/history?{query}")
        assert listed(page) == titles
        download = phone.get(page.html.select_one("a[download]")["href"])
        assert dates_in(download) == sorted(phone.stored(sessions[t])["date"] for t in titles)
    assert "No session fits" in phone.get("/history?game=pocha").text


@pytest.mark.parametrize(
    ("query", "field", "cause"),
    [
        ("game=chess", "game", "no such game"),
        ("game=%00", "game", "no such game"),
        ("player=" + "9" * 30, "player", "no longer exists"),
        ("player=Ana", "player", "no longer exists"),
        ("since=2025-02-30", "since", "a date that exists"),
        ("until=0025-01-01", "until", "from 1900 to 2999"),
        ("since=2025-02-02&until=2025-02-01", "until", "before the first"),
    ],
)
@pytest.mark.both_databases
def test_a_bad_filter_is_named_beside_its_field(phone, query, field, cause):
    page = phone.get(f"/history?{query}")
    assert page.status == 422
    assert cause in page.html.select_one(f"[open] #filter-{field}-error").get_text()
    assert phone.get(phone.get(f"/export/rounds.csv?{query}").location).alerts == page.alerts


@pytest.mark.both_databases
def test_pages_keep_the_filter_and_stay_in_range(phone, sessions, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 1)
    first = phone.get("/history?game=plain")
    second = phone.get("/history" + first.html.select_one("[rel=next]")["href"])
    assert (listed(first), listed(second)) == (["May"], ["April"])
    assert not first.html.select("[rel=prev]") + second.html.select("[rel=next]")
    for page, title in {"-1": "June", "x": "June", "2": "May", "9" * 30: "April"}.items():
        assert listed(phone.get(f"/history?page={page}")) == [title]


def test_more_sessions_take_no_more_queries(phone, queries_of):
    counts = []
    for more in (1, 5):
        for number in range(more):
            phone.start("plain", "Ana", f"Guest {number}")
        counts.append(len(queries_of(phone.get, "/history")))
    assert counts[0] == counts[1] > 0


@pytest.mark.both_databases
def test_a_binned_session_is_listed_only_in_the_bin_until_it_is_restored(phone, sessions):
    move_to_bin(phone, sessions["May"])
    assert listed(phone.get("/history")) == ["June", "April"]
    assert dates_in(phone.get("/export/rounds.csv")) == ["2025-04-01", "2025-06-01"]
    assert listed(phone.get("/history/bin")) == ["May"]
    phone.post(phone.get("/history/bin").form("[data-action=restore]"))
    assert listed(phone.get("/history")) == ["June", "May", "April"]
    assert listed(phone.get("/history/bin")) == []
