"""The cells of a text file: CSV, TSV, or numbers with spaces between them."""

import csv
import io
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bs4 import UnicodeDammit

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.exchange.files import CANT_IMPORT, File
from scorekeeper.exchange.spreadsheets.numbers import is_number
from scorekeeper.exchange.spreadsheets.tabs import Question, Tab

MAX_ROWS = 1_000_000

_SEPARATORS = "\t;,|"
_SAMPLE = 100_000


def read_text(file: File, label: str, encoding: str | None) -> Tab:
    given = encoding or "windows-1252"
    tried = [given] if "utf" in given.lower() else ["utf-8", given]
    decoded = UnicodeDammit(file.content, user_encodings=tried)
    tab = Tab(file, "", label, encoding=decoded.original_encoding or "")
    # Joining files leaves byte-order marks, and DOS marks the end.
    text = (decoded.unicode_markup or "").replace("\ufeff", "").rstrip("\x1a")
    if "\0" in text:
        raise Refusal(tab.at(CANT_IMPORT))
    if decoded.contains_replacement_characters:
        raise Question(_("Some letters can’t be read. Say how it is encoded."), "encoding", tab)
    if next(islice(re.finditer(r"\w[^\r\n]*", text), MAX_ROWS, None), None):
        reason = _("A file can have at most %(limit)s rows. Split it up.", limit=MAX_ROWS)
        raise Refusal(tab.at(reason))
    declared = re.match(r'"?sep=([^"\r\n])', text, re.IGNORECASE)
    tab.separator, number = declared[1] if declared else _separator(text[:_SAMPLE]), 0
    try:
        for number, record in enumerate(_records(text, tab.separator, bool(declared)), start=1):
            if any(record):
                tab.add(number, [*map(sys.intern, map(str.strip, record))])  # most cells repeat
    except csv.Error:
        reason = _("A quotation mark is out of place, or is never closed. Mend it in the file.")
        raise Refusal(tab.at(reason, number + 1)) from None
    return tab


def _separator(sample: str) -> str:
    """The one that splits the most rows. `csv.Sniffer` is misled by titles and decimal commas."""
    found = {}
    for separator in _SEPARATORS:
        rows = numbers = 0
        with suppress(csv.Error):
            for cells in islice(_records(sample, separator), 200):
                if len(cells) > 1:
                    rows, numbers = rows + 1, numbers + sum(is_number(c.strip()) for c in cells)
        if numbers:
            found[separator] = rows, numbers
    return max(found, key=found.__getitem__, default=" ")


def _records(text: str, separator: str, declared: bool = False) -> Iterator[list[str]]:
    # A StringIO would hold four bytes for each character.
    stream = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="")
    lines = islice(map(str.strip, stream) if separator == " " else stream, int(declared), None)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
