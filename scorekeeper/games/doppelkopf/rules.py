"""Doppelkopf: Re against Kontra, with new partners in every game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.engine.bock import BockTable, check_bock
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Feat, Line
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.round_limit import why_it_ends
from scorekeeper.engine.text import Signed, Text, _
from scorekeeper.games.doppelkopf.cards import ALL_POINTS
from scorekeeper.games.doppelkopf.entries import WHO_WAS_RE, WHO_WON, PlayedGame, ValuedGame
from scorekeeper.games.doppelkopf.house import PRESETS, House
from scorekeeper.games.doppelkopf.sides import RE
from scorekeeper.games.doppelkopf.value import Outcome, outcome_of

MOST_EXTRAS = 9
HIGHEST_VALUE = 200
SOLO_FACTOR = 3


@dataclass(frozen=True, kw_only=True)
class State(BockTable[House]):
    most_active = 4

    played_compulsory: frozenset[int] = frozenset()
    by_value: bool = False
    """How the latest game was entered."""

    @property
    def zero_sum(self) -> bool:
        return self.house.counting == "zero_sum"

    @property
    def counts_penalties(self) -> bool:
        return self.house.counting == "losers"

    def soloist_by(self, winners: Sequence[int]) -> int | None:
        """One winner is a soloist, and three leave one."""
        losers = [seat for seat in self.active if seat not in winners]
        return next((side[0] for side in (winners, losers) if len(side) == 1), None)


class Counted(NamedTuple):
    """A game, however it was entered."""

    title: Text
    side: Sequence[int]
    """A pair, or a soloist."""
    value: int
    """For that side, before bock."""
    working: Sequence[Text]
    feats: tuple[Feat, ...]
    mark: Text | None


class Doppelkopf(Game[State]):
    key = "doppelkopf"
    name = _("Doppelkopf")
    blurb = _("Two against two, and nobody says who is with whom.")
    players = range(4, 7)
    house = House
    state = State
    presets = PRESETS
    entries = (PlayedGame, ValuedGame)
    feats = {"re": _("Won as Re"), "kontra": _("Won as Kontra"), "solo": _("Solos won")}
    takes_latecomers = True
    fewest_after_leaving = 4

    def expects(self, table: State) -> Sequence[type[Entry]]:
        return self.entries[::-1] if table.by_value else self.entries

    def strength(self, table: State, seat: int) -> tuple[Score, ...]:
        """By the total alone, also for someone who has left a table that writes only minus."""
        return (table.totals[seat],)

    def apply(self, table: State, entry: Entry) -> Step[State]:
        assert isinstance(entry, PlayedGame | ValuedGame)
        game = _valued(table, entry) if isinstance(entry, ValuedGame) else _played(table, entry)
        if entry.compulsory:
            _check_compulsory(table, game.side)
        check_bock(set_off=entry.bock, played=table.house.bock, rule="bock-rounds")
        line = _line(table, game)
        after = table.scored(line, by_value=isinstance(entry, ValuedGame))
        endings = why_it_ends(after)
        line = replace(line, working=(*line.working, *(endings or _what_follows(table, entry))))
        after = after.with_bock_counted(set_off=entry.bock, stacks=table.house.bock_stacks)
        after = after.but(finished=bool(endings))
        if entry.compulsory:
            return after.but(played_compulsory=table.played_compulsory | {*game.side}), [line]
        return after.dealt_on(), [line]


def _valued(table: State, game: ValuedGame) -> Counted:
    _check_winners(table, game.winners)
    if not 0 <= game.value <= HIGHEST_VALUE:
        raise Refusal(_("A game is worth 0 to %(most)s.", most=HIGHEST_VALUE), "value")
    working = [_("The game is worth %(value)s.", value=game.value)]
    if (soloist := table.soloist_by(game.winners)) is None:
        title = _("%(names)s win", names=table.names.listed(game.winners))
        return Counted(title, game.winners, game.value, working, feats=(), mark=None)
    name, solo, won = table.names[soloist], _solo(game), soloist in game.winners
    title = _("%(name)s wins %(solo)s", name=name, solo=solo)
    if not won:
        title = _("%(name)s loses %(solo)s", name=name, solo=solo)
    feats = _feats(table, [soloist], re_won=won, kontra_won=not won)
    return Counted(title, [soloist], game.value if won else -game.value, working, feats, _("Solo"))


def _check_winners(table: State, winners: tuple[int, ...]) -> None:
    if not winners:
        raise Refusal(WHO_WON, "winners")
    for seat in winners:
        table.check_active(seat, "winners")
    if len(winners) > 3 or len(set(winners)) < len(winners):
        raise Refusal(_("A game is won by one, two or three different players."), "winners")


def _played(table: State, game: PlayedGame) -> Counted:
    _check(table, game)
    outcome = outcome_of(game, table.house)
    feats = _feats(table, game.re, re_won=outcome.re_won, kontra_won=outcome.kontra_won)
    title, mark = _title(table, game, outcome), _("Solo") if game.is_solo else RE
    return Counted(title, game.re, outcome.value, outcome.working, feats, mark)


def check_card_points(points: int, field: str) -> None:
    if not 0 <= points <= ALL_POINTS:
        raise Refusal(
            _("A side has 0 to %(most)s card points.", most=ALL_POINTS), field, rule="deck"
        )


def _check(table: State, game: PlayedGame) -> None:
    _check_re(table, game.re)
    check_card_points(game.points, "points")
    if game.schwarz and game.points not in (0, ALL_POINTS):
        reason = _("Both sides have card points, so both took a trick and neither is schwarz.")
        raise Refusal(reason, "schwarz", rule="announcements")
    for field, side in zip(("re_extras", "kontra_extras"), game.sides(), strict=True):
        if not 0 <= side.extras <= MOST_EXTRAS:
            raise Refusal(_("A side has 0 to %(most)s extra points.", most=MOST_EXTRAS), field)
        if side.extras and game.is_solo and not table.house.solo_extras:
            reason = _("At this table, extra points don’t count in a solo.")
            raise Refusal(reason, field, rule="extra-points")


def _check_compulsory(table: State, side: Sequence[int]) -> None:
    if len(side) > 1:
        raise Refusal(
            _("Only a solo can be compulsory, and this game has two against two."),
            "compulsory",
            rule="solos",
        )
    if side[0] in table.played_compulsory:
        reason = _("%(name)s has played their compulsory solo already.", name=table.names[side[0]])
        raise Refusal(reason, "compulsory", rule="solos")


def _check_re(table: State, re: tuple[int, ...]) -> None:
    if not re:
        raise Refusal(WHO_WAS_RE, "re")
    if len(re) > 2:
        reason = _("Re is two players, or one in a solo, not %(count)s.", count=len(re))
        raise Refusal(reason, "re", rule="re-and-kontra")
    for seat in re:
        table.check_active(seat, "re")
    if len(set(re)) < len(re):
        reason = _("%(name)s can’t be both Re players.", name=table.names[re[0]])
        raise Refusal(reason, "re", rule="re-and-kontra")


def _line(table: State, game: Counted) -> Line:
    value, working = game.value * table.bock_factor, list(game.working)
    if table.bock_rounds:
        working.append(_("%(step)s: %(value)s", step=table.bock_step, value=abs(value)))
    own = value
    if len(game.side) == 1:
        own *= SOLO_FACTOR
        working.append(_("Three times for the soloist: %(value)s", value=Signed(own)))
    changes = {seat: own if seat in game.side else -value for seat in table.active}
    if table.house.counting == "winners":
        changes = {seat: max(0, change) for seat, change in changes.items()}
        working.append(_("Minus points are not written down."))
    elif table.house.counting == "losers":
        changes = {seat: min(0, change) for seat, change in changes.items()}
        working.append(_("Plus points are not written down."))
    marks = table.per_seat(dict.fromkeys(game.side, game.mark))
    return Line(game.title, table.per_seat(changes), tuple(working), marks, feats=game.feats)


def _what_follows(table: State, game: PlayedGame | ValuedGame) -> Iterator[Text]:
    if game.bock:
        yield table.bock_remark
    if game.compulsory:
        yield _("After a compulsory solo, %(name)s deals again.", name=table.names[table.dealer])


def _title(table: State, game: PlayedGame, outcome: Outcome) -> Text:
    """The card points of those who are named come first."""
    re, kontra = game.points, ALL_POINTS - game.points
    score = _("%(own)s to %(other)s", own=re, other=kontra)
    if not outcome.re_won and not outcome.kontra_won:
        return _("Nobody wins: Re has %(re)s, Kontra %(kontra)s", re=re, kontra=kontra)
    if game.is_solo:
        name, solo = table.names[game.re[0]], _solo(game)
        if outcome.re_won:
            return _("%(name)s wins %(solo)s, %(score)s", name=name, solo=solo, score=score)
        return _("%(name)s loses %(solo)s, %(score)s", name=name, solo=solo, score=score)
    if outcome.re_won:
        return _("%(names)s win as Re, %(score)s", names=table.names.listed(game.re), score=score)
    return _(
        "%(names)s win as Kontra, %(score)s",
        names=table.names.listed(seat for seat in table.active if seat not in game.re),
        score=_("%(own)s to %(other)s", own=kontra, other=re),
    )


def _solo(game: PlayedGame | ValuedGame) -> Text:
    return _("a compulsory solo") if game.compulsory else _("a solo")


def _feats(table: State, re: Sequence[int], *, re_won: bool, kontra_won: bool) -> tuple[Feat, ...]:
    as_re = "solo" if len(re) == 1 else "re"
    return tuple(
        Feat(seat, as_re, re_won) if seat in re else Feat(seat, "kontra", kontra_won)
        for seat in table.active
    )
