"""The ranking, with its prizes and fines, and who may see it."""

from decimal import Decimal

import pytest
from sqlalchemy import event

from scorekeeper.tournaments.ranking import shared_prizes
from tests.support.history import move_to_bin, player_page
from tests.support.phones import per_seat
from tests.support.tables import NAMES
from tests.support.tournaments import Organiser, paper_list

FOUR = NAMES[:4]


def play_round(phone, session, seated, **scores):
    phone.record(session, "round", per_seat("scores", [scores.get(name) for name in seated]))


def test_totals_add_up_over_the_series_and_a_tie_shares_its_prizes(phone):
    organiser = Organiser.starting(phone, "plain", FOUR, fee="2.50")
    on_offer = phone.get(f"{organiser.path}/ranking").tree.css("#prizes b")
    assert [prize.text() for prize in on_offer] == ["5.00", "3.00", "2.00"]
    organiser.play({"Ana": 10, "Ben": 4, "Cy": 3})
    phone.post(organiser.entrants_form(), {"entrants": "=Eli"})
    organiser.set_ticks("playing", Dora=False, **{"=Eli": False})
    organiser.play({"Ana": -1, "Ben": 1, "Cy": 2})
    assert phone.get(f"{organiser.path}/ranking.csv").text.splitlines() == [
        "\ufeffrank,player,points,won,lost,fine,prize,series_1,series_2",
        "1,Ana,9,,,0.00,6.25,10,-1",
        "2,Ben,5,,,0.00,3.12,4,1",
        "2,Cy,5,,,0.00,3.12,3,2",
        "4,Dora,0,,,0.00,0.00,0,",
        ",'=Eli,0,,,0.00,0.00,,",
    ]
    prizes = phone.get(f"{organiser.path}/ranking").tree.css_first("#prizes").text()
    assert "5 × 2.50 = 12.50" in prizes
    assert "Left over: 0.01" in prizes


@pytest.mark.parametrize(
    ("ranks", "percentages", "prizes"),
    [
        ([1, 1, 1, 4], "50 30 20", {1: "33.33"}),
        ([1, 2, 3, 3, 3], "50 30 20", {1: "50.00", 2: "30.00", 3: "6.66"}),
        ([1, 2], "50 30 20", {1: "50.00", 2: "30.00"}),
        ([1, 2], "33.33", {1: "33.33"}),
        ([1], "", {}),
    ],
)
def test_prizes_are_shared_and_rounded_down(ranks, percentages, prizes):
    found = shared_prizes(ranks, Decimal(100), [*map(Decimal, percentages.split())])
    assert {rank: str(prize) for rank, prize in found.items()} == prizes


def test_a_table_counts_as_it_stands_but_not_without_a_round_or_in_the_bin(phone):
    organiser = Organiser.starting(phone, "plain", FOUR, table_size=2, lowest_wins="y")
    (first, ours), (second, theirs) = organiser.draw().items()
    phone.record(second, "adjust", {"amounts-0": 5})
    phone.record(first, "round", per_seat("scores", [7, 2]))
    unranked = [f"- {name} 0" for name in sorted(theirs)]
    assert organiser.ranking("points") == [f"1 {ours[1]} 2", f"2 {ours[0]} 7", *unranked]
    move_to_bin(phone, first)
    assert {row["rank"] for row in organiser.rows()} == {""}


def test_where_the_lowest_wins_playing_less_is_no_way_to_win(phone):
    organiser = Organiser.starting(phone, "plain", FOUR, lowest_wins="y")
    organiser.play({"Ana": 1, "Ben": 2, "Cy": 30, "Dora": 40})
    organiser.set_ticks("playing", Ana=False)
    ((session, seated),) = organiser.draw().items()
    play_round(phone, session, seated, Ben=0, Cy=1, Dora=1)
    phone.record(session, "leave", {"seat": seated.index("Ben")})
    assert organiser.ranking("points") == ["1 Cy 31", "2 Dora 41", "3 Ben 2", "4 Ana 1"]


