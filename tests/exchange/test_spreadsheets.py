"""What is understood of a spreadsheet, and what is refused."""

import datetime as dt
import io
import zipfile
from contextlib import suppress
from random import Random

import pytest

from scorekeeper.engine.refusal import Refusal
from scorekeeper.exchange.spreadsheets import reader
from tests.support.spreadsheets import SAMPLES, read, totals, workbook

CEGO = [{"Jürgen": 1250, "Bärbel": -400, "Sepp": -850}, {"Jürgen": -90, "Sepp": 30, "Uli": 60}]
GERMAN = (SAMPLES / "german-excel.csv").read_bytes().decode("cp1252")


def refusal(content, **choices):
    with pytest.raises(Refusal) as caught:
        read(content, **choices)
    return str(caught.value)


def notes(content, **choices):
    return " ".join(map(str, read(content, **choices).notes))


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def edited(book, old, new):
    archive = zipfile.ZipFile(io.BytesIO(book))
    return zipped({name: archive.read(name).replace(old, new) for name in archive.namelist()})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ";,\t|")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_saved_another_way_gives_the_same_sessions(encoding, separator, newline):
    content = GERMAN.replace(";", separator).replace("\r\n", newline).encode(encoding)
    assert totals(content, rows="results") == CEGO
    ids = [
        [each.digest(each.date) for each in read(file, rows="results").sessions]
        for file in (content, GERMAN)
    ]
    assert ids[0] == ids[1]


def test_an_old_encoding_is_named_and_can_be_changed():
    content = GERMAN.encode("mac-roman")
    assert read(content, rows="results").tabs[0].encoding == "windows-1252"
    assert totals(GERMAN.encode("utf-16-be"), rows="results", encoding="utf-16-be") == CEGO
    assert "Say how it is encoded." in refusal(GERMAN.encode("cp850"))
    assert totals(GERMAN.encode("cp850"), rows="results", encoding="cp850") == CEGO
    assert totals(content, rows="results", encoding="mac-roman") == CEGO


@pytest.mark.parametrize(
    ("cell", "score"),
    {
        **{"10+5": 15, "10 - 5 + 1": 6, "10-5-20": -15, "=10+5": 15, "+007": 7, "−3": -3, "–3": -3},
        **{"10,0": 10, "10.00": 10, "5e+01": 50, "1,25E+03": 1250, "(40)": -40, "40-": -40},
        **{"1.250": 1250, "1 250": 1250, "1\u202f250": 1250, "1'250": 1250, "-1.250,00": -1250},
        **{"1,000,000": 1_000_000, "1,250.00": 1250},
    }.items(),
)
def test_a_score_is_read_as_it_is_written(cell, score):
    assert totals(f"Ana;Ben\n{cell};1\n2;2", rows="changes") == [{"Ana": score + 2, "Ben": 3}]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("25,96", "“25,96” is not a whole number."),
        ("ten", "“ten” is not a number."),
        ("10+", "is not a number."),
        ("1 2", "is not a number."),
        ("#DIV/0!", "is not a number."),
        ("2025-03-07", "is not a number."),
        ("1e999", "1,000,000"),
        ("9" * 5000, "is not a number."),
        ("1,250", "could be 1250, or have decimals"),
    ],
    ids=lambda value: value[:12],
)
def test_a_cell_that_is_no_score_is_refused_by_row_and_column(cell, words):
    reason = refusal(f"Title\n\nBen;Ana\n1;1\n\n2;{cell}", rows="changes")
    assert reason.startswith("In row 6, column B (Ana): ")
    assert words in reason


def test_thousands_are_settled_by_the_user_or_the_other_numbers():
    content = "Ana\tBen\n1.000\t5"
    assert "could be 1000" in refusal(content, rows="changes")
    assert totals(content, rows="changes", thousands="point")[0]["Ana"] == 1000
    assert totals(content, rows="changes", thousands="comma")[0]["Ana"] == 1
    assert totals(content + ",0", rows="changes")[0]["Ana"] == 1000
    assert totals(content + ".0", rows="changes")[0]["Ana"] == 1


