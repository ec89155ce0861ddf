"""The end of a game: who has won it, and its bonuses line by line."""

from collections.abc import Iterator, Mapping

from scorekeeper.engine.line import Line
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.text import Text, _, ngettext
from scorekeeper.games.gin.state import State, Tally


def close(table: State, game: Tally, hand_winner: int) -> tuple[int, list[Line]]:
    """The winner and the bonuses of a game in which the hand's winner has reached the target."""
    other = table.after(hand_winner)
    # An adjustment or a lowered target may have left the hand's loser further ahead.
    winner = other if game.totals[other] > game.totals[hand_winner] else hand_winner
    return winner, [bonus for bonus in _bonuses(table, game, winner) if any(bonus.changes)]


def _bonuses(table: State, game: Tally, winner: int) -> Iterator[Line]:
    house, loser = table.house, table.after(winner)

    def bonus(title: Text, points: Mapping[int, Score], *working: Text) -> Line:
        return Line(title, table.per_seat(points), working, is_round=False)

    reached = _("%(name)s reached %(target)s.", name=table.names[winner], target=house.target)
    yield bonus(_("Game bonus"), {winner: house.game_bonus}, reached)

    boxes = {seat: won * house.box_bonus for seat, won in enumerate(game.hands_won) if won}
    yield bonus(
        _("Box bonus"), boxes, *(_boxes(table, seat, game.hands_won[seat]) for seat in boxes)
    )

    if game.hands_won[loser] or house.shutout == "none":
        return
    no_hand = _("%(name)s won no hand.", name=table.names[loser])
    if house.shutout == "game_bonus":
        yield bonus(_("Shutout: the game bonus doubles"), {winner: house.game_bonus}, no_hand)
    else:
        total = game.totals[winner] + house.game_bonus + boxes[winner]
        yield bonus(_("Shutout: the total doubles"), {winner: total}, no_hand)


def _boxes(table: State, seat: int, hands: int) -> Text:
    return ngettext(
        "%(name)s won %(num)s hand: %(num)s × %(bonus)s",
        "%(name)s won %(num)s hands: %(num)s × %(bonus)s",
        hands,
        name=table.names[seat],
        bonus=table.house.box_bonus,
    )
