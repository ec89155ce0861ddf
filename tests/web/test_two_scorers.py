import pytest

from scorekeeper.engine.common import Finish
from scorekeeper.exchange.session_file import score_session
from scorekeeper.sessions.conflicts import IdempotencyKey
from scorekeeper.sessions.journal import Action, Edit
from scorekeeper.sessions.load import load_by_id
from scorekeeper.sessions.save import save
from tests.support.phones import Form, per_seat


@pytest.fixture
def session(phone):
    session = phone.start("blitz", "Ana", "Ben", "Cy")
    phone.record(session, "showdown", {"lowest": [0]})
    return session


@pytest.fixture
def other(phone, new_phone, session):
    return new_phone().opening(phone.link(session, "score"))


def buttons(answer):
    return [button.text for button in answer.html.select(".commit button")]


@pytest.mark.both_databases
def test_a_poll_is_empty_until_something_is_saved(phone, other, session):
    poll = phone.get(session).html.select_one("#poll")["hx-get"]
    assert phone.get(poll).status == 204
    other.record(session, "blitz", {"seats": [2]})
    assert "31 for Cy" in phone.get(poll).text


@pytest.mark.both_databases
def test_the_loser_sees_what_was_saved_and_keeps_its_own_input(phone, other, session):
    form = phone.get(session).entry_form("showdown")
    other.record(session, "showdown", {"knocker": 2, "lowest": [1]})
    answer = phone.post(form, {"lowest": [2]})
    assert answer.status == 409
    assert "Cy knocked, lowest: Ben" in answer.alerts[0]
    assert answer.entry_form("showdown").fields.getlist("lowest") == ["2"]
    assert buttons(answer) == ["Discard mine", "Add mine as another round"]
    assert phone.post(answer.entry_form("showdown"), {"do": "drop"}).status == 303
    assert phone.entry_count(session) == 2
    phone.post(answer.entry_form("showdown"))
    assert phone.entry_count(session) == 3


def test_input_for_a_step_that_has_passed_is_shown_but_cannot_be_saved(phone):
    session = phone.start("pocha", "Ana", "Ben", "Cy")
    bids = {**per_seat("bids", [0, 0, 0]), "trump": "cups"}
    form = phone.get(session).entry_form("bids")
    phone.record(session, "bids", bids)
    answer = phone.post(form, bids | {"trump": "clubs"})
    assert (answer.status, answer.entry_form("bids").fields["trump"]) == (409, "clubs")
    assert buttons(answer) == ["Discard mine"]


def test_two_undos_take_back_one_entry(phone, other, session):
    phone.record(session, "blitz", {"seats": [2]})
    form = phone.get(session).form("[data-action=undo]")
    other.undo(session)
    answer = phone.post(form)
    assert (answer.status, "Undone: 31 for Cy" in answer.alerts[0]) == (409, True)
    assert phone.entry_count(session) == 1


@pytest.mark.parametrize(
    ("page", "mine", "theirs"),
    [
        ("entries/0", {"lowest": [1]}, {"lowest": [2]}),
        ("house", {"lives": 4}, {"lives": 5}),
    ],
)
def test_of_two_corrections_the_second_overwrites_nothing(
    phone, other, session, page, mine, theirs
):
    reviewed = phone.post(phone.get(f"{session}/{page}").form(), mine).form()
    other.confirm(other.get(f"{session}/{page}").form(), theirs)
    saved = phone.stored(session)
    answer = phone.post(reviewed)
    assert answer.status == 409
    assert answer.form().filled(mine) == answer.form()
    assert phone.stored(session) == saved


def test_input_typed_before_a_reseating_stays_with_its_players_and_is_not_saved(phone):
    session = phone.start("blitz", "Ana", "Ben", "Cy")
    form = phone.get(session).entry_form("showdown")
    phone.post(phone.get(f"{session}/seats").form(), {"order": [2, 0, 1]})
    answer = phone.post(form, {"lowest": [0]})
    assert "The seats were reordered." in answer.alerts[0]
    assert answer.html.select_one("[name=lowest][checked] + span").text == "Ana"
    assert buttons(answer) == ["Discard mine"]


def test_a_reseating_is_not_said_to_have_undone_new_house_rules(phone):
    session = phone.start("blitz", "Ana", "Ben", "Cy")
    phone.confirm(phone.get(f"{session}/house").form(), {"lives": 4})
    form = phone.get(session).entry_form("showdown")
    phone.post(phone.get(f"{session}/seats").form(), {"order": [2, 0, 1]})
    told = phone.post(form, {"lowest": [0]}).html.select("[role=alert] li")
    assert [item.text for item in told] == ["The seats were reordered."]