def test_someone_who_left_before_the_first_round_has_not_played(phone):
    organiser = Organiser.starting(phone, "plain", FOUR)
    ((session, seated),) = organiser.draw().items()
    phone.record(session, "leave", {"seat": seated.index("Ana")})
    play_round(phone, session, seated, Ben=-1, Cy=-2, Dora=-3)
    assert organiser.ranking() == ["1 Ben", "2 Cy", "3 Dora", "- Ana"]


def test_by_places_those_who_tie_get_the_better_one_and_totals_come_second(phone):
    organiser = Organiser.starting(phone, "plain", FOUR, ranking="places", place_points="10,5")
    organiser.play({"Ana": 9, "Ben": 9, "Cy": 1})
    ((session, seated),) = organiser.draw().items()
    play_round(phone, session, seated, Ana=2, Ben=1, Cy=500, Dora=3)
    ranking = organiser.ranking("points", "series_1", "series_2")
    assert ranking == ["1 Cy 10 0 10", "2 Ana 10 10 0", "3 Ben 10 10 0", "4 Dora 5 0 5"]


def test_a_knock_out_goes_by_places_whatever_was_chosen(phone):
    organiser = Organiser.starting(phone, "plain?variant=Chinchón", NAMES[:3], ranking="points")
    ((session, seated),) = organiser.draw().items()
    play_round(phone, session, seated, Ana=105, Ben=0, Cy=0)
    play_round(phone, session, seated, Ben=200, Cy=0)
    assert organiser.ranking("points") == ["1 Cy 10", "2 Ben 5", "3 Ana 2"]


def test_in_skat_games_break_ties_across_tables_and_lost_ones_are_fined(phone):
    organiser = Organiser.starting(
        phone, "skat", NAMES[:6], table_size=3, fine="0.50", later_fine="1"
    )
    (first, (a, b, c)), (second, (d, e, f)) = organiser.draw().items()
    lists = {a: (400, 2, 0), b: (350, 3, 0), c: (-400, 0, 5)}
    lists |= {d: (440, 3, 1), e: (-200, 0, 2), f: (-200, 0, 2)}
    phone.record(first, "list", paper_list((a, b, c), **lists))
    phone.record(second, "list", paper_list((d, e, f), **lists))
    ranking = organiser.ranking("points", "won", "lost", "fine")
    assert ranking[:3] == [f"1 {b} 700 3 0 0.00", f"2 {d} 700 3 1 0.50", f"3 {a} 700 2 0 0.00"]
    assert ranking[5] == f"6 {c} -650 0 5 3.50"
    assert "6.00 in all" in phone.get(f"{organiser.path}/ranking").tree.css_first("#fines").text()
    evening = phone.get(phone.get("/evening").location).tree.css(".ranking bdi")
    assert [name.text() for name in evening[:3]] == [b, d, a]


@pytest.mark.parametrize(("later_fine", "fine"), [("", "3.50"), ("0", "3.00")])
def test_the_later_fine_starts_afresh_in_each_list_and_is_the_fine_unless_set(
    phone, later_fine, fine
):
    organiser = Organiser.starting(phone, "skat", NAMES[:3], fine="0.5", later_fine=later_fine)
    for lost in (4, 3):
        ((session, seated),) = organiser.draw().items()
        phone.record(session, "list", paper_list(seated, Ana=(-200, 0, lost)))
    assert organiser.ranking("fine")[2] == f"3 Ana {fine}"


def test_a_name_stays_text_on_every_page(phone):
    organiser = Organiser.starting(
        phone, "skat", ["<x-a>", "<x-b>", "<x-c>"], fee=1, fine=1, title="<x-t>"
    )
    ((session, seated),) = organiser.draw().items()
    phone.record(session, "list", paper_list(seated, **{"<x-a>": (-36, 0, 1)}))
    organiser.draw()
    phone.post(organiser.entrants_form(), {"entrants": "<x-d>"})
    for page in ("", "/ranking", "/entrants", "/seats", "/cards", "/seating", "/settings"):
        shown = phone.get(organiser.path + page).text
        assert ("<x-" in shown, "&lt;x-" in shown) == (False, True), page


