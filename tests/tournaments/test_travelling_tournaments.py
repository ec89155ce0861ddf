"""A tournament through export and import."""

import json

import pytest

from scorekeeper.settings import Settings
from tests.support.apps import first_groups_link
from tests.support.files import command, file_of, importing, plain, upload
from tests.support.history import move_to_bin, player_page
from tests.support.phones import ClientPhone, per_seat
from tests.support.tables import NAMES
from tests.support.tournaments import Organiser

DIFFERENT = "other tables, entrants or settings here than in the file: 1."


@pytest.fixture
def here(phone):
    return Organiser.starting(phone, "plain", NAMES[:8], title="Cup", fee=5, prizes="62.5, 37.5")


@pytest.fixture
def send(here, new_app, tmp_path):
    """Imports this group's export, or another file, into another Scorekeeper."""
    app = new_app(Settings(tmp_path / "other"))
    other = ClientPhone(app).opening(first_groups_link(app))

    def send(content=None):
        result = importing(tmp_path / "other", content or export_of(here), "--continue")
        assert result.exit_code == 0, result.output
        send.output = result.output
        assert command(tmp_path / "other", "verify").exit_code == 0
        return only_tournament_of(other)

    return send


def export_of(organiser):
    return organiser.phone.get("/export/sessions.json").content


def only_tournament_of(phone):
    (link,) = phone.get("/tournaments").tree.css("a[href^='/t/']")
    return Organiser(phone, link.attrs["href"])


def state_of(organiser):
    seats = [(row["series"], row["table"], row["player"]) for row in organiser.rows("tables")]
    return organiser.rows(), seats, organiser.ticked("paid"), organiser.ticked("playing")


def test_a_tournament_arrives_whole_and_goes_on_there(here, send, phone):
    move_to_bin(phone, next(iter(here.play({"Ana": 5, "Ben": 3}))))
    here.set_ticks("paid", Ben=True)
    here.set_ticks("playing", Hal=False)
    here.play({"Cy": 9})
    there = send()
    assert "Tournaments added or brought up to date: 1." in send.output
    assert state_of(there) == state_of(here)
    assert json.loads(export_of(there)) == json.loads(export_of(here))
    assert there.ranking_link != here.ranking_link
    (closed,) = there.tables(1)
    guest = ClientPhone(there.phone.client.application).opening(there.phone.link(closed, "score"))
    assert guest.get(f"{closed}/entries/0").status == 403
    assert [len(seated) for seated in there.draw().values()] == [4, 3]


def test_one_that_is_only_signing_up_travels_too(here, send):
    assert state_of(send()) == state_of(here)
    send()
    assert "Tournaments" not in send.output


def test_a_newer_file_brings_it_up_to_date_and_an_older_one_changes_nothing(here, send, phone):
    phone.post(here.entrants_form(), {"entrants": "Tpyo"})
    here.set_ticks("playing", Tpyo=False)
    first, second = here.draw().values()
    send(older := export_of(here))
    here.do("swap", "/seats", one=here.id_of(first[0]), other=here.id_of(second[0]))
    phone.post(here.entrants_form(), {"remove": here.id_of("Tpyo")})
    here.enter_totals({first[0]: 7})
    here.draw()
    assert state_of(there := send()) == state_of(here)
    assert state_of(send(older)) == state_of(here)
    assert ("0 sessions imported" in send.output, DIFFERENT in send.output) == (True, False)
    assert len(json.loads(export_of(there))["sessions"]) == 4


def rename(phone, name, new):
    form = phone.get(player_page(phone, name)).form("[data-action=rename]")
    assert phone.post(form, {"name": new}).status == 303


@pytest.mark.parametrize(("side", "name"), [("here", "Ana"), ("there", "Anna")])
def test_someone_who_is_renamed_on_one_side_stays_one_player(here, send, side, name):
    here.play({"Ana": 10})
    there = send()
    rename((here if side == "here" else there).phone, "Ana", "Anna")
    here.play({"Ana": 10, "Anna": 10, "Ben": 15})
    ranking = send().ranking("points", "prize")
    assert (ranking[0], len(ranking), DIFFERENT in send.output) == (f"1 {name} 20 25.00", 8, False)