@pytest.mark.parametrize(
    "cell",
    [
        *("24/1/25", "1/24/25", "24.01.2025", "24-01-2025", "2025/1/24", "20250124", "45681"),
        *("2025-01-24T20:15:00+01:00", "1/24/2025 8:15 PM", "24-Jan-25", "January 24th, 2025"),
        *("Fr., 24. Januar 2025", "24 de enero de 2025", "venerdì 24 gennaio 2025"),
    ],
)
def test_a_date_is_read_as_it_is_written(cell):
    (found,) = read(f"Date;Ana;Ben\n{cell};1;2", rows="results").sessions
    assert found.date == dt.date(2025, 1, 24)


@pytest.mark.parametrize(
    "header", ["Round,Date,Total", "Runde,Datum,Summe", "Nº,Fecha,Suma", "Mano,Data,Totale"]
)
def test_headings_are_known_in_each_language(header):
    content = f"{header},Ana,Ben\n1,2025-01-24,3,1,2\n2,,7,3,4\n{header.split(',')[2]},,10,4,6"
    assert totals(content, rows="changes") == [{"Ana": 4, "Ben": 6}]


@pytest.mark.parametrize(
    "header", ["Name,Score", "Spieler,Punkte", "Jugador,Puntuación", "Giocatore,Punti"]
)
def test_a_row_for_each_player_is_known_in_each_language(header):
    assert totals(f"{header}\nAna,1\nBen,2\nCy,-\nTotal,3") == [{"Ana": 1, "Ben": 2}]


