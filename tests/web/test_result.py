import pytest

from tests.support.phones import per_seat


@pytest.fixture
def session(phone):
    session = phone.start("plain", "Ana", "<b>Ben", "Cy", zero_sum="y", title="Friday")
    phone.record(session, "round", per_seat("scores", [-1, 30001, -30000]))
    return session


def set_value(phone, session, typed):
    return phone.post(phone.get(f"{session}/result").form(), {"unit_value": typed})


def result(phone, session, selector=".payments li"):
    return [found.get_text() for found in phone.get(f"{session}/result").html.select(selector)]


@pytest.mark.parametrize(
    ("typed", "small", "large"),
    [("0,05", "0.05", "1,500.00"), (" .5", "0.50", "15,000.00"), ("10", "10.00", "300,000.00")],
)
def test_a_value_shows_who_pays_whom(phone, session, typed, small, large):
    assert set_value(phone, session, typed).status == 303
    assert result(phone, session) == [f"Ana pays <b>Ben {small}", f"Cy pays <b>Ben {large}"]


def test_the_text_has_the_ranks_and_the_rounded_payments(phone, session):
    set_value(phone, session, "0.005")
    heading, *lines = result(phone, session, "#result-text")[0].splitlines()
    assert heading.startswith("Friday · ")
    assert lines == [
        "Under way, after 1 round",
        "",
        "1. <b>Ben: 30,001",
        "2. Ana: −1",
        "3. Cy: −30,000",
        "",
        "Cy pays <b>Ben 150.00",
    ]
    assert "rounded to whole cents" in result(phone, session, "#settling")[0]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[(junk, "not an amount") for junk in ("5 €", "NaN", "1e3", "1,2.3", "٣", "9" * 5000)],
        *[(amount, "more than 0 and at most 10,000") for amount in ("0", "−1", "10000.01")],
        ("0.00001", "4 decimal places"),
        ("1,000", "could mean thousands"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_value_is_refused_beside_its_field(phone, session, typed, cause):
    set_value(phone, session, "2")
    answer = set_value(phone, session, typed)
    assert (answer.status, cause in answer.alerts[0]) == (422, True)
    assert answer.html.select_one("[aria-invalid]")["value"] == typed
    assert phone.get(f"{session}/result").form().fields["unit_value"] == "2.00"


def test_an_empty_field_takes_the_value_away(phone, session):
    set_value(phone, session, "2")
    assert set_value(phone, session, "").status == 303
    assert result(phone, session) == []


def test_a_half_entered_round_survives_a_new_value(phone, session):
    form = phone.get(session).entry_form("round")
    assert set_value(phone, session, "1").status == 303
    assert phone.post(form, per_seat("scores", [1, -30001, 30000])).status == 303
    assert "Nobody owes anything." in result(phone, session, "#settling")[0]


def test_a_watcher_sees_the_payments_and_cannot_set_the_value(phone, new_phone, session):
    set_value(phone, session, "1")
    watcher = new_phone().opening(phone.link(session, "watch"))
    assert result(watcher, session) == result(phone, session) != []
    assert result(watcher, session, "main form") == []

    own = phone.start("plain", "Ana", "Ben", zero_sum="y")
    form = watcher.opening(phone.link(own, "score")).get(f"{own}/result").form()
    form.action = f"{session}/result"
    assert watcher.post(form, {"unit_value": "9"}).status == 403


def test_a_pot_in_the_middle_holds_up_the_payments(phone):
    session = phone.start("preference", "Ana", "Ben", "Cy")
    phone.record(session, "passed")
    set_value(phone, session, "1")
    assert "still in the middle" in result(phone, session, "#settling .notice:not(.flash)")[0]
    phone.record(session, "finish")
    assert result(phone, session, "#settling .notice") == []


@pytest.mark.parametrize(
    ("options", "paid", "method", "balances"),
    [
        ({}, ["Ben pays Ana 1.50", "Cy pays Ana 3.00"], "the lower pays", "+45, Ben −15, Cy −30"),
        (
            {"lowest_wins": "y"},
            ["Ana pays Ben 1.50", "Ana pays Cy 3.00"],
            "the higher pays",
            "−45, Ben +15, Cy +30",
        ),
    ],
)
def test_with_points_each_pair_settles_the_difference(phone, options, paid, method, balances):
    session = phone.start("plain", "Ana", "Ben", "Cy", **options)
    phone.record(session, "round", per_seat("scores", [30, 10, 5]))
    set_value(phone, session, "0.1")
    assert result(phone, session) == paid
    [said] = result(phone, session, "[data-method]")
    assert (method in said, balances in said) == (True, True)


def test_partners_settle_as_one_side(phone):
    session = phone.start("coech", "Ana", "Ben", "Cy", "Dora")
    phone.record(session, "round", {"team": 0, "points": 12})
    set_value(phone, session, "1")
    paid = [payment.split() for payment in result(phone, session)]
    assert [(words[0], words[-1]) for words in paid] == [("Ben", "2.50"), ("Dora", "2.50")]
    assert "Partners count as one side" in result(phone, session, "[data-method]")[0]


def test_lives_are_not_settled(phone, session):
    lives = phone.start("blitz", "Ana", "Ben")
    assert result(phone, lives, "#settling") == []
    form = phone.get(f"{session}/result").form()
    form.action = f"{lives}/result"
    assert phone.post(form, {"unit_value": "1"}).status == 404


@pytest.mark.parametrize(
    ("game", "label"), [("gin", "Chart and settling up"), ("blitz", "Chart and result")]
)
def test_the_end_screen_offers_settling_up_where_there_are_points(phone, game, label):
    session = phone.start(game, "Ana", "Ben")
    phone.record(session, "finish")
    assert label in phone.get(session).html.select_one("#forms").text


def test_teams_rank_as_one(phone):
    session = phone.start("coech", "Ana", "Ben", "Cy", "Dora")
    assert result(phone, session, ".chart") == []
    text = result(phone, session, "#result-text")[0]
    assert text.endswith("1. Ana and Cy: 0\n1. Ben and Dora: 0")


@pytest.mark.parametrize("page", ["result", "sheet"])
def test_the_result_and_the_whole_sheet_can_be_printed(phone, session, page):
    bar = phone.get(f"{session}/{page}").html.select_one(".bar")
    assert (bar.h1.text, bar.select_one("[data-print]").text) == ("Friday", "Print")


def test_a_rematch_is_played_for_the_same_money(phone, session):
    set_value(phone, session, "0,05")
    phone.record(session, "finish")
    rematch = phone.post(phone.get(session).form("[data-action=rematch]")).location
    assert phone.stored(rematch)["unit_value"] == "0.05"


def test_the_charts_labels_tell_similar_names_apart(phone):
    session = phone.start("plain", "Maximilian", "Maximiliane", "Alexandra")
    phone.record(session, "round", per_seat("scores", [1, 2, 3]))
    labels = phone.get(f"{session}/result").html.select(".labels text")
    assert [label.text for label in labels] == ["Maxim…an", "Maxim…ne", "Alexand…"]
