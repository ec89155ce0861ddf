"""Proposing what each column is, by its heading and its cells, and noting any doubt."""

import re
from contextlib import suppress
from itertools import pairwise, product
from operator import eq

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange.spreadsheets import dates
from scorekeeper.exchange.spreadsheets.headings import Heading
from scorekeeper.exchange.spreadsheets.layout import Column, Layout, kind_of, name_key
from scorekeeper.exchange.spreadsheets.mapping import Mapping, Role
from scorekeeper.exchange.spreadsheets.numbers import read_score

_COUNTERS = (Heading.ROUND, Heading.ID, Heading.SESSION, Heading.MATCH, Heading.GAME)
_BY_HEADING: dict[Heading | None, Role] = {
    Heading.ROUND: Role.ROUND,
    Heading.SESSION: Role.SESSION,
    Heading.MATCH: Role.SESSION,
    Heading.TITLE: Role.TITLE,
    Heading.VARIANT: Role.GAME,
    Heading.GAME: Role.GAME,
}

_NAMES = _("These words stand beside the numbers. Are they the players’ names?")
_POINTS = _("Several columns could be the points. Is this one of them?")
_NO_COUNT = _("These numbers don’t count up, as the heading suggests. Is this a player?")
_AMOUNTS = _("Are these numbers a player’s scores?")
_MORE_NAMES = _("These are names too. If both are needed, join them into one in the file.")
_NO_HEADING = _("These numbers have no heading. If they are a player’s, add the name in the file.")
_ODD_ONE = _("The others always add up to this one, or to 0. Is it a player too?")
_GAMES = _("Does each of these names start a session of another game?")


def propose(layout: Layout, mapping: Mapping) -> bool:
    """False if no column could hold scores."""
    flagged = dict.fromkeys(map(name_key, mapping.players if layout.header[0] else ()), Role.PLAYER)
    flagged |= dict.fromkeys(map(name_key, mapping.points_columns), Role.POINTS)
    flagged[name_key(mapping.player_column or "")] = Role.NAMES
    for column in layout.columns:
        role = mapping.roles.get(column.key) or flagged.get(name_key(column.name or column.letter))
        column.role = role or _BY_HEADING.get(column.heading, Role.LEFT_OUT)
        column.is_chosen = bool(role)
    free = [column for column in layout.columns if column.cells and not column.is_chosen]
    if not layout.having(Role.DATE) and (dated := _date_column(free)):
        free.pop(free.index(dated)).role = Role.DATE
    if layout.tab.turned and layout.columns[0] in free:
        free.pop(0).role = Role.ROUND  # whatever stands in the corner is about the names
    words = [column for column in free if _may_be_names(column, layout)]
    named = [column for column in words if column.heading is Heading.PLAYER]
    if named and not layout.having(Role.NAMES, Role.PLAYER):
        named.pop(0).role = Role.NAMES
    if layout.having(Role.NAMES):
        for column in [] if mapping.player_column else named:
            column.doubt = _MORE_NAMES, Role.LEFT_OUT
        _for_player_rows(layout, free, is_settled=bool(mapping.points_columns))
    else:
        _for_player_columns(layout, free, words, mapping)
    return any(c.doubt or c.role in (Role.PLAYER, Role.NAMES, Role.POINTS) for c in layout.columns)


def _date_column(columns: list[Column]) -> Column | None:
    headed = [each for each in columns if each.heading is Heading.DATE]
    dated = [each for each in columns if each.holds["date"]]
    best = [each for each in headed if each in dated]
    unheaded = [each for each in dated if not each.holds["number"]]
    dashed = [  # 10-1-25 in every row
        each
        for each in columns
        if each.holds["number"] > (not each.heading)
        if all(dates.is_date_or_sum(cell) for cell in each.cells if kind_of(cell) == "number")
    ]
    return next(iter(best or unheaded or headed or dashed), None)


def _may_be_names(column: Column, layout: Layout) -> bool:
    """Not notes that few rows have, nor the dealer or the winner, who have their own columns."""
    if column.heading not in (None, Heading.PLAYER) or _has_scores(column):
        return False
    is_full = column.heading or 2 * column.holds["text"] >= len(layout.body)
    names, players = map(name_key, column.cells), {name_key(c.name) for c in layout.columns}
    return bool(is_full and column.holds["text"] and not all(name in players for name in names))


def _has_scores(column: Column) -> bool:
    """Such as "3 pts" too, which must be refused and not passed over."""
    with_a_unit = re.compile(r"-?\d+ ?\w{1,6}$")
    return bool(column.holds["number"]) or any(map(with_a_unit.match, column.cells))


