"""A form comes back as it was entered, to be edited or after an undo."""

import pytest

from scorekeeper.sessions import load
from tests.support.phones import per_seat

COUNTED = {"soloist": 1, "contract": "cego", "tricks": 5} | {
    f"high_cards-{value}": count for value, count in ((5, 4), (4, 2), (3, 2), (2, 1))
}
CARDS = {
    "cards-0": ["AS", "2S", "3S", "4H", "5H", "6H", "7D", "8D", "9D", "2C"],
    "cards-1": ["KS", "KH", "KD", "QS", "QH", "QD", "JS", "JH", "JD", "9C"],
}


@pytest.fixture
def cego(phone):
    session = phone.start("cego", "Ana", "Ben", "Cy", "Dora")
    phone.record(session, "game", COUNTED)
    load.clear_cache()  # so that the stored form is read back
    return session


@pytest.mark.both_databases
def test_a_counter_reopens_with_its_taps_and_counts_again(phone, cego):
    assert "37 points" in phone.get(cego).text
    form = phone.get(f"{cego}/entries/0").form()
    assert (form.fields["high_cards-5"], form.fields["card_sum"]) == ("4", "")
    phone.confirm(form, {"tricks": 6})
    assert "38 points" in phone.get(cego).text
    phone.confirm(phone.get(f"{cego}/entries/0").form(), {"tricks": 5, "high_cards-2": 2})
    assert phone.stored(cego)["entries"][0]["card_sum"] == 58


def test_a_number_entered_with_the_minus_key_reopens_negative(phone):
    session = phone.start("plain", "Ana", "Ben")
    phone.record(session, "round", {"scores-0": 5, "scores-0-minus": "y", "scores-1": 1})
    assert phone.get(f"{session}/entries/0").form().fields["scores-0"] == "-5"


def test_undo_brings_back_the_figures_on_the_phone_that_asked_for_it(phone, cego):
    answer = phone.post(phone.get(cego).form("[data-action=undo]"), HX_Request="true")
    assert answer.entry_form("game").fields["high_cards-5"] == "4"
    page = phone.get(cego)
    assert "soloist" not in page.entry_form("game").fields
    without_javascript = phone.get(page.html.select_one("#forms noscript .row-link")["href"])
    assert phone.post(without_javascript.entry_form("game"), {"tricks": 6}).status == 303
    assert "38 points" in phone.get(cego).text


def test_a_hand_entered_by_cards_goes_back_to_numbers_with_one_switch(phone):
    session = phone.start("gin", "Ana", "Ben")
    phone.record(session, "knock", {"knocker": 0, **CARDS})
    form = phone.get(f"{session}/entries/0").form().filled(per_seat("deadwood", [2, 20]))
    assert "Ignore the cards" in phone.post(form).alerts[0]
    phone.confirm(form, {"ignore_cards": "y"})
    assert phone.get(session).totals == ["18", "0"]
