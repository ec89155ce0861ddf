"""Long numbers on the smallest phone."""

from playwright.sync_api import expect

from tests.support.evenings import FINISH, one_round, store
from tests.support.players import SMALL_PHONE
from tests.support.tables import NAMES

# For each: the lines that its text takes, whether it fits its parent, and its size.
MEASURE = """(numbers) => numbers.map((number) => {
  const range = document.createRange();
  range.selectNodeContents(number);
  const fits = range.getBoundingClientRect().width <= number.parentElement.offsetWidth;
  return [range.getClientRects().length, fits, parseFloat(getComputedStyle(number).fontSize)];
})"""


def test_a_number_stays_whole_and_legible(new_player, database):
    player = new_player(viewport=SMALL_PHONE)
    for scores in ([1250, -1250, 3400, -2150, 9990], [1, -12500, 3, 4, 5], [-999999, 2, 3, 4, 5]):
        player.open(store(database, one_round(dict(zip(NAMES, scores, strict=False)))))
        for seat, score in enumerate(scores):
            player.control(f"scores-{seat}").fill(str(score))
        expect(player.form.locator(".gains:not(.outdated) b")).to_have_count(5)
        measured = player.page.locator("[data-total], .gains b").evaluate_all(MEASURE)
        assert [(lines, fits, size >= 14) for lines, fits, size in measured] == [
            (1, True, True)
        ] * 10
        assert player.sideways_overflow() == 0


def test_a_long_name_stays_clear_of_the_leagues_figures(new_player, database):
    scores = {"Maximiliane-Theodora von Hohenzollern": 123450, "Ben": 3}
    store(database, one_round(scores, FINISH))
    player = new_player(viewport=SMALL_PHONE)
    player.open("/stats?game=plain")
    row = player.page.locator("#league tbody tr").first
    name, played, points = (
        row.locator(part).first.bounding_box() for part in ("bdi", "td", ".decides")
    )
    assert name["y"] + name["height"] <= played["y"]
    assert name["x"] + name["width"] <= points["x"]
