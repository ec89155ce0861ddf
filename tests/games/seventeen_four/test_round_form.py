import pytest

from tests.support.phones import per_seat

TAPS = {"results-1": "won", "results-2": "lost"}


@pytest.fixture
def session(phone):
    """Ana holds the bank with 10, and one round is played: Ben staked 4, and Cy 3."""
    session = phone.start("seventeen-four", "Ana", "Ben", "Cy")
    phone.record(session, "round", {"bank": 10, "stakes-1": 4, "stakes-2": 3, **TAPS})
    return session


def offered(phone, session):
    fields = phone.get(session).entry_form("round").fields
    assert not any(name.startswith("results") for name in fields)
    return {int(name[7:]): int(value) for name, value in fields.items() if "stakes-" in name}


def last(phone, session):
    return phone.stored(session)["entries"][-1]


def test_a_stake_above_the_banks_is_refused_beside_its_field_with_nothing_lost(phone, session):
    answer = phone.post(phone.get(session).entry_form("round"), {"stakes-2": 11, **TAPS})
    assert (answer.status, answer.alerts) == (422, ["11 is more than the banker’s stake of 10."])
    box = answer.html.select_one("[aria-invalid]")
    assert box["name"] == "stakes-2"
    assert answer.html.find(id=box["aria-describedby"]).get_text() == answer.alerts[0]
    kept = {"bank": "10", "stakes-1": "4", "stakes-2": "11", **TAPS}
    assert kept.items() <= answer.entry_form("round").fields.to_dict().items()
    assert phone.entry_count(session) == 1


def test_sitting_out_is_one_tap_and_the_stake_is_offered_again_after_it(phone, session):
    phone.record(session, "round", {"results-1": "out", "results-2": "won"})
    assert last(phone, session)["stakes"] == [None, None, 3]
    assert offered(phone, session) == {1: 4, 2: 3}


def test_no_stake_is_offered_above_a_lowered_bank(phone, session):
    phone.record(session, "round", {"bank": 3, "results-1": "out", "results-2": "won"})
    assert offered(phone, session) == {1: 3, 2: 3}


def test_a_call_of_bank_is_not_offered_again(phone, session):
    phone.record(session, "round", {"stakes-1": 10, "bank_call": 1, **TAPS})
    assert offered(phone, session) == {1: 4, 2: 3}


def test_stakes_follow_their_players_as_the_bank_moves_and_people_come_and_go(phone, session):
    assert phone.post(phone.get(session).form("[data-action=pass-bank]")).status == 303
    assert offered(phone, session) == {2: 3, 0: 3}
    phone.record(session, "round", {"stakes-0": 6, "results-0": "won", "results-2": "won"})
    phone.record(session, "join", {"name": "Dora"})
    phone.record(session, "leave", {"seat": 2})
    phone.record(session, "dealer", {"seat": 0})
    assert offered(phone, session) == {1: 4, 3: 3}


def test_a_watcher_cannot_pass_the_bank(phone, new_phone, session):
    page = new_phone().opening(phone.link(session, "watch")).get(session)
    assert "Ana holds the bank." in page.text
    assert not page.html.select("[data-action=pass-bank]")


@pytest.mark.parametrize(
    ("typed", "hand"), [(21, 21), (22, "bust"), (31, "bust"), ("Bust ", "bust")]
)
def test_22_to_31_is_bust(phone, session, typed, hand):
    phone.record(session, "round", per_seat("hands", [18, typed, 17]))
    assert last(phone, session)["hands"] == [18, hand, 17]


def test_going_by_the_hands_drops_the_results_but_not_who_sat_out(phone, session):
    taps = {"results-1": "won", "results-2": "out", "ignore_taps": "y"}
    phone.record(session, "round", per_seat("hands", [18, 17, None]) | taps)
    saved = {"kind": "round", "bank": 10, "stakes": [None, 4, None], "hands": [18, 17, None]}
    assert last(phone, session) == saved


@pytest.mark.parametrize(
    ("typed", "alert"),
    [
        ({"results-1": "won"}, "Did Cy win, lose or sit out?"),
        ({"stakes-2": "", **TAPS}, "Enter Cy’s stake."),
        (per_seat("hands", [18, 32, 17]), "A hand is worth 4 to 21, or 22 to 31 if it is bust."),
        ({}, "Tap who won and who lost, or enter the hands."),
        (
            per_seat("hands", [18, 19, 17]) | TAPS,
            "Results are tapped too. Empty the hands, or choose “Go by the hands alone”.",
        ),
    ],
)
def test_an_oversight_is_named(phone, session, typed, alert):
    answer = phone.post(phone.get(session).entry_form("round"), typed)
    assert (answer.status, answer.alerts) == (422, [alert])


def test_calling_bank_fills_in_an_empty_stake(phone, session):
    phone.record(session, "round", {"bank": 12, "bank_call": 1, "stakes-1": "", **TAPS})
    assert last(phone, session)["stakes"] == [None, 12, 3]


@pytest.mark.parametrize("stake", [7, 4], ids=["typed", "offered"])
def test_calling_bank_does_not_overrule_the_stake_in_the_box(phone, session, stake):
    typed = {"stakes-1": stake, "bank_call": 1, **TAPS}
    answer = phone.post(phone.get(session).entry_form("round"), typed)
    assert (answer.status, answer.alerts) == (422, ["Ben called bank, and must stake all 10."])
