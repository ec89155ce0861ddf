"""Skat: a soloist against two, for a value that follows from the contract and the top trumps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.engine.bock import BockTable, check_bock
from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Feat, Line
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.round_limit import why_it_ends
from scorekeeper.engine.table import SoloGames
from scorekeeper.engine.text import Text, Value, _, ngettext, pgettext
from scorekeeper.games.skat.cards import ALL_POINTS
from scorekeeper.games.skat.contracts import CONTRACTS
from scorekeeper.games.skat.entries import (
    DOUBLES,
    WHO_LOST,
    March,
    PaperList,
    Passed,
    Ramsch,
    RamschRound,
    Round,
    SoloGame,
    with_games,
)
from scorekeeper.games.skat.house import KONTRA_AND_RE, PRESETS, RAMSCH, House
from scorekeeper.games.skat.paper_list import why_no_list, worked_out
from scorekeeper.games.skat.scoring import game_scores, one_against_the_rest, ramsch_scores
from scorekeeper.games.skat.value import Worth, worth

MOST_DOUBLINGS = 4


@dataclass(frozen=True, kw_only=True)
class State(BockTable[House]):
    most_active = 3

    games: Mapping[int, SoloGames] = field(default_factory=dict)

    def solo_games(self, seat: int) -> SoloGames:
        return self.games.get(seat) or SoloGames()

    @property
    def games_break_ties(self) -> bool:
        return self.house.scoring == "tournament"

    @property
    def zero_sum(self) -> bool:
        return self.house.scoring == "money"

    @property
    def counts_penalties(self) -> bool:
        return self.house.scoring == "beer"

    @property
    def at_the_limit(self) -> list[int]:
        return [seat for seat in self.playing if 0 < self.house.limit <= -self.totals[seat]]


class Skat(Game[State]):
    key = "skat"
    name = _("Skat")
    blurb = _("Germany’s national game: bid, then play alone against two.")
    players = range(3, 6)
    house = House
    state = State
    presets = PRESETS
    entries = (SoloGame, Passed, Ramsch, March, PaperList)
    counts_solo_games = True
    paper_list = PaperList
    target_option = "limit"
    takes_latecomers = True
    fewest_after_leaving = 3
    feats = {
        "soloist": pgettext("Skat", "Games won as soloist"),
        "opponent": pgettext("Skat", "Games won against the soloist"),
        **{
            key: _("Won as soloist: %(contract)s", contract=contract)
            for key, contract in CONTRACTS.items()
        },
        "hand": pgettext("Skat", "Hand games won"),
        "ramsch": _("Ramsch rounds not lost"),
    }

    def expects(self, table: State) -> Sequence[type[Entry]]:
        kinds = (SoloGame, Passed, Ramsch, March) if table.house.ramsch else (SoloGame, Passed)
        return kinds if why_no_list(table) else (*kinds, PaperList)

    def why_not(self, table: State, kind: type[Entry]) -> Refusal:
        if kind is PaperList and (reason := why_no_list(table)):
            return Refusal(reason)
        return Refusal(_not_played(RAMSCH), rule="ramsch")

    def written_total(self, table: State, seat: int) -> Value:
        if table.games_break_ties and table.has_solo_games:
            return with_games(table.totals[seat], *table.solo_games(seat))
        return table.totals[seat]

    def apply(self, table: State, entry: Entry) -> Step[State]:
        if isinstance(entry, PaperList):
            line, games = worked_out(table, entry)
            return table.scored(line, games=games, finished=True, totals_only=True), [line]
        assert isinstance(entry, Round)
        line = _line(table, entry)
        check_bock(set_off=entry.bock, played=table.house.bock, rule="pub-rules")
        after = table.scored(line, games=_games_after(table, line)).with_bock_counted(
            set_off=entry.bock, stacks=table.house.bock_stacks
        )
        endings = why_it_ends(after, -after.house.limit, after.at_the_limit)
        remarks = endings or ([table.bock_remark] if entry.bock else [])
        line = replace(line, working=(*line.working, *remarks))
        return after.but(finished=bool(endings)).dealt_on(), [line]


def _games_after(table: State, line: Line) -> Mapping[int, SoloGames]:
    for seat, key, won in line.feats:
        if key == "soloist":
            game = SoloGames(won=1) if won else SoloGames(lost=1)
            return {**table.games, seat: table.solo_games(seat).plus(game)}
    return table.games


def _line(table: State, entry: Round) -> Line:
    if isinstance(entry, SoloGame):
        return _game(table, entry)
    if isinstance(entry, Ramsch):
        return _ramsch(table, entry)
    if isinstance(entry, March):
        return _march(table, entry)
    return Line(entry.label, table.per_seat(dict.fromkeys(table.active, 0)))


def _game(table: State, game: SoloGame) -> Line:
    table.check_active(game.soloist, "soloist")
    value = worth(game)
    if game.doubled and not table.house.kontra:
        raise Refusal(_not_played(KONTRA_AND_RE), "doubled", rule="pub-rules")
    if game.doubled:
        value = value.times(2, DOUBLES["kontra"])
    if game.doubled == "re":
        value = value.times(2, DOUBLES["re"])
    changes, working = game_scores(table, game.soloist, _with_bock(table, value))
    name, contract, won = table.names[game.soloist], CONTRACTS[game.contract], value.value > 0
    title = _("%(name)s wins: %(contract)s", name=name, contract=contract)
    if not won:
        title = _("%(name)s loses: %(contract)s", name=name, contract=contract)
    tried = ["soloist", game.contract, *(["hand"] if game.hand else [])]
    feats = (
        *(Feat(game.soloist, key, won) for key in tried),
        *(Feat(seat, "opponent", not won) for seat in table.active if seat != game.soloist),
    )
    return Line(title, table.per_seat(changes), working, feats=feats)


def _ramsch(table: State, ramsch: Ramsch) -> Line:
    _check_losers(table, ramsch)
    value = _doubled(table, ramsch, Worth(0).then(ramsch.card_points, -ramsch.points))
    changes, working = ramsch_scores(table, ramsch.losers, value)
    feats = tuple(Feat(seat, "ramsch", seat not in ramsch.losers) for seat in table.active)
    return Line(ramsch.title(table.names), table.per_seat(changes), working, feats=feats)


def _check_losers(table: State, ramsch: Ramsch) -> None:
    if not ramsch.losers:
        raise Refusal(WHO_LOST, "losers")
    for place, seat in enumerate(ramsch.losers):
        table.check_active(seat, "losers")
        if seat in ramsch.losers[:place]:
            reason = _("%(name)s is among the losers already.", name=table.names[seat])
            raise Refusal(reason, "losers")
    most = ALL_POINTS // len(ramsch.losers)
    if not 1 <= ramsch.points <= most:
        reason = ngettext(
            "The loser has 1 to %(most)s card points.",
            "Each of the losers has 1 to %(most)s card points.",
            len(ramsch.losers),
            most=most,
        )
        raise Refusal(reason, "points", rule="ramsch")


def _march(table: State, march: March) -> Line:
    table.check_active(march.seat, "seat")
    value = _doubled(table, march, Worth(0).then(pgettext("Skat", "March"), ALL_POINTS))
    changes, working = one_against_the_rest(table, march.seat, value)
    feats = tuple(Feat(seat, "ramsch", seat == march.seat) for seat in table.active)
    return Line(march.title(table.names), table.per_seat(changes), working, feats=feats)


def _doubled(table: State, ramsch: RamschRound, value: Worth) -> Worth:
    doublings = ramsch.doublings or 0
    if not 0 <= doublings <= MOST_DOUBLINGS:
        reason = _("A Ramsch is doubled 0 to %(most)s times.", most=MOST_DOUBLINGS)
        raise Refusal(reason, "doublings", rule="ramsch")
    return _with_bock(table, value.times(1 << doublings, ramsch.doublings_in_words))


def _with_bock(table: State, value: Worth) -> Worth:
    return value.times(table.bock_factor, table.bock_step)


def _not_played(rule: Text) -> Text:
    return _("This table’s house rules leave out “%(contract)s”.", contract=rule)
