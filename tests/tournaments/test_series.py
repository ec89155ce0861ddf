"""Drawing, changing seats, and who may change which table."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from scorekeeper.sessions import save
from tests.support.files import command
from tests.support.history import empty_the_bin, move_to_bin
from tests.support.phones import per_seat
from tests.support.tables import NAMES
from tests.support.tournaments import Organiser, names

ROUND = per_seat("scores", [3, 2, 1, 0])


@pytest.fixture
def organiser(phone):
    return Organiser.starting(phone, "plain", NAMES[:8])


def test_27_at_skat_play_48_games_at_tables_of_four_and_36_at_the_one_of_three(phone):
    tables = Organiser.starting(phone, "skat", 27).draw()
    assert sorted(name for seated in tables.values() for name in seated) == names(27)
    headings = [phone.get(session).tree.css_first(".prompt h2").text() for session in tables]
    assert headings == ["Round 1 of 48"] * 6 + ["Round 1 of 36"]


def test_five_at_sixty_six_are_refused_until_one_sits_out(phone):
    organiser = Organiser.starting(phone, "sixty-six", NAMES[:5])
    answer = organiser.send("draw")
    assert (answer.status, organiser.tables()) == (422, {})
    assert "It would work with 1 more, or 1 fewer." in answer.alerts[0]
    organiser.set_ticks("playing", Eli=False)
    assert [len(seated) for seated in organiser.draw().values()] == [2, 2]


def test_a_size_that_the_house_rules_forbid_is_not_used(phone):
    organiser = Organiser.starting(phone, "cego", 11)
    (alert,) = organiser.send("draw").alerts
    assert "1 more, or 1 fewer. The house rules bar some sizes: Three play with 51 cards" in alert
    phone.post(organiser.entrants_form(), {"remove": organiser.id_of("Player 011")})
    assert [len(seated) for seated in organiser.draw().values()] == [5, 5]


def test_a_draw_counts_once_however_often_and_by_whomever_it_is_sent(organiser, phone):
    mine, theirs = organiser.form("draw"), organiser.form("draw")
    assert phone.post(mine).status == 303
    first = organiser.tables()
    organiser.enter_totals({})
    assert [phone.post(form).status for form in (mine, theirs)] == [303, 303]
    assert organiser.tables() == first


@pytest.mark.parametrize("values", [{"by": "luck"}, {"series": 2}, {"series": ""}, {"key": ""}])
def test_a_draw_that_makes_no_sense_is_refused(organiser, values):
    answer = organiser.send("draw", **values)
    assert (answer.status, len(answer.alerts), organiser.tables()) == (422, 1, {})


def test_the_next_series_waits_until_every_table_has_finished_or_is_in_the_bin(organiser, phone):
    first, second = organiser.draw()
    assert "2 tables are still playing: 1, 2." in organiser.send("draw").alerts[0]
    phone.record(first, "finish")
    assert "1 table is still playing: 2." in organiser.send("draw").alerts[0]
    move_to_bin(phone, second)
    organiser.play({})
    phone.undo(first)
    assert "still playing: 1 in series 1." in organiser.send("draw").alerts[0]


def test_there_are_at_most_20_series(phone):
    organiser = Organiser.starting(phone, "plain", 2)
    for _ in range(20):
        (session,) = organiser.draw()
        phone.record(session, "finish")
    assert organiser.send("draw").alerts == ["A tournament has at most 20 series."]


def test_by_standings_the_best_sit_together_and_a_correction_moves_no_seat(organiser, phone):
    first = organiser.play({name: number for number, name in enumerate(NAMES[:8])})
    second = organiser.draw("standings")
    assert list(second.values()) == [["Hal", "Gus", "Fay", "Eli"], ["Dora", "Cy", "Ben", "Ana"]]
    session = next(session for session, seated in first.items() if "Ana" in seated)
    seat = first[session].index("Ana")
    phone.confirm(phone.get(f"{session}/entries/0").form(), {f"totals-{seat}": 99})
    assert (organiser.ranking("points")[0], organiser.tables()) == ("1 Ana 99", second)


def test_by_lot_a_tournament_remembers_who_has_met(phone):
    organiser = Organiser.starting(phone, "plain", 16)
    first, second = organiser.play({}).values(), organiser.draw().values()
    assert {len({*one} & {*other}) for one in first for other in second} == {1}


def test_a_series_is_drawn_again_once_and_only_until_an_entry(organiser, phone):
    first = organiser.draw()
    mine, theirs = (organiser.form("redraw").filled({"by": "lot"}) for _ in range(2))
    organiser.set_ticks("playing", Ana=False)
    assert phone.post(mine).status == 303
    again = organiser.tables()
    assert (list(again), [*map(len, again.values())]) == (list(first), [4, 3])
    assert [phone.post(form).status for form in (mine, theirs)] == [303, 422]
    left_open = organiser.form("redraw").filled({"by": "lot"})
    phone.record(list(again)[1], "dealer", {"seat": 1})
    assert phone.post(left_open).alerts == ["Table 2 has begun, so its seats can no longer change."]
    assert organiser.tables() == again


@pytest.mark.both_databases
def test_drawing_again_makes_or_deletes_tables_as_needed(organiser, phone):
    organiser.play({name: number for number, name in enumerate(NAMES[:8])})
    organiser.draw()
    phone.post(organiser.entrants_form(), {"entrants": "Ida"})
    assert "Ida" in phone.get(organiser.path).tree.css_first("#waiting").text()
    organiser.do("redraw", by="standings")
    assert list(organiser.tables().values())[2] == ["Ben", "Ana", "Ida"]
    organiser.set_ticks("playing", **dict.fromkeys(NAMES[:5], False))
    organiser.do("redraw", by="standings")
    assert list(organiser.tables().values()) == [["Hal", "Gus", "Fay", "Ida"]]


def test_a_draw_that_was_taken_back_is_not_made_again_by_its_resent_form(organiser, phone):
    phone.post(form := organiser.form("draw"))
    assert organiser.take_back().status == 303
    assert (phone.post(form).status, organiser.tables()) == (303, {})


def test_two_players_swap_once_and_the_cards_go_on_working(organiser, phone, new_phone, settings):
    (first, ours), (second, theirs) = organiser.draw().items()
    guest = new_phone().opening(phone.link(first, "score"))
    half_entered = guest.get(first).entry_form("round")
    ids = {"one": organiser.id_of(ours[0]), "other": organiser.id_of(theirs[3])}
    form = organiser.form("swap", "/seats").filled(ids)
    assert [phone.post(form).status for _ in range(2)] == [303, 303]
    assert organiser.tables() == {first: [theirs[3], *ours[1:]], second: [*theirs[:3], ours[0]]}
    conflict = guest.post(half_entered, ROUND)
    assert conflict.status == 409
    assert "The organiser has changed who sits here" in conflict.alerts[0]
    assert theirs[3] in conflict.tree.css_first("[data-entry]").text()
    assert guest.post(conflict.entry_form("round")).status == 303
    assert organiser.ranking("points")[0] == f"1 {theirs[3]} 3"
    assert "has begun" in phone.post(form, {"key": "k" * 20}).alerts[0]
    assert command(settings.data_dir, "verify").exit_code == 0


def test_a_no_show_is_taken_off_and_a_late_entrant_seated_if_the_table_stays_playable(phone):
    organiser = Organiser.starting(phone, "skat", 7)
    (four, ours), (three, theirs) = organiser.draw().items()
    refused = organiser.send("absent", "/seats", absent=organiser.id_of(theirs[0]))
    assert "Too few would be left at table 2" in refused.alerts[0]
    organiser.do("absent", "/seats", absent=organiser.id_of(ours[0]))
    assert ours[0] not in organiser.ticked("playing")
    assert "Round 1 of 36" in phone.get(four).text
    table = three.removeprefix("/s/")
    assert "at table 1 already" in organiser.send("late", "/seats", name=ours[1], table=table).text
    for name in (ours[0].upper(), "Newcomer"):
        organiser.do("late", "/seats", name=name, table=table)
    assert organiser.tables() == {four: ours[1:], three: [*theirs, ours[0], "Newcomer"]}
    assert len(organiser.ticked("playing")) == 8
    assert "no room" in organiser.send("late", "/seats", name="Sixth", table=table).alerts[0]
    assert len(organiser.rows()) == 8


def test_a_table_whose_players_have_moved_comes_back_from_the_bin_outside(organiser, phone):
    (first, _ours), (second, theirs) = organiser.draw().items()
    phone.record(second, "round", ROUND)
    move_to_bin(phone, second)
    organiser.do("late", "/seats", name=theirs[0], table=first.removeprefix("/s/"))
    back = phone.post(phone.get(second).form("[data-action=restore]"))
    assert "outside the tournament" in phone.get(back.location).text
    assert (list(organiser.tables()), organiser.rows()[0]["rank"]) == ([first], "")


def test_a_table_that_is_back_from_the_bin_enters_its_players_again(organiser, phone):
    session, seated = next(iter(organiser.draw().items()))
    move_to_bin(phone, session)
    phone.post(organiser.entrants_form(), {"remove": organiser.id_of(seated[0])})
    assert seated[0] not in organiser.ticked("playing")
    phone.post(phone.get(session).form("[data-action=restore]"))
    assert seated[0] in organiser.ticked("playing")


def test_a_table_keeps_its_own_house_rules_when_its_seats_change(organiser, phone):
    session, seated = next(iter(organiser.draw().items()))
    phone.confirm(phone.get(f"{session}/house").form(".panel[open] form"), {"rounds": 3})
    organiser.do("absent", "/seats", absent=organiser.id_of(seated[0]))
    assert phone.stored(session)["options"]["rounds"] == 3


def test_emptying_the_bin_keeps_the_entrants(organiser, phone):
    move_to_bin(phone, next(iter(organiser.draw())))
    empty_the_bin(phone)
    assert (len(organiser.rows()), len(organiser.tables())) == (8, 1)


def test_nobody_joins_rematches_or_counts_otherwise_at_a_table(organiser, phone):
    session = next(iter(organiser.draw()))
    assert not phone.get(session).tree.css("a[href$='/record/join']")
    joined = phone.post(phone.get(f"{session}/record/join").entry_form("join"), {"name": "Ida"})
    assert "Nobody can join a tournament’s table" in joined.alerts[0]
    for page in ("/record/options", "/house"):
        form = phone.get(session + page).form(".panel[open] form")
        assert "the same at all" in phone.post(form, {"lowest_wins": "y"}).alerts[0]
    phone.record(session, "options", {"rounds": 1})
    assert "Other house rules" in phone.get(organiser.path).text
    phone.record(session, "round", ROUND)
    form = phone.get(session).form("[data-action=undo]")
    form.action = f"{session}/rematch"
    assert "has no rematch" in phone.post(form).alerts[0]


def test_a_guest_cannot_change_the_house_rules(organiser, phone, new_phone):
    session = next(iter(organiser.draw()))
    guest = new_phone().opening(phone.link(session, "score"))
    assert "Change the house rules" not in guest.get(session).text
    phone.record(session, "options", {"rounds": 3})
    next_round = guest.get(f"{session}/record/options").entry_form("options")
    answers = [
        guest.post(next_round, {"rounds": 4}),
        guest.confirm(guest.get(f"{session}/house").form(".panel[open] form"), {"rounds": 4}),
        guest.post(guest.get(session).form("[data-action=undo]")),
        guest.post(guest.get(f"{session}/entries/0").form("[action$=remove]")),
    ]
    assert all("Only the organiser" in answer.alerts[0] for answer in answers)
    stored = phone.stored(session)
    assert (stored["options"]["rounds"], stored["entries"][0]["changes"]) == (0, {"rounds": 3})


def test_a_guests_save_that_is_resent_after_the_draw_still_counts_as_saved(phone, new_phone):
    organiser = Organiser.starting(phone, "plain", 4)
    (session,) = organiser.draw()
    guest = new_phone().opening(phone.link(session, "score"))
    form = guest.get(session).entry_form("result").filled(per_seat("totals", [1, 2, 3, 4]))
    guest.post(form)
    organiser.draw()
    answer = guest.post(form, HX_Request="true")
    assert (answer.status, answer.alerts, guest.post(form).status) == (200, [], 303)


def test_a_no_show_who_has_not_paid_is_pointed_out(phone):
    organiser = Organiser.starting(phone, "plain", NAMES[:4], fee=5)
    organiser.draw()
    organiser.do("absent", "/seats", absent=organiser.id_of("Cy"))
    assert "neither played nor paid: Cy." in phone.get(organiser.path).text
    organiser.set_ticks("paid", Cy=True)
    assert "neither played" not in phone.get(organiser.path).text
    move_to_bin(phone, *organiser.tables())
    assert "neither played nor paid: Ana · Ben · Dora." in phone.get(organiser.path).text


def test_a_guest_can_change_only_the_open_series(organiser, phone, new_phone):
    session = next(iter(organiser.play({"Ana": 1})))
    link = phone.link(session, "score")
    guest = new_phone().opening(link)
    undo, poll = guest.get(session).form("[data-action=undo]"), poll_of(guest, session)
    organiser.draw()
    assert "This series is closed" in guest.get(poll).text
    for answer in (guest.post(undo), new_phone().opening(link).get(f"{session}/entries/0")):
        assert (answer.status, "Only the organiser" in answer.text) == (403, True)
    assert phone.entry_count(session) == 1
    organiser.take_back()
    assert guest.get(f"{session}/entries/0").status == 200
    next_draw = organiser.form("draw")
    organiser.do("finish")
    assert phone.post(next_draw).status == 422
    assert guest.get(f"{session}/entries/0").status == 403
    assert "Final ranking" in guest.get(f"{organiser.path}/ranking").text
    organiser.do("reopen")
    assert guest.post(undo).status == 303


def test_a_guests_save_that_the_draw_overtakes_is_refused(organiser, phone, new_phone, monkeypatch):
    session = next(iter(organiser.play({})))
    guest = new_phone().opening(phone.link(session, "score"))
    undo = guest.get(session).form("[data-action=undo]")
    overtake = partial(ThreadPoolExecutor(1).submit, organiser.draw)
    monkeypatch.setattr(save, "after_a_save", lambda *_, **__: overtake().result() and ["id"])
    assert (guest.post(undo).status, phone.entry_count(session)) == (403, 1)


def poll_of(phone, session):
    return phone.get(session).tree.css_first("#poll").attrs["hx-get"]


def test_the_organiser_sees_who_holds_the_others_up(phone):
    organiser = Organiser.starting(phone, "skat", 11, rounds_each=2)

    def behind():
        return [link.text() for link in phone.get(organiser.path).tree.css("#behind a")]

    tables = list(organiser.draw())
    assert behind() == []
    for session, rounds in zip(tables, (6, 2, 5), strict=True):
        for _ in range(rounds):
            phone.record(session, "passed")
    assert behind() == ["Table 2"]
    assert "5 of 6 rounds" in phone.get(organiser.path).text
    for session in tables[1:]:
        phone.record(session, "finish")
    assert behind() == ["Table 1"]


@pytest.mark.parametrize(("game", "kind"), [("skat", "list"), ("pocha", "result")])
def test_a_paper_list_is_one_tap_from_the_organisers_page(phone, game, kind):
    organiser = Organiser.starting(phone, game, 4)
    (session,) = organiser.draw()
    assert phone.get(session).tree.css(f"details:not([open]) > [data-entry={kind}]")
    page = phone.get(phone.get(organiser.path).tree.css_first("[data-paper]").attrs["href"])
    assert [form.attrs["data-entry"] for form in page.tree.css("[open] > [data-entry]")] == [kind]


def test_each_card_opens_its_own_table_and_the_list_is_by_name(phone, new_phone):
    organiser = Organiser.starting(phone, "skat", ["Zoe", "Özil", *NAMES[:5]])
    tables = organiser.draw()
    cards = phone.get(f"{organiser.path}/cards").tree.css(".table-card")
    for card, (session, seated) in zip(cards, tables.items(), strict=True):
        assert [name.text() for name in card.css("li bdi")] == seated
        link, guest = card.css_first("a").attrs["href"], new_phone()
        assert guest.get(link[link.index("/join/") :]).location == session
        assert [guest.get(each).status for each in tables].count(200) == 1
        guest.record(session, "passed")
    listed = phone.get(f"{organiser.path}/seating").tree.css("li")
    assert [each.css_first("bdi").text() for each in listed] == [*NAMES[:5], "Özil", "Zoe"]
    seated = list(tables.values())[1]
    assert f"{seated[2]} Table 2 seat 3" in [each.text() for each in listed]