@pytest.mark.parametrize(
    ("content", "rows", "expected"),
    [
        ("Spiel Nr,A,B\n1,1,2\n2,3,4", "changes", [(4, 6)]),
        ("Table,A,B\n1,1,2\n,3,4\n2,5,5\n,1,1", "changes", [(4, 6), (6, 6)]),
        ("sep=;\nA;B\n1;2", "changes", [(1, 2)]),
        ("Season,2025\nA,B\n1,2\nA,B\n3,4", "changes", [(4, 6)]),
        (",A,B\n0,1,2\n1,3,4", "changes", [(4, 6)]),
        ("Round,A,B\n1,1,2\n2,3,4\n,4,6\nAverage,2,3", "changes", [(4, 6)]),
        ("Round,A,B\n1,10,20\n2,30,40\n1,5,6", "totals", [(30, 40), (5, 6)]),
        ("Round,A,B\n3,9,7\n2,3,4\n1,1,2", "totals", [(9, 7)]),
        (
            "Round,Player,Points\n1,A,1\n1,B,2\n2,A,3\n2,B,4\n1,A,5\n1,B,6",
            "changes",
            [(4, 6), (5, 6)],
        ),
        ("Title,Player,Points\nX,A,1\n,B,2\nY,A,3\n,B,4", None, [(1, 2), (3, 4)]),
        ("Game,A,B\n1,1,2\n1,3,4\n2,5,7", "changes", [(4, 6), (5, 7)]),
        ("Day,Name,Score\nX,A,1\nX,B,2\n\nDay,Name,Score\nY,A,3\nY,B,4", None, [(1, 2), (3, 4)]),
        ("Round,Name,Score\n1,A,1\n1,B,2\n2,A,3\n2,B,4\n,A,4\n,B,6", "changes", [(4, 6)]),
        ("Name,Score\nA,1\nA,3\nB,2\nB,4", "results", [(1, 2), (3, 4)]),
        ("Round,A,B\n2,1,2\n1,3,4\n2,10,20\n1,30,40", "changes", [(4, 6), (40, 60)]),
        ("round,A,B,detail\n1,1,2,\nTotal,1,2,", None, [(1, 2)]),
        ("Soloist,A,B\nA,1,2\nb,3,4", "changes", [(4, 6)]),
        ("Name,Net,Rank\nA,1,2\nB,2,1", None, [(1, 2)]),
        ("Round,A,B\n1,1,2\n2,-,4\n3,5,6\nTotal,5,6", "totals", [(5, 6)]),
        (
            "Session,A,B\n1,1,2\n1,3,4\nSum,4,6\n2,5,6\nSum,5,6\nTotal,9,12",
            "changes",
            [(4, 6), (5, 6)],
        ),
        ("Date,A,B\n2025-01-01,,\n,1,2\n,1,2\n2025-01-02,,\n,3,4", "changes", [(2, 4), (3, 4)]),
        ("Round,Player,Points\n1,A,1\n2,A,3\n1,B,2\n2,B,4", "changes", [(4, 6)]),
        ("Round,Player,Points\n1,A,1\n1,B,2\n2,A,3\n2,B,4", "totals", [(3, 4)]),
        ("Game,Player,Points\n1,A,1\n2,A,3\n1,B,2\n2,B,4", None, [(1, 2), (3, 4)]),
        ("Player,Points\nA,1\nB,2\nA,3\nB,4", "results", [(1, 2), (3, 4)]),
    ],
)
def test_layouts_that_people_keep(content, rows, expected):
    assert totals(content, rows=rows) == [{"A": a, "B": b} for a, b in expected]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (
            "Round,A,B\n1,1,2\nTotal,1,3",
            "row 3, column C (B): The total is 3, but the scores make 2",
        ),
        ("Player,Points\nA,1\nB,2\nTotal,4", "row 4, column B (Points): The total is 4"),
        ("A,B\n1,2\n1,250,3", "column C: These numbers have no heading."),
        ("Ana,ana\n1,2", "row 1, column B (ana): ana is at the table"),
        ('A,B\n1,2\n"3,4\n5,6', "row 3: A quotation mark"),
        ("Date,A,B\n2025-01-01,1,2\n2025-01-02,1,", "row 3: A session needs 2 to 100 players"),
        ("Date,A,B\n30.02.2025,1,2", "row 2, column A (Date): “30.02.2025” is not a date"),
        ("Date,A,B\n,1,2\n2025-01-02,1,2", "row 2, column A (Date): The date is missing."),
        (
            "Date,A,B\n13/1/25,1,2\n1/13/25,1,2\n3/4/25,1,2",
            "row 4, column A (Date): “3/4/25” could",
        ),
        ("1,2\n3,4", "There is no header. Give a name for each"),
        ("Dear Ana,\nno scores today", "No scores were found in this file."),
        ("A,B\n" + "1,2\n3,5\n" * 2500, "row 5001: A session holds at most 5,000 entries."),
        ("A,B\n1,2" + ",3" * 1000, "row 2: A row can have at most 1,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_held_is_refused(content, words):
    assert words in refusal(content, rows="changes")


def test_what_is_passed_over_is_shown():
    shown = notes("Round,A,B,Rank\n1,1,2,1\n2,3,4,1\n,4,6,", rows="changes")
    assert "Left out: D (Rank)." in shown
    assert "In row 4: These are no scores, and are left out." in shown


def test_the_number_of_sessions_is_limited(monkeypatch):
    monkeypatch.setattr(reader, "MAX_SESSIONS", 2)
    assert "An import holds at most 2" in refusal("A,B" + "\n1,2" * 3, rows="results")


def test_the_id_of_a_session_never_changes():
    (found,) = read("Date,Ben,ana\n2025-01-24,2,1", rows="results").sessions
    assert found.digest(found.date) == "ae117d432ad76b2e3fd2c6fb"


def test_each_tab_of_a_workbook_is_read():
    book = workbook(
        Spring=[["Cego"], [], [None, "Date", "A", "B"], [None, dt.date(2025, 3, 4), 1250, -2.0]],
        Notes=[["Bring cards"]],
        Undated=[["A", "C"], [1, "10+5"]],
    )
    read_all = read(book, rows="changes", tabs=("Spring", "Notes", "Undated"))
    found = [(each.date, each.title, [*each.totals().values()]) for each in read_all.sessions]
    assert found == [(dt.date(2025, 3, 4), "", [1250, -2]), (None, "Undated", [1, 15])]
    assert list(map(str, read_all.notes)) == ["In tab “Notes”: No scores were found."]
    assert totals(book, rows="changes", tabs=("Undated",)) == [{"A": 1, "C": 15}]


def test_a_blank_cell_in_the_last_row_of_many_tabs_does_no_harm():
    book = workbook(**{f"2025-01-{day}": [["A", "B"], [day, 2]] for day in range(10, 30)})
    blank = b'<row r="1048576"><c r="A1048576" s="0"/></row></sheetData>'
    assert len(totals(edited(book, b"</sheetData>", blank), rows="results")) == 20


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b"</sheetData>", b"<row>" + b"<c/>" * 250_000 + b"</row></sheetData>", "too large"),
        (b"</cellXfs>", b"<xf/>" * 250_000 + b"</cellXfs>", "too large"),
        (b"</sheetData>", b'<row><c r="XFD3"/></row>' * 400 + b"</sheetData>", "too large"),
        (b"<worksheet ", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet ', "damaged"),
        (b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml", "Strict OOXML"),
    ],
    ids=["empty cells", "styles", "wide rows", "entities", "strict"],
)
def test_a_workbook_that_cannot_be_read_in_time_or_at_all_is_refused(monkeypatch, old, new, words):
    monkeypatch.setattr("scorekeeper.exchange.spreadsheets.workbook._MAX_AREA", 16_000)
    book = edited(workbook(May=[["A", "B"], [1, 2]]), old, new)
    last = edited(book, b"</sheetData>", b'<row r="900"><c><v>1</v></c></row></sheetData>')
    assert words in refusal(last, rows="changes")


