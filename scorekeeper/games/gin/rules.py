"""Gin Rummy: meld your hand, and knock before the other player does."""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Feat, Line
from scorekeeper.engine.names import Names
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.text import Text, _
from scorekeeper.games.gin import hollywood
from scorekeeper.games.gin.closing import close
from scorekeeper.games.gin.entries import Dead, Knock
from scorekeeper.games.gin.house import MODERN, SIMPLE, House
from scorekeeper.games.gin.showdown import Showing, shown
from scorekeeper.games.gin.state import State, Tally


class Gin(Game[State]):
    key = "gin"
    name = _("Gin Rummy")
    blurb = _("Make sets and runs, and knock with little left over.")
    players = range(2, 3)
    house = House
    state = State
    entries = (Knock, Dead)
    presets = {"modern": MODERN, "simple": SIMPLE}
    feats = {"knock": _("Knocks that held")}

    def start(self, names: Names, house: House, dealer: int) -> State:
        games = hollywood.NEW_GAMES if house.hollywood else ()
        return super().start(names, house, dealer).but(games=games)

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
    winner, points, title, working = outcome(table, entry.knocker, showing)
    deadwood = {entry.knocker: showing.knocker, table.after(entry.knocker): showing.opponent}
    counted = _("Deadwood: %(values)s", values=table.names.paired(table.per_seat(deadwood)))
    steps = (*showing.working, counted, working)
    if entry.spade:
        steps += (_("The upcard was a spade: 2 × %(points)s", points=points),)
        points *= 2
    line = Line(
        title,
        tuple(points if seat == winner else 0 for seat in table.seats),
        steps,
        feats=(Feat(entry.knocker, "knock", winner == entry.knocker),),
    )
    dealers = {
        "winner": winner,
        "loser": table.after(winner),
        "alternate": table.after(table.dealer),
    }
    dealer = dealers[table.house.next_dealer]
    if table.house.hollywood:
        return hollywood.score_hand(table.but(dealer=dealer), line, winner, points)
    table = table.scored(line).but(
        dealer=dealer,
        hands_won=tuple(won + (seat == winner) for seat, won in enumerate(table.hands_won)),
    )
    if winner not in table.at_or_past(table.house.target):
        return table, [line]
    won_by, bonuses = close(table, Tally(table.totals, table.hands_won), winner)
    if won_by != winner:
        ahead = _("%(name)s has the higher total, and wins the game.", name=table.names[won_by])
        line = replace(line, working=(*line.working, ahead))
    for bonus in bonuses:
        table = table.scored(bonus)
    return table.but(finished=True, winner=won_by), [line, *bonuses]


def outcome(table: State, knocker: int, showing: Showing) -> Outcome:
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
