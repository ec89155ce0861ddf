"""Gin Rummy: meld your hand, and knock before the other player does."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Feat, Line
from scorekeeper.engine.names import Names
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import Text, _, ngettext
from scorekeeper.games.gin.entries import Dead, Knock
from scorekeeper.games.gin.house import MODERN, House
from scorekeeper.games.gin.showdown import Showing, shown


@dataclass(frozen=True, kw_only=True)
class State(Table[House]):
    hands_won: tuple[int, ...] = (0, 0)
    winner: int | None = None
    """Who led when the game ended, and so ranks first whatever the bonuses do to the totals."""


class Gin(Game[State]):
    key = "gin"
    name = _("Gin Rummy")
    blurb = _("Make sets and runs, and knock with little left over.")
    players = range(2, 3)
    house = House
    entries = (Knock, Dead)
    presets = {"modern": MODERN}
    feats = {"knock": _("Knocks that held")}

    def start(self, names: Names, house: House, dealer: int) -> State:
        return State(names=names, house=house, dealer=dealer, totals=(0, 0))

    def apply(self, table: State, entry: Entry) -> Step[State]:
        if isinstance(entry, Knock):
            return _knock(table, entry)
        again = _("No score, and %(name)s deals again.", name=table.names[table.dealer])
        line = Line(entry.label, (0, 0), (again,))
        return table.scored(line), [line]

    def strength(self, table: State, seat: int) -> tuple[Score, ...]:
        return int(seat == table.winner), table.totals[seat]


class Outcome(NamedTuple):
    winner: int
    points: int
    title: Text
    working: Text


def _knock(table: State, entry: Knock) -> Step[State]:
    showing = shown(table, entry)
    winner, points, title, working = _outcome(table, entry.knocker, showing)
    deadwood = {entry.knocker: showing.knocker, table.after(entry.knocker): showing.opponent}
    counted = _("Deadwood: %(values)s", values=table.names.paired(table.per_seat(deadwood)))
    line = Line(
        title,
        tuple(points if seat == winner else 0 for seat in table.seats),
        (*showing.working, counted, working),
        feats=(Feat(entry.knocker, "knock", winner == entry.knocker),),
    )
    dealers = {
        "winner": winner,
        "loser": table.after(winner),
        "alternate": table.after(table.dealer),
    }
    table = table.scored(line).but(
        dealer=dealers[table.house.next_dealer],
        hands_won=tuple(won + (seat == winner) for seat, won in enumerate(table.hands_won)),
    )
    if winner not in table.at_or_past(table.house.target):
        return table, [line]
    # An adjustment or a lowered target may have left the hand's loser further ahead.
    if table.totals[table.after(winner)] > table.totals[winner]:
        winner = table.after(winner)
        ahead = _("%(name)s has the higher total, and wins the game.", name=table.names[winner])
        line = replace(line, working=(*line.working, ahead))
    bonuses = [bonus for bonus in _closing_bonuses(table, winner) if any(bonus.changes)]
    for bonus in bonuses:
        table = table.scored(bonus)
    return table.but(finished=True, winner=winner), [line, *bonuses]


def _outcome(table: State, knocker: int, showing: Showing) -> Outcome:
    house, name, opponent = table.house, table.names[knocker], table.after(knocker)
    own, other = showing.knocker, showing.opponent
    if own == 0:
        if showing.big_gin:
            bonus, title = house.big_gin_bonus, _("Big gin for %(name)s", name=name)
        else:
            bonus, title = house.gin_bonus, _("Gin for %(name)s", name=name)
        points = other + bonus
        working = _(
            "%(deadwood)s + a bonus of %(bonus)s = %(points)s",
            deadwood=other,
            bonus=bonus,
            points=points,
        )
        return Outcome(knocker, points, title, working)
    if own < other:
        working = _("%(more)s − %(less)s = %(points)s", more=other, less=own, points=other - own)
        return Outcome(knocker, other - own, _("%(name)s knocked", name=name), working)
    points = own - other + house.undercut_bonus
    title = _("%(name)s undercut %(knocker)s", name=table.names[opponent], knocker=name)
    working = _(
        "%(more)s − %(less)s + a bonus of %(bonus)s = %(points)s",
        more=own,
        less=other,
        bonus=house.undercut_bonus,
        points=points,
    )
    return Outcome(opponent, points, title, working)


def _closing_bonuses(table: State, winner: int) -> Iterator[Line]:
    house, loser = table.house, table.after(winner)

    def bonus(title: Text, points: Mapping[int, Score], *working: Text) -> Line:
        return Line(title, table.per_seat(points), working, is_round=False)

    reached = _("%(name)s reached %(target)s.", name=table.names[winner], target=house.target)
    yield bonus(_("Game bonus"), {winner: house.game_bonus}, reached)

    boxes = {seat: won * house.box_bonus for seat, won in enumerate(table.hands_won) if won}
    yield bonus(_("Box bonus"), boxes, *(_boxes(table, seat) for seat in boxes))

    if table.hands_won[loser] or house.shutout == "none":
        return
    no_hand = _("%(name)s won no hand.", name=table.names[loser])
    if house.shutout == "game_bonus":
        yield bonus(_("Shutout: the game bonus doubles"), {winner: house.game_bonus}, no_hand)
    else:
        total = table.totals[winner] + house.game_bonus + boxes[winner]
        yield bonus(_("Shutout: the total doubles"), {winner: total}, no_hand)


def _boxes(table: State, seat: int) -> Text:
    return ngettext(
        "%(name)s won %(num)s hand: %(num)s × %(bonus)s",
        "%(name)s won %(num)s hands: %(num)s × %(bonus)s",
        table.hands_won[seat],
        name=table.names[seat],
        bonus=table.house.box_bonus,
    )