def test_a_serial_number_counts_from_1904_where_the_workbook_does():
    book = workbook(May=[["Date", "A", "B"], [44219, 1, 2]])
    (found,) = read(
        edited(book, b"<workbookPr ", b'<workbookPr date1904="1" '), rows="results"
    ).sessions
    assert found.date == dt.date(2025, 1, 24)


def test_a_fraction_in_a_workbook_is_never_thousands():
    reason = refusal(workbook(May=[["A", "B"], [], [1.125, 2]]), rows="changes", thousands="point")
    assert reason == "In tab “May”, row 3, column A (A): “1.1250” is not a whole number."


def test_a_formula_counts_with_its_stored_value():
    book = workbook(May=[["A", "B"], [1, 2], [3, "=A3*2"]])
    assert "row 3, column B (B): This formula has no stored value." in refusal(book, rows="changes")
    calculated = edited(book, b"</f><v />", b"</f><v>6</v>")
    assert totals(calculated, rows="changes") == [{"A": 4, "B": 8}]


@pytest.mark.parametrize(
    "content",
    [
        *(
            b"SQLite format 3\0\x10",
            b"\xd0\xcf\x11\xe0\xa1\xb1",
            b"%PDF-1.7\n1 0 obj",
            b"\x89PNG\r\n\0",
        ),
        *(b"<!DOCTYPE html><table>", b'{"games": [[1, 2], [3, 4]]}', b"[1,2]", bytes(range(256))),
        *(zipped({"mimetype": "", "content.xml": ""}), zipped({"scores.csv": "1,2"}), b"", b" \n"),
    ],
    ids=range(12),
)
def test_any_other_file_gets_the_one_refusal(content):
    assert refusal(content).endswith("spreadsheet program, and save them as .xlsx.")


@pytest.mark.parametrize(
    "content", [zipped({"xl/workbook.xml": "<"}), b"PK\3\4 xl/workbook.xml"], ids="12"
)
def test_a_damaged_workbook_is_called_that(content):
    assert "damaged" in refusal(content)


