"""Doppelkopf: Re against Kontra, with new partners in every game."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.engine.bock import BockTable, check_bock
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Feat, Line
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.round_limit import LAST_ROUND_PLAYED, is_last_round
from scorekeeper.engine.text import Signed, Text, _
from scorekeeper.games.doppelkopf.cards import ALL_POINTS
from scorekeeper.games.doppelkopf.entries import WHO_WAS_RE, PlayedGame
from scorekeeper.games.doppelkopf.house import PRESETS, House
from scorekeeper.games.doppelkopf.sides import RE
from scorekeeper.games.doppelkopf.value import Outcome, outcome_of

MOST_EXTRAS = 9
SOLO_FACTOR = 3


@dataclass(frozen=True, kw_only=True)
class State(BockTable[House]):
    most_active = 4

    played_compulsory: frozenset[int] = frozenset()

    @property
    def zero_sum(self) -> bool:
        return self.house.counting == "zero_sum"


class Doppelkopf(Game[State]):
    key = "doppelkopf"
    name = _("Doppelkopf")
    blurb = _("Two against two, and nobody says who is with whom.")
    players = range(4, 7)
    house = House
    state = State
    presets = PRESETS
    entries = (PlayedGame,)
    feats = {"re": _("Won as Re"), "kontra": _("Won as Kontra"), "solo": _("Solos won")}
    takes_latecomers = True
    fewest_after_leaving = 4

    def apply(self, table: State, entry: Entry) -> Step[State]:
        assert isinstance(entry, PlayedGame)
        _check(table, entry)
        last = is_last_round(table.house, table.next_round)
        line = _line(table, entry, last=last)
        after = table.scored(line).with_bock_counted(set_off=entry.bock).but(finished=last)
        if entry.compulsory:
            return after.but(played_compulsory=table.played_compulsory | set(entry.re)), [line]
        return after.dealt_on(), [line]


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
    if game.compulsory and not game.is_solo:
        raise Refusal(_("A compulsory solo has only one Re player."), "compulsory", rule="solos")
    if game.compulsory and game.re[0] in table.played_compulsory:
        name = table.names[game.re[0]]
        reason = _("%(name)s has played their compulsory solo already.", name=name)
        raise Refusal(reason, "compulsory", rule="solos")
    check_bock(set_off=game.bock, played=table.house.bock, rule="bock-rounds")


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


def _line(table: State, game: PlayedGame, *, last: bool) -> Line:
    outcome = outcome_of(game, table.house, table.bock_factor)
    for_re = outcome.value * (SOLO_FACTOR if game.is_solo else 1)
    changes = {seat: for_re if seat in game.re else -outcome.value for seat in table.active}
    working = list(outcome.working)
    if game.is_solo:
        working.append(_("Three times for the soloist: %(value)s", value=Signed(for_re)))
    if not table.zero_sum:
        changes = {seat: max(0, change) for seat, change in changes.items()}
        working.append(_("Minus points are not written down."))
    working += [LAST_ROUND_PLAYED] if last else _what_follows(table, game)
    return Line(
        _title(table, game, outcome),
        table.per_seat(changes),
        tuple(working),
        marks=table.per_seat(dict.fromkeys(game.re, _("Solo") if game.is_solo else RE)),
        feats=tuple(_feat(seat, game, outcome) for seat in table.active),
    )


def _what_follows(table: State, game: PlayedGame) -> Iterator[Text]:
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
        name = table.names[game.re[0]]
        solo = _("a compulsory solo") if game.compulsory else _("a solo")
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


def _feat(seat: int, game: PlayedGame, outcome: Outcome) -> Feat:
    if seat in game.re:
        return Feat(seat, "solo" if game.is_solo else "re", outcome.re_won)
    return Feat(seat, "kontra", outcome.kontra_won)