def test_the_rankings_link_opens_nothing_else_until_it_is_replaced(phone, new_phone):
    organiser, other = (Organiser.starting(phone, "plain", FOUR) for _ in range(2))
    (session,) = organiser.draw()
    ranking, link = f"{organiser.path}/ranking", organiser.ranking_link
    spectator, guest = new_phone(), new_phone().opening(phone.link(session, "watch"))
    assert spectator.get(link).location == ranking
    page = spectator.get(ranking)
    assert [mark.text() for mark in page.tree.css("mark")] == ["1"] * 4
    assert "/s/" not in page.text
    others = ("/", session, organiser.path, f"{organiser.path}/tables.csv", f"{other.path}/ranking")
    assert {spectator.get(path).status for path in others} == {403, 404}
    organiser.do("replace-link")
    assert [each.get(ranking).status for each in (spectator, guest)] == [404, 200]
    assert spectator.get(link).status == 404


def test_a_poll_is_one_query_until_anything_that_the_page_shows_changes(phone, database):
    organiser = Organiser.starting(phone, "plain", [*FOUR, "Eli"])
    organiser.set_ticks("playing", Eli=False)
    (session,) = organiser.draw()
    rename = phone.get(player_page(phone, "Eli")).form("[data-action=rename]")
    for change in (
        lambda: phone.record(session, "round", per_seat("scores", [1, 2, 3, 4])),
        lambda: phone.undo(session),
        lambda: phone.post(rename, {"name": "Elias"}),
        lambda: organiser.do("settings", "/settings", fee=5),
        lambda: move_to_bin(phone, session),
    ):
        pages = (phone.get(organiser.path + page) for page in ("", "/ranking"))
        polls = [page.tree.css_first("#board").attrs["data-poll"] for page in pages]
        sent = []
        event.listen(
            database.engine, "before_cursor_execute", note := lambda *_, s=sent: s.append(1)
        )
        assert ([phone.get(poll).status for poll in polls], len(sent)) == ([204, 204], 2)
        event.remove(database.engine, "before_cursor_execute", note)
        change()
        assert [phone.get(poll).status for poll in polls] == [200, 200]


@pytest.mark.parametrize("page", ["", "/ranking", "/ranking.csv", "/seats", "/entrants"])
def test_a_larger_tournament_takes_no_more_queries(phone, queries_of, page):
    small, large = (Organiser.starting(phone, "plain", count) for count in (4, 16))
    large.play({})
    for organiser in (small, large):
        organiser.draw()
    assert len(queries_of(phone.get, small.path + page)) == len(
        queries_of(phone.get, large.path + page)
    )


@pytest.mark.both_databases
def test_players_can_be_renamed_and_merged_unless_both_sat_in_one_series(phone):
    organiser = Organiser.starting(phone, "plain", FOUR, table_size=2, fee=1, prizes=100)
    (_first, ours), (_second, theirs) = organiser.play({"Ana": 3}).items()

    def merge(name, into):
        form = phone.get(player_page(phone, name)).form("[data-action=merge]")
        return form, {"into": organiser.id_of(into)}

    assert "both had a seat in series 1" in phone.post(*merge(ours[0], theirs[0])).alerts[0]
    organiser.set_ticks("paid", Ana=True)
    organiser.set_ticks("playing", Ana=False)
    phone.post(organiser.entrants_form(), {"entrants": "Anna"})
    organiser.play({"Anna": 4})
    assert phone.confirm(*merge("Ana", "Anna")).status == 303
    phone.post(phone.get(player_page(phone, "Anna")).form("[data-action=rename]"), {"name": "Anne"})
    assert organiser.ranking("series_1", "series_2", "prize")[0] == "1 Anne 3 4 4.00"
    assert (organiser.ticked("paid"), len(organiser.rows())) == (["Anne"], 4)