def test_a_damaged_file_is_read_or_refused_and_nothing_else():
    random, accepted = Random(1), 0
    files = [file.read_bytes() for file in sorted(SAMPLES.glob("*.?sv"))]
    files += [
        b"round,A,B,detail\n1,1,2,x\n,1,,y\ntotal,5,5,",
        b"session,date,game,round,player,change,total,detail\ns,2025-01-01,gin,1,A,1,1,x\ns,2025-01-01,gin,1,B,,0,x",
        b"session,date,game,variant,title,player,total,rank\ns,2025-01-01,gin,,,A,1,1\ns,2025-01-01,gin,,,B,0,2",
    ]
    junk = [b"", b",", b";", b"\n", b'"', b"-", b"\xff", b"9" * 30, b"Total", b"e9", "²".encode()]
    for content in files * 60:
        for _ in range(2):
            at = random.randrange(len(content))
            content = content[:at] + random.choice(junk) + content[at + random.randrange(4) :]
        with suppress(Refusal):
            accepted += bool(totals(content, rows=random.choice(["changes", "totals", "results"])))
    assert accepted > 100


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Año;Mesa;A;B\n2024;1;1;2\n2024;1;3;4\n2025;1;5;6", [(4, 6), (5, 6)]),
        ("Season,Week,A,B\n2024,1,1,2\n2024,2,3,4", [(1, 2), (3, 4)]),
        ("Date,Table,A,B\n2025-01-01,1,1,2\n2025-01-01,2,3,4", [(1, 2), (3, 4)]),
        ("Table,A,B\n1,,\n,1,2\n2,,\n,3,4", [(1, 2), (3, 4)]),
        ("Day,A,B\n1,1,2\n1,1,2\n2,3,4", [(2, 4), (3, 4)]),
        ("Variant,A,B\nSkat,1,2\n,1,2\nUno,3,4", [(2, 4), (3, 4)]),
        ("Wo;A;B\n10-1-25;1;2\n17-1-25;3;4", [(1, 2), (3, 4)]),
        ("Year,Player,Points\n2024,A,1\n2024,B,2\n2025,A,3\n2025,B,4", [(1, 2), (3, 4)]),
        ("Table,Player,Points\n1,A,1\n,B,2\n2,C,\n,A,3\n,B,4", [(1, 2), (3, 4)]),
        ("Date,Name,Score\n2025-01-01,A,1\n,B,2\n2025-01-02,C,\n,A,3\n,B,4", [(1, 2), (3, 4)]),
    ],
)
def test_what_tells_one_session_from_the_next(content, expected):
    assert totals(content, rows="changes") == [{"A": a, "B": b} for a, b in expected]


@pytest.mark.parametrize(
    "content",
    [
        "Runde;A;B\n1;1;2\n2;3;4\nErgebnis;4;6",
        "Spiel;A;B\n1;1;2\n2;3;4\nSumme;4;6\nDifferenz;0;2",
        "A;B;Notes\n1;2;\n3;4;\n4;6;Total",
        "Round,Note,A,B\n1,total chaos,1,2\n2,Winner,3,4\n,Total,4,6",
        "Player,Points\nA,4\nB,6\nTotal,=SUM(B2:B3)",
    ],
)
def test_rows_that_sum_up_are_told_from_scores(content):
    assert totals(content, rows="changes") == [{"A": 4, "B": 6}]


def test_a_tab_named_after_a_date_has_that_date():
    rows = [["A", "B"], [1, 2]]
    founds = read(workbook(**{"24.01.2025": rows, "7.2.25": rows}), rows="changes").sessions
    assert [found.date for found in founds] == [dt.date(2025, 1, 24), dt.date(2025, 2, 7)]
    assert "In tab “7.2.25”: “7.2.25” could" in refusal(workbook(**{"7.2.25": rows}), rows="totals")


def test_a_variant_is_not_filled_down_into_the_next_session():
    founds = read("Session,Variant,Player,Points\n1,Uno,A,1\n1,,B,2\n2,,A,3\n2,,B,4").sessions
    assert [found.variant for found in founds] == ["Uno", ""]


def scores(*pairs):
    return [{"A": a, "B": b} for a, b in pairs]


MAY = [["Date", "A", "B"], ["2025-05-01", 1, 2]]
JUNE = [["Date", "A", "B"], ["2025-06-01", 3, 7]]