def test_a_form_without_its_revision_is_kept_and_blames_no_earlier_round(phone, session):
    answer = phone.post(phone.get(f"{session}/entries/0").form(), {"revision": None, "lowest": [1]})
    assert (answer.status, answer.form().fields["lowest"]) == (409, "1")
    assert "Nothing new was scored" in answer.alerts[0]


@pytest.mark.parametrize(
    ("page", "values"), [("players", {"name": "Anna"}), ("details", {"title": "Final"})]
)
def test_a_new_name_or_title_is_no_conflict(phone, other, session, page, values):
    form = other.get(session).entry_form("showdown").filled({"lowest": [1]})
    assert phone.post(phone.get(f"{session}/{page}").form(), values).status == 303
    assert other.get(f"{session}/live?v={form.fields['revision']}").status == 200
    assert other.post(Form(f"{form.action}?preview", form.fields)).status == 200
    assert other.post(form).status == 303
    assert phone.entry_count(session) == 2


def test_editing_a_latecomers_start_keeps_a_name_changed_meanwhile(phone):
    session = phone.start("plain", "Ana", "Ben")
    phone.record(session, "join", {"name": "Dora"})
    form = phone.get(f"{session}/entries/0").form()
    rename = phone.get(f"{session}/players").form("main form:last-of-type")
    assert phone.post(rename, {"name": "Dorothea"}).status == 303
    assert phone.confirm(form, {"start": 5}).status == 303
    assert phone.stored(session)["entries"] == [{"kind": "join", "name": "Dorothea", "start": 5}]


@pytest.mark.both_databases
def test_a_rename_between_the_replay_and_the_lock_is_no_conflict(phone, session, database):
    loaded = load_by_id(database, session.removeprefix("/s/"))
    phone.post(phone.get(f"{session}/players").form(), {"name": "Anna"})
    saved = save(database, loaded, Edit(Action.RECORD, (Finish(),)), IdempotencyKey("k" * 16, ""))
    assert (saved.table.names, saved.finished) == (("Anna", "Ben", "Cy"), True)
    assert len(phone.get("/players").html.select("main li strong")) == 3


def test_two_removals_of_one_round_do_not_take_its_twin(phone, other, session):
    phone.record(session, "showdown", {"lowest": [0]})
    mine, theirs = (p.get(f"{session}/entries/0").form("[action$=remove]") for p in (phone, other))
    other.post(theirs)
    assert buttons(phone.post(mine)) == ["Discard mine"]


@pytest.mark.parametrize("page", ["record/options", "house"])
def test_two_who_change_different_house_rules_both_get_theirs(phone, other, session, page):
    def save(scorer, form):
        return scorer.confirm(form) if page == "house" else scorer.post(form)

    mine = phone.get(f"{session}/{page}").form().filled({"blitz_hits": "lowest"})
    theirs = other.get(f"{session}/{page}").form().filled({"knocker_penalty": 3, "ghosts": None})
    save(other, theirs)
    answer = phone.post(mine)
    assert "who is lowest alone: 3" in answer.alerts[0]
    assert save(phone, answer.form()).status == 303
    house = score_session(phone.stored(session)).table.house
    assert (house.knocker_penalty, house.ghosts, house.blitz_hits) == (3, False, "lowest")


def test_a_score_typed_for_one_latecomer_cannot_go_to_another(phone):
    session = phone.start("plain", "Ana", "Ben")
    phone.record(session, "join", {"name": "Cy"})
    form = phone.get(session).entry_form("round")
    phone.undo(session)
    phone.record(session, "join", {"name": "Dora"})
    assert buttons(phone.post(form, per_seat("scores", [1, 2, 30]))) == ["Discard mine"]


def test_tricks_cannot_be_saved_against_a_later_rounds_bids(phone):
    session = phone.start("pocha", "Ana", "Ben", "Cy")
    bids, tricks = per_seat("bids", [0, 0, 0]) | {"trump": "cups"}, per_seat("tricks", [1, 0, 0])
    phone.record(session, "bids", bids)
    form = phone.get(session).entry_form("tricks")
    phone.record(session, "tricks", tricks)
    phone.record(session, "bids", bids)
    assert buttons(phone.post(form, tricks)) == ["Discard mine"]
