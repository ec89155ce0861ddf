"""Ten times a large club's history, imported while another table keeps saving."""

import datetime as dt
import io
import json
import sqlite3
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from itertools import cycle
from random import Random
from typing import NamedTuple

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmarks import club, gauges
from benchmarks.results import Result, slowest
from benchmarks.seats import Seat
from scorekeeper.exchange.export import as_json
from scorekeeper.games import all_games
from scorekeeper.sessions.start import new_session
from tests.support.phones import Answer, Phone
from tests.support.servers import COMMAND, Server
from tests.support.tables import NAMES

SECONDS_BETWEEN_SAVES = 0.2


def club_export(sessions: int) -> bytes:
    """Every game, as the app exports it."""
    random = Random(0)
    sheets = [club.played_out(game, random) for game in [*all_games().values()] * 5]
    played = cycle([as_json(new_session(0, sheet, club.FIRST_EVENING)) for sheet in sheets])
    listed = [next(played) | {"id": f"{number:024x}"} for number in range(sessions)]
    return json.dumps({"format": 1, "sessions": listed}).encode()


def csv_rounds(sessions: int, rounds: int = 25) -> bytes:
    """A date and four players' scores in each row."""
    random, rows = Random(0), [",".join(["Date", *NAMES[:4]])]
    for number in range(sessions * rounds):
        date = dt.date(1940, 1, 1) + dt.timedelta(days=number // rounds)
        rows.append(",".join([str(date), *(str(random.randrange(-200, 200)) for _ in range(4))]))
    return "\n".join(rows).encode()


class Sample(NamedTuple):
    """Another format needs only a line in `SAMPLES`, and its own `send` if its pages differ."""

    what: str
    content: Callable[[int], bytes]
    """With this many sessions."""
    send: Callable[[Server, bytes], float | None]
    """Imports it. Returns the peak megabytes, if the work was not done by the server."""


def upload(server: Server, content: bytes) -> None:
    answer = _uploaded(server.member(), content)
    assert "sessions imported." in answer.text, (answer.status, answer.alerts)


def through_the_preview(server: Server, content: bytes) -> None:
    """Every step counts: the upload, the question of what a row is, the preview and the import."""
    phone = server.member()
    phone.timeout = 600  # so that a slow preview is a missed target, and not an error
    question = phone.get(_uploaded(phone, content).location)
    preview = phone.get(phone.post(question.form(), {"rows": "changes"}).location)
    answer = phone.post(preview.form(), {"do": "import"})
    assert "sessions imported." in answer.text, (answer.status, answer.alerts)


def _uploaded(phone: Phone, content: bytes) -> Answer:
    form = phone.get("/data").form()
    file = FileStorage(io.BytesIO(content), "scores")
    boundary, body = encode_multipart({**form.fields.to_dict(), "file": file})
    headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    return phone.request(form.action, body, headers)


def by_command(server: Server, content: bytes) -> float:
    file = server.data_dir.with_name("sessions.json")
    file.write_bytes(content)
    command = [*COMMAND, "import", file, *server.data_flags]
    peak = 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(IndexError):  # it has just ended
                peak = gauges.peak_megabytes_of(process.pid)
            time.sleep(0.05)
    assert process.returncode == 0
    return peak


SAMPLES = {
    "club": Sample("a club's export", club_export, upload),
    "csv": Sample("rounds as CSV, with the preview", csv_rounds, through_the_preview),
    "command": Sample("a club's export, by command", club_export, by_command),
}


def beside_a_table(server: Server, sample: Sample, sessions: int) -> Iterator[Result]:
    """The group knows every player already, which gives the last transaction the most to do."""
    content = sample.content(sessions)
    server.member().start("plain", *NAMES[:12])
    seat, saves = Seat.at_new_table(server, 1), []

    def timed_import() -> tuple[float, float]:
        began = time.perf_counter()
        peak = sample.send(server, content) or gauges.peak_megabytes(server)
        return time.perf_counter() - began, peak

    with ThreadPoolExecutor(1) as thread:
        importing = thread.submit(timed_import)
        while not wait([importing], SECONDS_BETWEEN_SAVES).done:
            saves.append(seat.save())
    seconds, peak = importing.result()
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.db")) as database:
        query = "SELECT count(*) FROM session WHERE import_id IS NOT NULL"
        assert database.execute(query).fetchone()[0] >= sessions
    what = f"import {sessions:,} sessions in {len(content) / 2**20:.1f} MB, {sample.what}"
    yield Result(what, f"{seconds:.0f} s", "30 s", seconds <= 30)
    yield Result("the same: peak memory", f"{peak:.0f} MB", "300 MB", peak <= 300)
    yield slowest("the same: another table's save", saves, 1)
