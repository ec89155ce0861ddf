"""The cells of an .xlsx workbook. openpyxl parses with defusedxml when that is installed."""

import datetime as dt
import io
import re
import warnings
import zipfile

from openpyxl import load_workbook

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange.files import File, quoted
from scorekeeper.exchange.spreadsheets.tabs import Tab

_MAX_UNPACKED = 100 * 1024 * 1024
_MAX_ELEMENTS = 4_000_000
_MAX_HELD = 150_000
"""XML elements that openpyxl holds in memory together: a row, the styles, the shared texts."""
_MAX_AREA = 5_000_000
"""Cells, with blank ones: a few bytes can put one a million rows down."""

_UNREAD = re.compile(r"xl/(calcChain|pivotCache|media|drawings|externalLinks)")
_ROW = re.compile(rb"<(?:\w+:)?row[ >]")
_ROW_NUMBER = re.compile(rb'[^>]{0,500}?\br="(\d{1,9})"')
_FILLED = re.compile(rb"[/:][vtf]>")
_UNCALCULATED = re.compile(
    rb'<c(?![^>]{0,200}t="str") [^>]{0,200}><f[^<]{0,9000}(</f>)?(<v ?/>|<v></v>)?</c>'
)

_DAMAGED = _("This workbook is damaged. Open it in your spreadsheet program, and save it again.")
_TOO_LARGE = _("This workbook is too large or too heavily formatted. Save its tabs as CSV.")

# These are about features that it would lose on saving, and nothing is saved.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read_workbook(file: File, label: str) -> list[Tab]:
    try:
        return _tabs(file, label, *_measure(zipfile.ZipFile(io.BytesIO(file.content))))
    except Exception as error:  # openpyxl lets through whatever zipfile or the parser raises
        reason = error.reason if isinstance(error, Refusal) else _DAMAGED
        raise Refusal(Tab(file, "", label).at(reason)) from None


def _measure(archive: zipfile.ZipFile) -> tuple[int, bool]:
    """Refuses what would take too long to parse. zipfile unpacks no more than the stated sizes.

    Returns the last row with anything in it, and whether every formula has a stored value.
    """
    parts = [part for part in archive.infolist() if not _UNREAD.match(part.filename)]
    if sum(part.file_size for part in parts) > _MAX_UNPACKED:
        raise Refusal(_TOO_LARGE)
    if b"purl.oclc.org/ooxml" in archive.read("xl/workbook.xml"):
        raise Refusal(_("This workbook is in Strict OOXML. Save it as an ordinary .xlsx, or CSV."))
    last_row, elements, calculated = 1, 0, True
    for xml in map(archive.read, parts):
        if (elements := elements + _elements(xml)) > _MAX_ELEMENTS:
            raise Refusal(_TOO_LARGE)
        calculated &= not _UNCALCULATED.search(xml)
        number = 0
        for index, piece in enumerate(_ROW.split(xml, 2**20)):
            if _elements(piece) > _MAX_HELD:
                raise Refusal(_TOO_LARGE)
            stated = _ROW_NUMBER.match(piece)
            number = int(stated[1]) if stated else number + bool(index)
            if index and _FILLED.search(piece):
                last_row = max(last_row, number)
    return last_row, calculated


def _elements(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def _tabs(file: File, label: str, last_row: int, calculated: bool) -> list[Tab]:
    """Where formulas were never calculated, they are read as text, and refused if one is needed."""
    stream, tabs, area = io.BytesIO(file.content), [], 0
    book = load_workbook(stream, read_only=True, data_only=calculated, keep_links=False)
    for each in book.worksheets:
        each.reset_dimensions()  # some programs state wrong ones
        name, is_alone = quoted(each.title), len(book.worksheets) == 1
        tab = Tab(file, name, label if is_alone else f"{label}/{name}".removeprefix("/"))
        tab.epoch, tab.hidden = book.epoch.date(), each.sheet_state != "visible"
        for number, row in enumerate(each.iter_rows(max_row=last_row, values_only=True), start=1):
            if (area := area + (len(row) or 1)) > _MAX_AREA:
                raise Refusal(_TOO_LARGE)
            if row:
                tab.add(number, ["" if value is None else _text(value) for value in row])
        tabs.append(tab)
    return tabs


def _text(value: object) -> str:
    match value:
        case dt.datetime():
            return value.date().isoformat()
        case float():  # 15 digits, as a spreadsheet shows; 1.125 must not pass for 1125
            text = f"{value:.15g}"
            return text + "0" if text[-4:-3] == "." else text
        case _:
            return str(value).strip()
