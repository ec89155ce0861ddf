"""The entries that every game has, and their rules."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import StrictBool, StrictStr

from scorekeeper.engine.dealer_words import DEALER, DealerWords
from scorekeeper.engine.entry import Asks, Entry, Halves, Seat, Whole
from scorekeeper.engine.game import AnyGame, AnyTable, Step
from scorekeeper.engine.line import Line
from scorekeeper.engine.names import Names, check_note, clean_name, folded
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Signed, Text, Value, _

_TEAMS_STAY = _("In teams, nobody can come or go before the end.")


class CommonEntry(Entry):
    is_round = False

    @classmethod
    def offered(cls, game: AnyGame, table: AnyTable) -> bool:
        return True

    @classmethod
    def why_not(cls, game: AnyGame, table: AnyTable) -> Text:
        return _("“%(entry)s” can’t come in the middle of a round.", entry=cls.label)

    @abstractmethod
    def apply(self, game: AnyGame, table: AnyTable) -> Step[Any]: ...


class Finish(CommonEntry):
    kind = "finish"
    label = _("End of the session")

    def describe(self, names: Names) -> Value:
        return self.label

    def apply(self, game: AnyGame, table: AnyTable) -> Step[Any]:
        table, lines = game.closing_lines(table)
        return table.but(finished=True), lines


class Dealer(CommonEntry):
    kind = "dealer"
    label = DEALER.change

    seat: Annotated[Seat, Asks(_("Choose a player."))]

    @classmethod
    def offered(cls, game: AnyGame, table: AnyTable) -> bool:
        return not table.mid_round

    def describe(self, names: Names) -> Value:
        return self.describe_with(DEALER, names)

    def describe_with(self, words: DealerWords, names: Names) -> Value:
        return words.is_next(names.of(self.seat))

    @classmethod
    def label_with(cls, words: DealerWords) -> Text:
        return words.change

    def apply(self, game: AnyGame, table: AnyTable) -> Step[Any]:
        table.check_playing(self.seat, "seat")
        return game.give_deal(table, self.seat), []


class Options(CommonEntry):
    kind = "options"
    label = _("New house rules")

    changes: dict[StrictStr, StrictBool | Whole | StrictStr]

    @classmethod
    def offered(cls, game: AnyGame, table: AnyTable) -> bool:
        return not table.mid_round

    def describe(self, names: Names) -> Value:
        return self.label

    def apply(self, game: AnyGame, table: AnyTable) -> Step[Any]:
        if not self.changes:
            raise Refusal(_("Change at least one house rule."), "changes")
        for name, option in table.house.options().items():
            if option.fixed and name in self.changes:
                reason = _(
                    "“%(option)s” shapes the whole session, and can only change from the start.",
                    option=option.label,
                )
                raise Refusal(reason, name)
        return table.but(house=table.house.changed(self.changes, len(table.names))), []


class Adjust(CommonEntry):
    kind = "adjust"
    label = _("Adjustment")

    amounts: tuple[Whole | None, ...]
    note: StrictStr | None = None

    def describe(self, names: Names) -> Value:
        amounts = names.paired([Signed(amount) if amount else None for amount in self.amounts])
        return _("Adjustment: %(amounts)s", amounts=amounts)

    def apply(self, game: AnyGame, table: AnyTable) -> Step[Any]:
        amounts = table.given(
            self.amounts,
            "amounts",
            table.seats,
            missing=lambda name: _("Enter an amount for %(name)s, even if it is 0.", name=name),
        )
        if not any(amounts.values()):
            raise Refusal(_("Enter an amount other than 0 for someone."), "amounts")
        _check_balance(table, amounts, "amounts")
        note = check_note(self.note or "")
        game.check_adjustment(table, amounts)
        line = Line(self.label, self.amounts, (note,) if note else (), is_round=False)
        return table.scored(line), [line]


class Join(CommonEntry):
    kind = "join"
    label = _("Latecomer")

    name: Annotated[StrictStr, Asks(_("Enter a name."))]
    start: Whole | None = None
    after: Seat | None = None

    @classmethod
    def offered(cls, game: AnyGame, table: AnyTable) -> bool:
        return game.takes_latecomers and not table.teams

    @classmethod
    def why_not(cls, game: AnyGame, table: AnyTable) -> Text:
        if game.takes_latecomers:
            return _TEAMS_STAY
        return _("In %(game)s, nobody can join once it has begun.", game=game.name)

    def describe(self, names: Names) -> Value:
        if self.after is None:
            return _("%(name)s joins", name=self.name)
        return _(
            "%(name)s joins, and plays after %(other)s", name=self.name, other=names.of(self.after)
        )

    def apply(self, game: AnyGame, table: AnyTable) -> Step[Any]:
        check_room(game, table, "name")
        table = table.but(
            names=self._names_with_mine(table),
            totals=(*table.totals, 0),
            seating=self._order_with_mine(table),
            latecomers=table.latecomers + 1,
            bystanders=table.bystanders | {len(table.names)},
        )
        if not self.start:
            return table, []
        if table.zero_sum:
            raise Refusal(_("The totals add up to 0 here, so a latecomer starts on 0."), "start")
        changes = table.per_seat({table.seats[-1]: self.start})
        line = Line(_("%(name)s joins", name=table.names[-1]), changes, is_round=False)
        return table.scored(line), [line]

    def _order_with_mine(self, table: AnyTable) -> tuple[int, ...]:
        order, place = table.order, len(table.names)
        if self.after is not None:
            table.check_playing(self.after, "after")
            place = order.index(self.after) + 1
        return (*order[:place], len(table.names), *order[place:])

    def _names_with_mine(self, table: AnyTable) -> Names:
        name = clean_name(self.name, "name")
        try:
            return table.names.joined_by(name, "name")
        except Refusal:
            if folded(name) not in (folded(table.names[seat]) for seat in table.gone_home):
                raise
        reason = _(
            "%(name)s went home. Choose “Someone comes back” in the menu, or use another name.",
            name=name,
        )
        raise Refusal(reason, "name")


class Leave(CommonEntry):
    kind = "leave"
    label = _("Going home")

    seat: Annotated[Seat, Asks(_("Who goes home?"))]

    @classmethod
    def offered(cls, game: AnyGame, table: AnyTable) -> bool:
        return game.fewest_left(table) is not None and not table.teams

    @classmethod
    def why_not(cls, game: AnyGame, table: AnyTable) -> Text:
        if game.fewest_left(table) is not None:
            return _TEAMS_STAY
        return _("In %(game)s, nobody can go home before the end.", game=game.name)

    def describe(self, names: Names) -> Value:
        return _("%(name)s goes home", name=names.of(self.seat))

    def apply(self, game: AnyGame, table: AnyTable) -> Step[Any]:
        table.check_playing(self.seat, "seat")
        if len(table.playing) - 1 < (game.fewest_left(table) or 0):
            raise Refusal(_("Too few would be left to play. Finish the session instead."), "seat")
        after = game.send_home(table, self.seat).but(gone_home=table.gone_home | {self.seat})
        if not table.rounds:
            after = after.but(bystanders=table.bystanders | {self.seat})
        if after.dealer == self.seat:
            after = after.dealt_on()
        change = after.totals[self.seat] - table.totals[self.seat]
        changes = table.per_seat({self.seat: change})
        return after, [Line(self.describe(table.names), changes, is_round=False)] if change else []


class Back(CommonEntry):
    kind = "back"
    label = _("Coming back")

    seat: Annotated[Seat, Asks(_("Who comes back?"))]

    @classmethod
    def offered(cls, game: AnyGame, table: AnyTable) -> bool:
        return game.takes_latecomers and bool(table.gone_home)

    @classmethod
    def why_not(cls, game: AnyGame, table: AnyTable) -> Text:
        if not Join.offered(game, table):
            return Join.why_not(game, table)
        return _("Nobody has gone home, so nobody can come back.")

    def describe(self, names: Names) -> Value:
        return _("%(name)s comes back", name=names.of(self.seat))

    def apply(self, game: AnyGame, table: AnyTable) -> Step[Any]:
        table.check_seat(self.seat, "seat")
        name, total = table.names[self.seat], table.totals[self.seat]
        if self.seat not in table.gone_home:
            raise Refusal(_("%(name)s hasn’t gone home.", name=name), "seat")
        check_room(game, table, "seat")
        if table.lowest_wins and not table.zero_sum and self.missed_a_round(table):
            total = max(total, table.worst_total)
        title = _("%(name)s comes back, on the worst total", name=name)
        return table.playing_again(self.seat, total, title)

    def missed_a_round(self, table: AnyTable) -> bool:
        return table.out_since[self.seat] < table.rounds


class Result(CommonEntry):
    """A session of which only the final totals are known. It counts as one round."""

    kind = "result"
    label = _("Final totals")

    totals: tuple[Halves | None, ...]

    @classmethod
    def offered(cls, game: AnyGame, table: AnyTable) -> bool:
        begun = table.rounds or table.mid_round or table.out or any(table.totals)
        return game.has_points and not begun

    @classmethod
    def why_not(cls, game: AnyGame, table: AnyTable) -> Text:
        if not game.has_points:
            return _("%(game)s has no points, so totals can’t give its result.", game=game.name)
        return _("Final totals can only go on an empty sheet.")

    def describe(self, names: Names) -> Value:
        return _("Final totals: %(totals)s", totals=names.paired(self.totals))

    def apply(self, game: AnyGame, table: AnyTable) -> Step[Any]:
        totals = table.given(
            self.totals,
            "totals",
            table.seats,
            missing=lambda name: _("Enter a total for %(name)s, even if it is 0.", name=name),
        )
        for seat, total in totals.items():
            if total % 1 and not table.has_halves:
                raise Refusal(_("Enter a whole number, with no point or comma."), "totals", seat)
        _check_balance(table, totals, "totals")
        line = Line(self.label, self.totals)
        return table.scored(line).but(finished=True, totals_only=True), [line]


COMMON_ENTRIES: tuple[type[CommonEntry], ...] = (
    Finish,
    Dealer,
    Options,
    Adjust,
    Join,
    Leave,
    Back,
    Result,
)


def check_room(game: AnyGame, table: AnyTable, field: str) -> None:
    """For one player more."""
    if len(table.playing) >= (most := game.players[-1]):
        raise Refusal(_("The table is full: the limit is %(most)s players.", most=most), field)


def _check_balance(table: AnyTable, amounts: Mapping[int, Score], field: str) -> None:
    for first, *partners in table.sides:
        for seat in partners:
            if amounts[seat] != amounts[first]:
                reason = _("Partners share a total, so they need the same amount.")
                raise Refusal(reason, field, seat)
    if table.zero_sum:
        check_zero_sum(sum(amounts[side[0]] for side in table.sides), field)


def check_zero_sum(total: Score, field: str, rule: str | None = None) -> None:
    if total:
        reason = _("These must add up to 0, but make %(total)s.", total=Signed(total))
        raise Refusal(reason, field, rule=rule)
