"""Spreadsheets, and what is understood of them."""

import io
import json
from pathlib import Path

from openpyxl import Workbook

from scorekeeper.exchange.files import File
from scorekeeper.exchange.spreadsheets.mapping import Mapping
from scorekeeper.exchange.spreadsheets.reader import Spreadsheets
from tests.support.files import upload

SAMPLES = Path(__file__).parents[1] / "fixtures" / "spreadsheets"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())

_CHANGES, _TOTALS = "The scores of one round", "The running totals after a round"
_RESULTS, _DATE = "The result of a whole session", "2025-03-07"
_POINTS, _OUT = "Yes, count these points", "Leave it out"
ANSWERS = {
    "rounds.tsv": [_CHANGES, _DATE],
    "running-totals.csv": [_OUT, _TOTALS, _DATE],
    "many-evenings.csv": [_CHANGES],
    "german-excel.csv": [_RESULTS],
    "one-row-each.csv": [],
    "no-header.txt": ["Ana, Ben", _TOTALS, _DATE],
    "totals-for-each-player.csv": [_TOTALS, _DATE],
    "ledger.csv": ["Yes, these are the players", _OUT, _OUT, _POINTS, _CHANGES],
    "two-points-columns.csv": [_POINTS, _CHANGES, _DATE],
    "value-column.csv": [_OUT, _TOTALS, _DATE],
    "extra-cell.csv": [_OUT, _TOTALS, _DATE],
    "a-player-called-mano.csv": ["Yes, it is a player", _CHANGES],
    "zero-for-absent.csv": [_RESULTS],
    "members-in-rows.csv": ["Each row is a player, and each column a round or a session", _RESULTS],
    "large-evening.csv": [_RESULTS],
    "captions-above.csv": [_RESULTS],
    "unlabelled-sum.csv": [_CHANGES, "Leave it out", _DATE],
    "totals-go-on.csv": [_TOTALS, "They go on"],
    "two-titles.csv": [_CHANGES],
    "hidden-tab.xlsx": [_RESULTS],
    "summary-tab.xlsx": [_RESULTS, "Leave this tab out"],
}
"""What is tapped or typed in each sample's preview, question by question."""


def read(content, **mapping):
    spreadsheets = Spreadsheets(Mapping(**mapping))
    spreadsheets.read([File.named("", content.encode() if isinstance(content, str) else content)])
    return spreadsheets


def totals(content, **mapping):
    return [found.totals() for found in read(content, **mapping).sessions]


def preview(phone, content, *answers, name="scores.csv"):
    """Each answer is the fields of one tap."""
    page = phone.get(upload(phone, content, name).location)
    for fields in answers:
        page = phone.get(phone.post(page.form(), fields).location)
    return page


def workbook(**tabs):
    book, stream = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()
