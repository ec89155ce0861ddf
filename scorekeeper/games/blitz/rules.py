"""Blitz, or Thirty-One: don't hold the lowest hand."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Feat, Line
from scorekeeper.engine.names import Names
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import Text, Value, _, ngettext
from scorekeeper.games.blitz import hands
from scorekeeper.games.blitz.entries import Showdown, Steal, ThirtyOne
from scorekeeper.games.blitz.house import SCHWIMMEN, House

MOST_LIVES = 99


@dataclass(frozen=True, kw_only=True)
class State(Table[House]):
    exits: tuple[frozenset[int], ...] = ()
    """Those who are out, in the order they went; seats that went together share an item."""

    @property
    def ghosts(self) -> list[int]:
        return [seat for seat in self.playing if self.totals[seat] == 0]

    def without(self, seats: Collection[int]) -> "State":
        if not seats:
            return self
        left = super().without(seats)
        return left.but(exits=(*self.exits, frozenset(seats)), finished=len(left.playing) == 1)


class Blitz(Game[State]):
    key = "blitz"
    name = _("Blitz")
    blurb = _("Thirty-One: the lowest hand loses a life.")
    players = range(2, 11)
    house = House
    state = State
    entries = (Showdown, ThirtyOne, Steal)
    presets = {"schwimmen": SCHWIMMEN}
    feats = {"knock": _("Knocks that held")}
    fewest_after_leaving = 1
    has_points = False

    def start(self, names: Names, house: House, dealer: int) -> State:
        return super().start(names, house, dealer).but(totals=(house.lives,) * len(names))

    def expects(self, table: State) -> Sequence[type[Entry]]:
        haunted = table.house.ghosts and table.ghosts and table.ghosts != table.playing
        return self.entries if haunted else [Showdown, ThirtyOne]

    def why_not(self, table: State, kind: type[Entry]) -> Refusal:
        if table.house.ghosts and table.house.last_chance:
            reason = _("That takes a ghost, and a player with a life to give.")
            return Refusal(reason, rule="ghosts")
        return Refusal(_("This table plays without ghosts."), rule="ghosts")

    def apply(self, table: State, entry: Entry) -> Step[State]:
        if isinstance(entry, Showdown):
            return _showdown(table, entry)
        if isinstance(entry, ThirtyOne):
            lost = hands.after_thirty_one(table, entry)
            table, line = _round(table, entry.describe(table.names), lost)
            return table, [line]
        assert isinstance(entry, Steal)
        return _steal(table, entry)

    def strength(self, table: State, seat: int) -> tuple[Score, ...]:
        went = (order for order, seats in enumerate(table.exits) if seat in seats)
        return next(went, len(table.exits)), table.totals[seat]

    def check_adjustment(self, table: State, amounts: Mapping[int, int]) -> None:
        for seat, amount in amounts.items():
            name, fewest = table.names[seat], table.house.fewest_lives
            if seat in table.out:
                if amount:
                    raise Refusal(_("%(name)s is no longer playing.", name=name), "amounts", seat)
            elif not fewest <= table.totals[seat] + amount <= MOST_LIVES:
                reason = _(
                    "%(name)s must be left with %(fewest)s to %(most)s lives.",
                    name=name,
                    fewest=fewest,
                    most=MOST_LIVES,
                )
                raise Refusal(reason, "amounts", seat)

    def send_home(self, table: State, seat: int) -> State:
        totals = tuple(0 if other == seat else lives for other, lives in enumerate(table.totals))
        return table.but(totals=totals).without([seat])


def _showdown(table: State, entry: Showdown) -> Step[State]:
    lost = hands.after_showdown(table, entry)
    after, line = _round(table, entry.opening(table.names), lost, entry.knocker)
    if entry.knocker is not None:
        line = replace(line, feats=(Feat(entry.knocker, "knock", not lost.get(entry.knocker)),))
    if entry.values:
        shown = _("Hands: %(values)s", values=entry.hands(table.names))
        undeclared = [_("A 31 that was not declared counts 30.")] if 31 in entry.values else []
        line = replace(line, working=(shown, *undeclared, *line.working))
    return after, [line]


def _round(
    table: State, title: Value, lost: Mapping[int, int], knocker: int | None = None
) -> tuple[State, Line]:
    left = {seat: table.totals[seat] - lost.get(seat, 0) for seat in table.playing}
    going = [seat for seat in left if left[seat] < table.house.fewest_lives]
    if going == table.playing:
        reprieve = _("That would put everyone out, so nobody loses a life.")
        line = Line(title, table.per_seat(dict.fromkeys(left, 0)), (reprieve,))
        return table.scored(line).dealt_on(), line
    working = [
        _loss(table.names[seat], lives, knocked=seat == knocker, alone=len(lost) == 1)
        for seat, lives in lost.items()
    ]
    working += [_("%(name)s is out.", name=table.names[seat]) for seat in going]
    changes = {seat: max(left[seat], 0) - table.totals[seat] for seat in left}
    marks = table.per_seat(dict.fromkeys(going, _("out")))
    line = Line(title, table.per_seat(changes), tuple(working), marks)
    return table.scored(line).without(going).dealt_on(), line


def _loss(name: str, lives: int, *, knocked: bool, alone: bool) -> Text:
    if not lives:
        return _("%(name)s knocked, and is safe in a tie.", name=name)
    if knocked and alone:
        return ngettext(
            "%(name)s knocked and was lowest alone: loses %(num)s life.",
            "%(name)s knocked and was lowest alone: loses %(num)s lives.",
            lives,
            name=name,
        )
    return _("%(name)s loses a life.", name=name)


def _steal(table: State, entry: Steal) -> Step[State]:
    table.check_playing(entry.ghost, "ghost")
    table.check_playing(entry.victim, "victim")
    if entry.ghost not in table.ghosts:
        reason = _("%(name)s is not a ghost.", name=table.names[entry.ghost])
        raise Refusal(reason, "ghost", rule="ghosts")
    if entry.victim in table.ghosts:
        reason = _("%(name)s has no life to give.", name=table.names[entry.victim])
        raise Refusal(reason, "victim", rule="ghosts")
    changes = table.per_seat({entry.ghost: 1, entry.victim: -1})
    line = Line(entry.describe(table.names), changes, is_round=False)
    return table.scored(line), [line]