@pytest.mark.parametrize(
    ("content", "words", "answer", "expected"),
    [
        ("Round,A,B\n1,1,2\nFine,0,5", "row 3, column A", {"keep_rows": ("3",)}, scores((1, 7))),
        ("Round,A,B\n1,1,2\nSum,1,2\nEuro,0,5", "row 4", {"skip_rows": ("4",)}, scores((1, 2))),
        ("Date,A,B\n2025-01-01,1,2\nFine,0,5", "row 3", {"keep_rows": ("3",)}, scores((1, 7))),
        (
            "Round,A,B\n1,1,2\n2,3,4\n3,4,6",
            "row 4: These numbers equal",
            {"keep_rows": ("all",)},
            scores((8, 12)),
        ),
        (
            "Day,A,B\n1,9,9\n2,1,2\n,3,4\n,4,6",
            "row 5",
            {"skip_rows": ("5",)},
            scores((9, 9), (4, 6)),
        ),
        ("No,A,B\n1,1,2\n2,3,4\n,4,6\n,1,1", "row 4", {"keep_rows": ("4",)}, scores((9, 13))),
        (
            "Table,A,B\n1,1,2\n2,3,4\n1,5,7",
            "row 4: This date",
            {"keep_rows": ("4",)},
            scores((1, 2), (3, 4), (5, 7)),
        ),
        ("A,B,Mano\n1,2,-3", "column C (Mano)", {"players": ("A", "B")}, scores((1, 2))),
        ("A,B,Id\n1,2,9\n1,2,3\n5,5,7", "column C (Id)", {"players": ("A", "B")}, scores((7, 9))),
        ("A,B,Cy\n1,2,3 pts", "“3 pts” is not", {"players": ("A", "B")}, scores((1, 2))),
        ("Game,A,B\nSkat,1,2\nUno,3,4", "column A (Game)", {"players": ("A", "B")}, scores((4, 6))),
        ("Host,A,B\nCy,1,2\nDi,3,4", "column A (Host)", {"players": ("A", "B")}, scores((4, 6))),
        ("Name,R1,R2\nA,1,3\nB,2,4", "column B (R1)", {"transpose": True}, scores((4, 6))),
        ("No,Name,1,2,Sum\n1,A,1,3,4\n2,B,2,4,6", "", {"transpose": True}, scores((4, 6))),
        (
            "Name,Points,Bonus\nA,1,3\nB,2,4",
            "column C",
            {"points_columns": ("points",)},
            scores((1, 2)),
        ),
        ("A,1\nB,2", "column A", {"player_column": "A", "points_columns": ("B",)}, scores((1, 2))),
        ("Year,2024,2025\nA,B\n1,2", "no header", {"header_row": 2}, scores((1, 2))),
        (
            "Date,A,B\n,1,2\n2025-01-02,3,4",
            "row 2",
            {"date": dt.date(2025, 1, 1)},
            scores((1, 2), (3, 4)),
        ),
        (workbook(May=MAY, All=[["A", "B"], [0, 2]]), "“All”", {"tabs": ("May",)}, scores((1, 2))),
        (
            workbook(May=MAY, June=JUNE, Copy=MAY),
            "“Copy”",
            {"tabs": ("May", "June")},
            scores((1, 2), (3, 7)),
        ),
        (
            workbook(All=[*MAY, JUNE[1]], May=MAY, June=JUNE),
            "“All”",
            {"tabs": ("All",)},
            scores((1, 2), (3, 7)),
        ),
        (
            workbook(May=[*MAY, ["x", 1, 1]], June=JUNE),
            "“May”, row 3",
            {"skip_rows": ("May:3",)},
            scores((1, 2), (3, 7)),
        ),
        ("Player,Points\nA,4\nB,6\nAverage,5", "row 4", {"skip_rows": ("4",)}, scores((4, 6))),
        ("Name,Points\nA,1\nA,3\nB,2\nA,4", "row 5", {"skip_rows": ("5",)}, scores((4, 2))),
        ("A,B,Both\n1,2,3\n5,5,10\n9,1,10", "C (Both)", {"players": ("A", "B")}, scores((15, 8))),
        ("A,B,Kasse\n1,2,7", "C (Kasse)", {"players": ("A", "B")}, scores((1, 2))),
        (
            "Name,Vorname,Punkte\nX,A,1\nX,B,2",
            "B (Vorname)",
            {"player_column": "Vorname"},
            scores((1, 2)),
        ),
        (
            "Name,Table,R1,R2\nA,1,1,5\nB,2,2,4",
            "",
            {"transpose": True, "skip_rows": ("B",)},
            scores((6, 6)),
        ),
        ("2025-01-01,Name\n1,A\n2,B", "", {"transpose": True}, scores((1, 2))),
        (
            workbook(May=MAY[:1] + JUNE[1:], Gesamt=MAY),
            "“Gesamt”",
            {"tabs": ("May",)},
            scores((3, 7)),
        ),
    ],
    ids=range(30),
)
def test_a_doubt_is_refused_until_it_is_settled(content, words, answer, expected):
    assert words in refusal(content, rows="changes")
    assert totals(content, rows="changes", **answer) == expected


