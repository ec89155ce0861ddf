"""Each game's CSV files say what its sheet on the screen says."""

import csv
import io
from random import Random

import pytest

from scorekeeper.games import all_games
from tests.support.evenings import FINISH, one_round, sheet_of, store
from tests.support.random_play import random_sheet
from tests.support.seasons import records


def number(element):
    text = element.text().replace(",", "").replace("−", "-") if element else "–"
    return None if text == "–" else float(text)


def on_screen(page, sides):
    """Each line's round, title, and each seat's change and total, oldest first."""
    for body in page.tree.css(".sheet tbody:not(.remark)"):
        cells = body.css("tr:first-child td")
        seats = [cell for _seat, cell in sorted(_by_seat(sides, cells))]
        yield (
            body.css_first("th").text().strip("·"),
            body.css_first(".caption p").text(),
            [number(cell.css_first(".change")) for cell in seats],
            [number(cell.css_first("b")) for cell in seats],
        )


def _by_seat(sides, cells):
    return [(seat, cell) for side, cell in zip(sides, cells, strict=True) for seat in side]


def numbers(cells):
    return [float(cell) if cell else None for cell in cells]


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_every_line_is_in_both_files_as_it_is_on_the_screen(phone, database, game):
    for seed in range(3):
        sheet = random_sheet(game, Random(seed), 25)
        session, seats = store(database, sheet), len(sheet.table.names)
        shown = list(on_screen(phone.get(f"{session}/sheet"), sheet.table.sides))
        text = phone.get(f"{session}/sheet.csv").content.decode("utf-8-sig")
        header, *rows, last = csv.reader(io.StringIO(text))
        assert {len(row) for row in (*rows, last)} == {len(header)}
        assert numbers(last[1 : seats + 1]) == list(sheet.table.totals)
        long_rows = iter(records(phone, f"{session}/rounds.csv"))
        for line, row, (round_, title, changes, totals) in zip(
            sheet.lines, rows, shown, strict=True
        ):
            game_points = row[seats + 2 :] if any(row[seats + 2 :]) else None
            assert (row[0], row[seats + 1].removeprefix("'").split(" | ")[0]) == (round_, title)
            assert numbers(game_points or row[1 : seats + 1]) == changes
            for seat in range(seats if line is sheet.lines[-1] else len(line.changes)):
                long = next(long_rows)
                assert (long["round"], long["change"]) == (round_, row[seat + 1])
                assert totals[seat] in (None, float(long["total"]))


def test_results_leave_out_a_session_without_a_round(phone, database):
    store(database, sheet_of("plain", ["Cy", "Dora"], FINISH))
    store(database, one_round({"Ana": 2, "Ben": 1}, FINISH))
    results = records(phone, "/export/results.csv")
    assert [(row["player"], row["rank"]) for row in results] == [("Ana", "1"), ("Ben", "2")]