def test_a_newcomer_who_got_a_name_that_was_given_up_gets_no_one_elses_points(here, send, phone):
    here.play({"Ana": 50})
    send()
    rename(phone, "Ana", "Ana B")
    phone.post(here.entrants_form(), {"entrants": "Ana"})
    for series in (1, 2):
        here.play({"Ana B": 10, "Ana": 1})
        assert send().ranking("points")[:2] == [f"1 Ana {50 + 10 * series}", f"2 Ana (2) {series}"]


def test_a_voided_table_counts_no_more_though_it_was_played_on_there(here, send, phone):
    voided, other = here.draw()
    there = send()
    for organiser, table, score in ((here, voided, 90), (there, next(iter(there.tables())), 80)):
        organiser.phone.record(table, "round", per_seat("scores", [score, 0, 0, 0]))
    move_to_bin(phone, voided)
    phone.record(other, "finish")
    here.draw()
    assert state_of(send()) == state_of(here)


@pytest.mark.both_databases
def test_an_import_that_was_undone_there_voids_nothing_here(here, send, phone):
    here.play({"Ana": 5})
    send()
    here.play({"Ben": 9})
    there, ranking = send(), here.rows()
    there.phone.post(there.phone.get("/data").form("[action*=undo]"), {"import": 2})
    there.set_ticks("paid", Ana=True)
    assert DIFFERENT in upload(phone, export_of(there)).text
    assert (here.rows(), send().rows()) == (ranking, ranking)


def test_undoing_the_import_leaves_tables_that_were_drawn_again(here, send):
    here.draw()
    there = send()
    there.do("redraw", by="lot")
    there.enter_totals({"Ana": 3})
    there.phone.post(there.phone.get("/data").form("[action*=undo]"), {"import": 1})
    assert there.ranking("points")[0] == "1 Ana 3"


@pytest.mark.parametrize("redrawn", [False, True])
def test_a_table_that_was_voided_counts_no_more_there(here, send, phone, redrawn):
    voided, other = here.draw()
    there = send()
    phone.record(voided, "round", per_seat("scores", [9, 0, 0, 0]))
    move_to_bin(phone, voided)
    if redrawn:
        here.do("redraw", by="lot")
    else:
        phone.record(other, "finish")
        here.draw()
    assert state_of(send()) == state_of(here)
    assert DIFFERENT not in send.output
    assert any(
        each["entries"][:1] == phone.stored(voided)["entries"]
        for each in json.loads(export_of(there))["sessions"]
    )


def test_a_table_that_was_played_elsewhere_in_its_old_seats_is_kept_and_named(here, send, phone):
    first, second = here.draw().values()
    there = send()
    here.do("swap", "/seats", one=here.id_of(first[0]), other=here.id_of(second[0]))
    there.phone.record(next(iter(there.tables())), "round", per_seat("scores", [9, 0, 0, 0]))
    answer = upload(phone, export_of(there))
    assert ("1 session imported" in answer.text, DIFFERENT in answer.text) == (True, True)
    assert {row["rank"] for row in here.rows()} == {""}


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"kind": "join", "name": "Zed"}, "Nobody can join"),
        ({"kind": "options", "changes": {"lowest_wins": True}}, "the same at all"),
    ],
)
def test_a_table_takes_no_version_that_could_not_be_entered_at_it(
    here, phone, settings, entry, cause
):
    table = next(iter(here.draw()))
    played_on = file_of(phone.stored(table) | {"entries": [entry]})
    assert cause in importing(settings.data_dir, played_on, "--replace").output
    assert phone.entry_count(table) == 0


def test_nobody_sits_at_two_tables_when_both_sides_have_drawn(here, send):
    here.play({"Ana": 1})
    there = send()
    here.play({"Ben": 50})
    there.play({"Cy": 20})
    before = state_of(there)
    assert state_of(send()) == before
    assert DIFFERENT in send.output
    assert len(json.loads(export_of(there))["sessions"]) == 6


