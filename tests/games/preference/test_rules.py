import pytest

from scorekeeper.engine.common import Finish
from scorekeeper.engine.text import ENGLISH
from scorekeeper.games.preference.entries import Hand, Passed
from tests.support.tables import table


def preference(*more, **options):
    return table("preference", "Ana", "Ben", "Cy", *more, **options)


def test_going_along_for_no_trick_is_not_staying_home():
    went = preference().play(Hand(soloist=1, trump="clubs", tricks=[3, 7, 0]))
    stayed = preference().play(Hand(soloist=1, trump="clubs", tricks=[3, 7, None]))
    assert (went.totals, went.pot) == ([-7, 7, -10], 10)
    assert (stayed.totals, stayed.pot) == ([-7, 7, 0], 0)


def test_when_both_stay_home_the_soloist_takes_the_whole_pot():
    game = preference().play(Passed(), Hand(soloist=2, trump="clubs", tricks=[None] * 3))
    assert (game.totals, game.pot) == ([-10, -10, 20], 0)


def test_a_lost_game_in_hearts_pays_even_the_opponent_at_home():
    game = preference().play(Hand(soloist=1, trump="hearts", tricks=[5, 5, None]))
    assert (game.totals, game.pot) == ([0, -25, 5], 20)


def test_the_dealer_of_four_takes_no_tricks():
    refusal = preference("Dora").refusal(Hand(soloist=1, trump="clubs", tricks=[0, 6, 2, 2]))
    assert (str(refusal), refusal.seat) == ("Ana takes no part in this round.", 0)


def test_the_odd_token_of_the_last_pot_goes_to_the_lowest():
    game = preference().play(Passed(), Finish())
    assert (game.totals, game.pot) == ([-6, 3, 3], 0)


def test_a_row_left_alone_is_not_taken_for_staying_home(phone):
    session = phone.start("preference", "Ana", "Ben", "Cy")
    typed = {"soloist": 1, "trump": "clubs", "tricks-0": 3, "tricks-1": 7}
    answer = phone.post(phone.get(session).entry_form("hand"), typed)
    assert (answer.status, answer.alerts) == (422, ["Tap Cy’s tricks, or “Home”."])


def test_the_statistics_count_a_soloists_six_tricks_as_won_and_five_as_lost():
    game = preference().play(
        Hand(soloist=1, trump="clubs", tricks=[2, 6, 2]),
        Hand(soloist=2, trump="hearts", tricks=[2, 3, 5]),
    )
    feats = [feat for line in game.sheet.lines for feat in line.feats]
    assert feats == [(1, "clubs", True), (2, "hearts", False)]


@pytest.mark.parametrize(
    ("bid", "trump", "field", "cause"),
    [
        (3, "spades", "trump", "After a bid of 3, trumps can’t be lower than Diamonds."),
        (0, "hearts", "bid", "A bid is 1, 2, 3 or 4."),
        (5, "hearts", "bid", "A bid is 1, 2, 3 or 4."),
    ],
)
def test_a_bid_is_judged_before_the_tricks_are_asked_for(phone, bid, trump, field, cause):
    session = phone.start("preference", "Ana", "Ben", "Cy")
    typed = {"soloist": 1, "bid": bid, "trump": trump}
    answer = phone.post(phone.get(session).entry_form("hand"), typed)
    assert (answer.status, answer.html.select_one(f"#hand-{field}-error").text) == (422, cause)


@pytest.mark.parametrize("trump", ["diamonds", "hearts"])
def test_trumps_may_be_the_suit_bid_or_a_higher_one(trump):
    game = preference().play(Hand(soloist=1, bid=3, trump=trump, tricks=[2, 6, 2]))
    assert ENGLISH.say(game.sheet.lines[0].title).endswith(", bid: 3")


def test_the_pot_is_shown_with_the_dealers_stake_in_it(phone):
    session = phone.start("preference", "Ana", "Ben", "Cy", stake=15)
    phone.record(session, "passed")
    prompt = phone.get(session).html.select_one(".prompt").text
    assert "Pot 30" in prompt
    assert "Ben has put in 15 and deals. Cy bids first." in prompt
