"""Sixty-Six and Schnapsen: hands give game points, and the totals count the games that they win."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.entry import Entry
from scorekeeper.engine.game import Game, Step
from scorekeeper.engine.line import Feat, Line
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.table import Table
from scorekeeper.engine.text import Series, Text, Value, _, ngettext, pgettext
from scorekeeper.games.sixty_six import values
from scorekeeper.games.sixty_six.entries import Drawn, Forfeit, Hand
from scorekeeper.games.sixty_six.house import PRESETS, House

GAMES_WON = pgettext("games of several hands", "Games won")


@dataclass(frozen=True, kw_only=True)
class State(Table[House]):
    game_points: tuple[int, ...] = (0, 0)
    """Per seat, in the game under way."""
    draws: int = 0
    """Drawn hands since the last one that somebody won."""
    games: int = 0
    """How many have been played out."""

    @property
    def needed(self) -> tuple[int, ...]:
        return tuple(max(0, self.house.game_points - points) for points in self.game_points)


class SixtySix(Game[State]):
    key = "sixty-six"
    name = _("Sixty-Six and Schnapsen")
    blurb = _("Be the first to 66, and count down from seven.")
    players = range(2, 3)
    house = House
    state = State
    entries = (Hand, Forfeit, Drawn)
    presets = PRESETS
    target_option = "match"
    has_game_points = True
    totals_note = _(
        "The totals are games won, each a point in settling up. Game points only break a tie."
    )
    feats = {
        "hand": _("Hands won"),
        "no_trick": _("Wins that left the other no trick"),
        "game": GAMES_WON,
        "shutout": _("Games won that were Schneider"),
    }

    def apply(self, table: State, entry: Entry) -> Step[State]:
        if isinstance(entry, Hand):
            table.check_playing(entry.winner, "winner")
            return _won(table, entry, entry.winner, values.WINS[entry.loser_had].game_points)
        if isinstance(entry, Forfeit):
            table.check_playing(entry.loser, "loser")
            worth = values.FORFEIT_WITH_NO_TRICK if entry.no_trick else values.FORFEIT
            return _won(table, entry, table.after(entry.loser), worth)
        return _drawn(table, entry)

    def in_the_menu(self, table: State) -> Sequence[type[Entry]]:
        return (Drawn,) if table.house.is_schnapsen else ()

    def strength(self, table: State, seat: int) -> tuple[Score, ...]:
        return table.totals[seat], table.game_points[seat]

    def spoken(self, table: State) -> Value:
        games = _("Games won: %(games)s", games=table.names.paired(table.totals))
        needed = _("Game points still needed: %(points)s", points=table.names.paired(table.needed))
        return games if table.finished else Series((needed, games))

    def written_total(self, table: State, seat: int) -> Value:
        games, points = table.totals[seat], table.game_points[seat]
        if not any(table.game_points):
            return games
        return ngettext(
            "%(games)s (%(num)s game point)", "%(games)s (%(num)s game points)", points, games=games
        )


def _drawn(table: State, entry: Entry) -> Step[State]:
    draws = table.draws + 1
    carried = ngettext(
        "The next winner gets %(num)s game point more.",
        "The next winner gets %(num)s game points more.",
        draws,
    )
    line = Line(entry.describe(table.names), (0, 0), (carried,), _marks(table), game_points=(0, 0))
    return table.scored(line).dealt_on().but(draws=draws), [line]


def _won(table: State, entry: Hand | Forfeit, winner: int, worth: int) -> Step[State]:
    gains = tuple(worth + table.draws if seat == winner else 0 for seat in table.seats)
    after = table.but(
        game_points=tuple(map(sum, zip(table.game_points, gains, strict=True))),
        draws=0,
        dealer=winner if table.house.next_dealer == "winner" else table.after(table.dealer),
    )
    feats = [Feat(seat, "hand", seat == winner) for seat in table.seats]
    if isinstance(entry, Hand):
        feats.append(Feat(winner, "no_trick", entry.loser_had == "no_trick"))
    line = Line(
        entry.describe(table.names),
        (0, 0),
        _working(table, winner, worth),
        _marks(after),
        feats=tuple(feats),
        game_points=gains,
    )
    after = after.scored(line)
    if after.needed[winner]:
        return after, [line]
    game = _game_line(after, winner)
    after = after.scored(game).but(game_points=(0, 0), games=table.games + 1)
    return after.but(finished=winner in after.at_or_past(table.house.match)), [line, game]


def _working(table: State, winner: int, worth: int) -> tuple[Text, ...]:
    gets = ngettext(
        "%(name)s gets %(num)s game point.",
        "%(name)s gets %(num)s game points.",
        worth + table.draws,
        name=table.names[winner],
    )
    if not table.draws:
        return (gets,)
    carried = ngettext(
        "%(worth)s for this hand + %(num)s for the draw before it",
        "%(worth)s for this hand + %(num)s for the draws before it",
        table.draws,
        worth=worth,
    )
    return carried, gets


def _game_line(table: State, winner: int) -> Line:
    own, other = table.game_points[winner], table.game_points[table.after(winner)]
    working = [_("Game points: %(own)s to %(other)s", own=own, other=other)]
    games = 1
    if not other and table.house.shutout_double:
        games = values.SHUTOUT_GAMES
        working.append(_("Schneider: the game counts as two."))
    feats = [Feat(seat, "game", seat == winner) for seat in table.seats]
    return Line(
        _game_title(table, winner, games),
        tuple(games if seat == winner else 0 for seat in table.seats),
        tuple(working),
        (GAMES_WON,) * 2,
        is_round=False,
        feats=(*feats, Feat(winner, "shutout", not other)),
    )


def _game_title(table: State, winner: int, games: int) -> Text:
    name, number = table.names[winner], table.games + 1
    if not table.house.is_schnapsen:
        return _("%(name)s wins game %(number)s", name=name, number=number)
    return ngettext(
        "%(name)s wins game %(number)s: %(num)s Bummerl for %(loser)s",
        "%(name)s wins game %(number)s: %(num)s Bummerls for %(loser)s",
        games,
        name=name,
        number=number,
        loser=table.names[table.after(winner)],
    )


def _marks(table: State) -> tuple[Text, ...]:
    return tuple(_("needs %(points)s", points=needed) for needed in table.needed)