def test_one_that_was_changed_on_both_sides_still_gets_the_next_series(here, send):
    there = send()
    there.set_ticks("paid", Ana=True)
    here.play({"Ben": 2})
    assert (send().rows(), there.ticked("paid")) == (here.rows(), ["Ana"])


@pytest.mark.both_databases
def test_a_deleted_tournament_comes_back_from_its_export(here, phone):
    here.play({"Ana": 1})
    second = next(iter(here.draw()))
    phone.record(second, "round", per_seat("scores", [1, 2, 3, 4]))
    state, content = state_of(here), export_of(here)
    here.do("delete", "/settings")
    assert upload(phone, content).status == 200
    assert state_of(only_tournament_of(phone)) == state


def test_undoing_the_import_takes_the_tournament_along(here, send):
    here.play({"Ana": 1})
    other = send().phone
    other.post(other.get("/data").form("[action*=undo]"), {"import": 1})
    assert "Your tournaments" not in other.get("/tournaments").text
    assert state_of(send()) == state_of(here)


def test_undoing_the_import_keeps_a_tournament_that_was_changed_since(send):
    there = send()
    there.set_ticks("paid", Ana=True)
    there.phone.post(there.phone.get("/data").form("[action*=undo]"), {"import": 1})
    assert there.ticked("paid") == ["Ana"]


def test_a_dry_run_names_the_tournament(here, tmp_path):
    result = importing(tmp_path / "other", export_of(here), "--dry-run")
    assert "Tournaments that are new, or newer in the file: 1." in result.output


def test_a_filtered_export_has_a_tournament_whole_or_not_at_all(here, phone):
    here.play({})
    for query, count in (("game=plain", 1), ("game=skat", 0), (f"player={here.id_of('Ana')}", 0)):
        content = phone.get(f"/export/sessions.json?{query}").content
        assert len(json.loads(content).get("tournaments", ())) == count


def test_one_written_by_hand_needs_only_an_id_and_a_game(phone):
    tables = [{"series": 1, "table": 1, "session": "a"}]
    upload(
        phone, file_of(plain(id="a"), tournaments=[{"id": "t", "game": "plain", "tables": tables}])
    )
    assert only_tournament_of(phone).ranking("points") == ["1 Ana 3", "2 Ben 1"]


@pytest.mark.parametrize("keys", [{"options": {"lowest_wins": True}}, {"id": "another"}])
def test_a_table_that_counts_otherwise_or_is_missing_is_left_out_and_named(phone, keys):
    listed = {"id": "t", "game": "plain", "tables": [{"series": 1, "table": 1, "session": "a"}]}
    answer = upload(phone, file_of(plain(id="a") | keys, tournaments=[listed]))
    assert (DIFFERENT in answer.text, only_tournament_of(phone).rows()) == (True, [])


def test_two_with_one_id_are_refused(phone):
    answer = upload(phone, file_of(tournaments=[{"id": "t", "game": "plain"}] * 2))
    assert "Item 2 of “tournaments”: Another one has the same “id”." in answer.alerts[0]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"id": None}, "“id” is missing"),
        ({"game": "blitz"}, "a game with points"),
        ({"settings": {"prizes": "90, 20"}}, "add up to 110"),
        ({"settings": {"fee": 5}}, "“fee” can’t be used"),
        ({"options": []}, "JSON object"),
        ({"series": 21}, "from 0 to 20"),
        ({"entrants": [{"name": "Ana"}, {"name": "ANA"}]}, "entered already"),
        ({"entrants": ["Ana"]}, "JSON object"),
        ({"tables": [{"series": 1, "table": True, "session": "a"}]}, "“table” takes a whole"),
    ],
)
def test_a_bad_one_is_refused_and_nothing_is_imported(phone, keys, cause):
    answer = upload(phone, file_of(plain(), tournaments=[{"id": "t", "game": "plain"} | keys]))
    assert answer.status == 422
    assert "Item 1 of “tournaments”" in answer.alerts[0]
    assert cause in answer.alerts[0]
    assert not phone.get("/history").tree.css(".session-card")