@pytest.mark.parametrize(
    ("content", "mapping", "words"),
    [
        ("A,B\n1,2", {"players": ("A", "Z")}, "No column is headed “Z”."),
        ("A,B\n1,2", {"skip_rows": ("9",)}, "row is “9”"),
        ("A,B\n1,2", {"header_row": 9}, "row 9: This row is empty"),
        ("A,B\n1,2\n1,250,3", {"players": ("A", "B")}, "row 3"),
        (workbook(May=MAY, June=JUNE), {"skip_rows": ("2",)}, "write May:4"),
        ("Name,R1,R2\nA,1,x\nB,2,4", {"transpose": True}, "row 2 (A), column C: “x”"),
        (workbook(May=MAY, June=JUNE), {"keep_rows": ("2",)}, "write May:4"),
        ("A,B\n1,2\nB,C\n3,4", {}, "row 3: This looks like another header."),
        ("Name,Table,R1,R2\nA,1,1,5\nB,2,2,4", {"transpose": True}, "“Table” is no date"),
        (workbook(May=MAY, June=[["C", "D"], [1, 2]]), {"players": ("A", "B")}, "“June”"),
    ],
    ids=range(10),
)
def test_an_answer_that_does_not_fit_the_file_is_refused(content, mapping, words):
    assert words in refusal(content, rows="changes", **mapping)


def test_running_totals_go_on_in_the_order_of_the_dates_and_in_both_layouts():
    columns = "Date,A,B\n2025-01-02,25,31\n2025-01-01,20,30"
    rows = "Date,Name,Score\n2025-01-02,A,25\n,B,31\n2025-01-01,A,20\n,B,30"
    for content in (columns, rows):
        assert "row 2: Do the totals start again" in refusal(content, rows="totals")
        assert totals(content, rows="totals", totals="continue") == scores((5, 1), (20, 30))
        assert totals(content, rows="totals", totals="restart") == scores((25, 31), (20, 30))


def test_only_someone_with_nothing_but_0_is_absent():
    found = totals("A,B,C\n5,-5,0\n0,0,0\n0,3,0", rows="totals", zero_is_absent=True)
    assert found == scores((0, 3))
    content = "Day,A,B,C\n1,5,1,2\n2,0,3,9\n3,2,3,8"
    found = totals(content, rows="totals", totals="continue", zero_is_absent=True)
    assert found[1:] == [{"A": -5, "B": 2, "C": 7}, {"A": 2, "C": -1}]


@pytest.mark.parametrize("gap", ["\n", "A,B\n"])
def test_running_totals_may_start_again_after_a_gap(gap):
    content = f"A,B\n4,13\n30,50\n{gap}0,3\n13,6"
    assert "row 5: Do the totals start again" in refusal(content, rows="totals")
    assert totals(content, rows="totals", totals="restart") == scores((30, 50), (13, 6))
    assert totals(content, rows="totals", totals="continue") == scores((13, 6))


def test_a_name_in_a_header_is_kept_as_it_is():
    name = "Ana \U0001f469\u200d\U0001f4bb"
    assert totals(f"{name},B\n1,2", rows="changes") == [{name: 1, "B": 2}]