def _for_player_rows(layout: Layout, free: list[Column], *, is_settled: bool) -> None:
    for column in free:
        is_numbered = column.heading is Heading.GAME and column.has_figures
        if is_numbered or (column.heading is Heading.ID and _repeats(column)):
            column.role = Role.SESSION
    could_be = [None, Heading.POINTS, Heading.AMOUNT]
    if not layout.having(Role.POINTS):
        could_be.append(Heading.TOTAL)
    unused = (each for each in free if each.role is Role.LEFT_OUT and not is_settled)
    candidates = [each for each in unused if each.holds["number"] and each.heading in could_be]
    headed = [column for column in candidates if column.heading is Heading.POINTS]
    is_first = not any(each.is_chosen for each in layout.having(Role.POINTS, Role.LEFT_OUT))
    if len(headed) == 1 or (len(candidates) == 1 and is_first):
        (headed or candidates)[0].role = Role.POINTS
    for column in candidates:
        column.doubt = None if column.role is Role.POINTS else (_POINTS, Role.POINTS)


def _for_player_columns(
    layout: Layout, free: list[Column], words: list[Column], mapping: Mapping
) -> None:
    is_settled = mapping.players and (layout.having(Role.PLAYER) or not layout.header[0])
    for column in free:
        heading, varies = column.heading, len(set(column.cells)) > 1
        if heading in _COUNTERS and column.has_figures:
            _as_counter(column, layout, are_totals=mapping.rows == "totals")
        elif heading is Heading.GAME and mapping.rows != "results" and varies:  # or contracts
            column.role, column.doubt = Role.LEFT_OUT, (_GAMES, Role.GAME)
        elif column in words:
            column.doubt = _NAMES, Role.NAMES
        elif heading not in (None, Heading.AMOUNT) or not _has_scores(column):
            continue
        elif not layout.header[0] or (column.name and not (heading or mapping.players)):
            column.role = Role.PLAYER
        elif column.index == 0 and not column.name and _counts_up(column):
            column.role = Role.ROUND
        else:
            column.doubt = (_AMOUNTS, Role.PLAYER) if column.name else (_NO_HEADING, Role.LEFT_OUT)
        column.doubt = None if is_settled else column.doubt
    if not mapping.players and (odd := _odd_one_out(layout)) and not odd.is_chosen:
        odd.doubt = _ODD_ONE, Role.PLAYER


def _as_counter(column: Column, layout: Layout, *, are_totals: bool) -> None:
    """A game's number counts sessions if it stands for several rows, and else rounds."""
    is_sparse = 3 * len(column.cells) <= 2 * len(layout.body)
    if column.heading in (Heading.MATCH, Heading.GAME):
        column.role = Role.SESSION if _repeats(column) or is_sparse else Role.ROUND
    elif column.heading is Heading.ID and not layout.having(Role.ROUND):
        column.role = Role.ROUND
    if not _counts_up(column, in_any_steps=column.heading is not Heading.ROUND and not are_totals):
        column.role = Role.LEFT_OUT if column.role is Role.ROUND else column.role
        column.doubt = _NO_COUNT, Role.PLAYER


def _repeats(column: Column) -> bool:
    return any(map(eq, column.cells, column.cells[1:]))


def _counts_up(column: Column, *, in_any_steps: bool = False) -> bool:
    """It may start again at 1, leave one out, or count down, as a list with the newest on top."""
    figures = [re.fullmatch(r"(-?\d{1,18})(\.0?)?", cell) for cell in column.cells]
    numbers = [int(figure[1]) for figure in figures if figure]
    if not numbers or min(numbers) < 0:
        return not numbers
    if len(set(numbers)) == 1:
        return in_any_steps or numbers[0] == 1 or 1900 <= numbers[0] <= 2200
    start = min(1, *numbers)
    steps = {new - old for old, new in pairwise(numbers) if new != start or new > old}
    return steps <= {0, 1, 2} or steps <= {0, -1} or (in_any_steps and min(steps) >= 0)


def _odd_one_out(layout: Layout) -> Column | None:
    """The column without which the others add up to 0, such as each game's value, or their sum."""
    columns, totals = layout.having(Role.PLAYER), []
    suspects = [*product(columns, (1, 2))] if len(columns) > 2 else []
    for row in layout.body:
        if not suspects:
            return None
        with suppress(Refusal):
            scores = {each: read_score(each.cell(row), ".") or 0 for each in columns}
            if any(scores.values()):
                totals.append(total := sum(scores.values()))
                suspects = [(c, times) for c, times in suspects if times * scores[c] == total]
    return suspects[-1][0] if suspects and len(totals) > 2 and any(totals) else None
