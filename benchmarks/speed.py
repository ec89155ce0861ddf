"""`make bench`: the real server on loopback, against bare Flask routes in the same run.

Requests go over kept-alive connections, gzipped. The game is four-player Preference, unless the row
says Gin. A ratio is of two medians, whose requests are made in turn: 200 each, or 21 in Gin.

Needs Linux, whose /proc tells the server's memory. Exits 1 if a row misses its target.
"""

import os
import platform
import sqlite3
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import club, crowd, gauges, imports, league, long_sessions, phone, tournament
from benchmarks.games import PREFERENCE
from benchmarks.results import Result, in_turn, ratio, slowest
from benchmarks.seats import Client, Seat, restart
from scorekeeper.engine.sheet import MAX_ENTRIES
from tests.support.postgres import Postgres
from tests.support.servers import Server

RESTARTS = 5


def saving(seat: Seat) -> Callable[[], float]:
    """Times a save, and then undoes it. It ends on a save, so each timed save follows another."""

    def save_and_go_back() -> float:
        seconds = seat.save()
        seat.undo()
        seat.undo()
        seat.save()
        return seconds

    return save_and_go_back


def at_one_table(server: Server, baseline: Server) -> Iterator[Result]:
    bare, short, long = (
        Client(baseline),
        Seat.at_new_table(server, 30),
        Seat.at_new_table(server, 300),
    )
    insert, at_30, at_300 = in_turn(lambda: bare.timed("/insert", ""), saving(short), saving(long))
    yield ratio("save and redraw, 30 rounds in", at_30, insert, 6, "one durable insert")
    yield ratio("save and redraw, 300 rounds in", at_300, at_30, 2, "the time at 30")
    yield ratio(
        "open the page, 300 rounds in", *in_turn(long.open, short.open), 2, "the time at 30"
    )
    polls = in_turn(short.poll, lambda: bare.timed("/nothing", expect=204))
    yield ratio("poll with nothing new", *polls, 3, "a bare 204")


def starting(server: Server) -> Iterator[Result]:
    yield slowest("start, until the link is printed", [restart(server) for _ in range(RESTARTS)], 2)
    server.member().get("/")
    idle = gauges.megabytes(server)
    yield Result("idle, after the home page", f"{idle:.0f} MB", "100 MB", idle < 100)


def at_the_limit(server: Server) -> Iterator[Result]:
    seat = Seat.imported(server, PREFERENCE, MAX_ENTRIES - 1)
    saves, opens = [], []
    for _ in range(RESTARTS):
        saves.append(seat.cold(seat.save))
        opens.append(seat.cold(seat.open))
        seat.undo()
    yield slowest("save entry 5,000, first after a restart", saves, 1)
    yield slowest("open the page at 5,000, first after a restart", opens, 1)


def beside_a_club(serve: Callable[..., Server], club_dir: Path | None) -> Iterator[Result]:
    is_filled = club_dir and club_dir.exists()
    full, empty = serve(club_dir.resolve() if club_dir else "club"), serve()
    if not is_filled:
        full.kill()
        club.fill_folder(full.data_dir, 5000)
        full.start()
    times = in_turn(*(saving(Seat.at_new_table(server, 30)) for server in (full, empty)))
    yield ratio("save beside 5,000 other sessions", *times, 1.2, "an empty database")


def on_postgres(serve: Callable[..., Server], seconds: int) -> Iterator[Result]:
    with Postgres(fsync="on") as postgres, postgres.new_database() as url:
        yield from crowd.on_two_processes([serve(database_url=url) for _ in range(2)], seconds)


def importing(serve: Callable[..., Server], given: Namespace) -> Iterator[Result]:
    for name in given.import_files:
        yield from imports.beside_a_table(serve(name), imports.SAMPLES[name], given.import_sessions)


PARTS = {
    "start": lambda serve, given: starting(serve()),
    "table": lambda serve, given: at_one_table(serve(), serve("bare", "benchmarks.baseline")),
    "limit": lambda serve, given: at_the_limit(serve()),
    "undo": lambda serve, given: long_sessions.going_back(serve()),
    "lock": lambda serve, given: long_sessions.write_lock(serve(module="benchmarks.lock_timer")),
    "pages": lambda serve, given: long_sessions.pages(serve()),
    "crowd": lambda serve, given: crowd.of_a_hundred(serve(), given.crowd_seconds),
    "overload": lambda serve, given: crowd.of_two_hundred(serve(), given.crowd_seconds),
    "postgres": lambda serve, given: on_postgres(serve, given.crowd_seconds),
    "hall": lambda serve, given: tournament.in_a_hall(serve(), given.crowd_seconds),
    "club": lambda serve, given: beside_a_club(serve, given.club_dir),
    "league": lambda serve, given: league.of_one_game(serve()),
    "tournament": lambda serve, given: tournament.of_a_thousand(serve()),
    "import": importing,
    "pocket": lambda serve, given: phone.in_a_pocket(),
}


def measure(part: str, given: Namespace) -> Iterator[Result]:
    """Each part has its own servers, which stop when it ends."""
    with TemporaryDirectory() as scratch, ExitStack() as running:

        def serve(
            data_dir: str | Path = "data", module: str = "scorekeeper", database_url: str = ""
        ) -> Server:
            command = (sys.executable, "-m", module)
            server = Server(Path(scratch, data_dir), command=command, database_url=database_url)
            return running.enter_context(server)

        yield from PARTS[part](serve, given)


def main() -> int:
    flags = ArgumentParser(description=__doc__)
    flags.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
    flags.add_argument("--club-dir", type=Path, help="keeps the 5,000 sessions between runs")
    flags.add_argument("--crowd-seconds", type=int, default=60)
    flags.add_argument("--import-sessions", type=int, default=5000)
    samples = imports.SAMPLES
    flags.add_argument("--import-files", nargs="+", choices=samples, default=samples)
    given = flags.parse_args()
    print(f"{os.cpu_count()} cores, {platform.machine()} {platform.system()}", end=", ")
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n")
    print("| | measured | at most | |\n|---|---|---|---|")
    missed = False
    for part in given.only:
        for what, measured, target, holds in measure(part, given):
            verdict = "holds" if holds else "MISSED"
            print(f"| {what} | {measured} | {target} | {verdict} |", flush=True)
            missed |= not holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
