"""A tournament's list that was kept on paper: checking its figures, and working it out."""

from scorekeeper.engine.line import Feat, Line
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.table import SoloGames, Table
from scorekeeper.engine.text import Text, _
from scorekeeper.games.skat.contracts import LADDER
from scorekeeper.games.skat.entries import PaperList
from scorekeeper.games.skat.house import House
from scorekeeper.games.skat.scoring import SOLOIST_BONUS, lost_game_share
from scorekeeper.games.skat.value import LOST_FACTOR

MOST_GAMES = 250
_LOWEST, _HIGHEST = min(LADDER), max(LADDER)


def why_no_list(table: Table[House]) -> Text | None:
    if table.house.scoring != "tournament":
        return _("A list can only be worked out with tournament scoring.")
    if table.rounds or table.out:
        return _("A list can only be entered before the first round, and before anyone goes home.")
    return None


def worked_out(table: Table[House], entry: PaperList) -> tuple[Line, dict[int, SoloGames]]:
    points, won, lost = (_column(table, entry, key) for key in ("points", "won", "lost"))
    games = {seat: SoloGames(won[seat], lost[seat]) for seat in table.seats}
    _check_games(table, games)
    share, changes, working = lost_game_share(len(table.seats)), {}, []
    for seat in table.order:
        _check_points(table, seat, points[seat], games[seat])
        others = sum(lost.values()) - lost[seat]
        changes[seat] = points[seat] + SOLOIST_BONUS * (won[seat] - lost[seat]) + share * others
        step = _(
            "%(name)s: %(points)s + %(bonus)s × (%(won)s won − %(lost)s lost) "
            "+ %(share)s × %(others)s lost by the others = %(total)s",
            name=table.names[seat],
            points=points[seat],
            bonus=SOLOIST_BONUS,
            won=won[seat],
            lost=lost[seat],
            share=share,
            others=others,
            total=changes[seat],
        )
        working.append(step)
    feats = tuple(
        Feat(seat, "soloist", made)
        for seat in table.seats
        for made in [True] * won[seat] + [False] * lost[seat]
    )
    return Line(entry.label, table.per_seat(changes), tuple(working), feats=feats), games


def _column(table: Table[House], entry: PaperList, key: str) -> dict[int, int]:
    def missing(name: str) -> Text:
        return _("Enter a number for %(name)s, even if it is 0.", name=name)

    return table.given(getattr(entry, key), key, table.seats, missing)


def _check_games(table: Table[House], games: dict[int, SoloGames]) -> None:
    for seat, own in games.items():
        for key, count in own._asdict().items():
            if not 0 <= count <= MOST_GAMES:
                raise Refusal(_("Enter 0 to %(most)s.", most=MOST_GAMES), key, seat)
    if not (played := sum(map(sum, games.values()))):
        raise Refusal(_("A list needs at least one game, won or lost."), "won")
    if 0 < table.last_round < played:
        reason = _(
            "Won and lost, these are %(count)s games, but this list has only %(most)s.",
            count=played,
            most=table.last_round,
        )
        raise Refusal(reason, "won")


def _check_points(table: Table[House], seat: int, points: int, games: SoloGames) -> None:
    low = _LOWEST * games.won + LOST_FACTOR * _HIGHEST * games.lost
    high = _HIGHEST * games.won + LOST_FACTOR * _LOWEST * games.lost
    if not low <= points <= high:
        reason = _(
            "With %(won)s won and %(lost)s lost, %(name)s must have %(low)s to %(high)s points.",
            won=games.won,
            lost=games.lost,
            name=table.names[seat],
            low=low,
            high=high,
        )
        raise Refusal(reason, "points", seat, rule="scoring")
