"""Hollywood: a hand counts in up to three games, and each game closes by itself."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.engine.game import Step
from scorekeeper.engine.line import Line
from scorekeeper.engine.numbers import Score
from scorekeeper.engine.text import Text, _, ngettext
from scorekeeper.games.gin.closing import close
from scorekeeper.games.gin.state import State, Tally

NEW_GAMES = (Tally(),) * 3


def score_hand(table: State, hand: Line, winner: int, points: int) -> Step[State]:
    """`hand` is the line as a single game would have it."""
    games, numbers = dict(enumerate(table.games, 1)), _counts_in(table, winner)
    for number in numbers:
        hands_won = tuple(
            won + (seat == winner) for seat, won in enumerate(games[number].hands_won)
        )
        games[number] = _scored(games[number], hand)._replace(hands_won=hands_won)
    changes = tuple(len(numbers) * points if seat == winner else 0 for seat in table.seats)
    working = [*hand.working, _counted(numbers, points)]
    hand = replace(hand, changes=changes, marks=_marks(table, [*games.values()]))

    bonuses = []
    for number in numbers:
        if games[number].totals[winner] < table.house.target:
            continue
        won_by, lines = close(table, games[number], winner)
        working.append(_("%(name)s wins game %(number)s.", name=table.names[won_by], number=number))
        games[number] = games[number]._replace(winner=won_by)
        for line in lines:
            games[number] = _scored(games[number], line)
            title = _("Game %(number)s · %(bonus)s", number=number, bonus=line.title)
            bonuses.append(replace(line, title=title, marks=_marks(table, [*games.values()])))

    lines = [replace(hand, working=tuple(working)), *bonuses]
    for line in lines:
        table = table.scored(line)
    table = table.but(games=tuple(games.values()))
    return table.but(finished=not table.open_games), lines


def _counts_in(table: State, winner: int) -> tuple[int, ...]:
    """The open games in which this player has won a hand, and the first in which they have not."""
    begun = [number for number in table.open_games if table.games[number - 1].hands_won[winner]]
    others = [number for number in table.open_games if number not in begun]
    return tuple(sorted(begun + others[:1]))


def _scored(game: Tally, line: Line) -> Tally:
    changes = zip(game.totals, line.changes, strict=True)
    return game._replace(totals=tuple(total + (change or 0) for total, change in changes))


def _counted(numbers: tuple[int, ...], points: int) -> Text:
    return ngettext(
        "Counts in game %(games)s: %(num)s × %(points)s",
        "Counts in games %(games)s: %(num)s × %(points)s",
        len(numbers),
        games=numbers,
        points=points,
    )


def _marks(table: State, games: Sequence[Tally]) -> tuple[Text, ...]:
    return tuple(_in_a_row(*(game.totals[seat] for game in games)) for seat in table.seats)


def _in_a_row(first: Score, second: Score, third: Score) -> Text:
    return _("%(first)s · %(second)s · %(third)s", first=first, second=second, third=third)
