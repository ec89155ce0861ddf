"""`make bench`: the real server on loopback, against bare Flask routes in the same run.

Needs Linux, whose /proc tells the server's memory. Exits 1 if a row misses its target.
"""

import os
import platform
import sqlite3
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from benchmarks import club, crowd, gauges
from benchmarks.seats import Line, Seat
from scorekeeper.engine.sheet import MAX_ENTRIES
from scorekeeper.settings import Settings
from scorekeeper.storage.startup import open_database
from tests.support.servers import Server

RUNS = 200
RESTARTS = 5
METHOD = f"""\
Four-player Preference over kept-alive connections, gzipped. Times are medians of {RUNS} requests,
taken in turn with those they are compared with."""


class Result(NamedTuple):
    what: str
    measured: str
    target: str
    holds: bool


def in_turn(*requests: Callable[[], float]) -> list[float]:
    """Alternating, so that a busy moment weighs on all alike."""
    times = [[request() for request in requests] for _ in range(RUNS)]
    return [median(column) for column in zip(*times, strict=True)]


def saving(seat: Seat) -> Callable[[], float]:
    """The undo is not timed. It replays the sheet, so a round is saved again to draw that."""

    def save_and_go_back() -> float:
        seconds = seat.save()
        seat.undo()
        seat.undo()
        seat.save()
        return seconds

    return save_and_go_back


def ratio(what: str, ours: float, other: float, most: float, of: str) -> Result:
    measured = f"{ours * 1000:.2f} ms / {other * 1000:.2f} ms = {ours / other:.2f}x"
    return Result(what, measured, f"{most}x {of}", ours <= most * other)


def slowest(what: str, times: list[float], most: float) -> Result:
    measured = f"{median(times) * 1000:.0f} ms, slowest of {len(times)}: {max(times) * 1000:.0f} ms"
    return Result(what, measured, f"{most} s", max(times) < most)


def restart(server: Server) -> float:
    server.kill()
    began = perf_counter()
    server.start()
    return perf_counter() - began


def at_one_table(server: Server, baseline: Server) -> Iterator[Result]:
    bare, short, long = (
        Line(baseline),
        Seat.at_new_table(server, 30),
        Seat.at_new_table(server, 300),
    )
    insert, at_30, at_300 = in_turn(lambda: bare.timed("/insert", ""), saving(short), saving(long))
    yield ratio("save and redraw, 30 rounds in", at_30, insert, 5, "one durable insert")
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
    seat = Seat.at_new_table(server, MAX_ENTRIES - 1)

    def cold(request: Callable[[], float]) -> float:
        restart(server)
        seat.connection.close()
        return request()

    saves, opens = [], []
    for _ in range(RESTARTS):
        saves.append(cold(seat.save))
        opens.append(cold(seat.open))
        seat.undo()
    yield slowest("save entry 5,000, first after a restart", saves, 1)
    yield slowest("open the page at 5,000, first after a restart", opens, 1)


def beside_a_club(empty: Server, full: Server) -> Iterator[Result]:
    times = in_turn(*(saving(Seat.at_new_table(server, 30)) for server in (full, empty)))
    yield ratio("save beside 5,000 other sessions", *times, 1.2, "an empty database")


def in_a_crowd(server: Server, seconds: int) -> Iterator[Result]:
    saves, p99, errors, memory = crowd.run(server, seconds)
    what = f"100 tables and 400 phones for {seconds} s"
    measured = f"{p99 * 1000:.0f} ms over {saves} saves, {errors} errors"
    yield Result(f"{what}: p99 save", measured, "100 ms, no errors", p99 < 0.1 and not errors)
    flat = max(memory) < 200 and memory[-1] - memory[-3] < 0.05 * memory[-1]
    quarters = ", ".join(f"{megabytes:.0f}" for megabytes in memory)
    yield Result("the same: memory by quarter", f"{quarters} MB", "200 MB, flat", flat)


def measure(folder: Path, club_dir: Path, crowd_seconds: int) -> Iterator[Result]:
    with ExitStack() as running:

        def serve(name: str | Path, **options: object) -> Server:
            return running.enter_context(Server(folder / name, **options))

        yield from starting(serve("idle"))
        baseline = serve("baseline", command=(sys.executable, "-m", "benchmarks.baseline"))
        yield from at_one_table(serve("one"), baseline)
        yield from at_the_limit(serve("limit"))
        yield from in_a_crowd(serve("crowd"), crowd_seconds)
        if not club_dir.exists():
            club.fill(open_database(Settings(club_dir)), 5000)
        yield from beside_a_club(serve("empty"), serve(club_dir))


def main() -> int:
    flags = ArgumentParser(description=__doc__)
    flags.add_argument("--club-dir", type=Path, help="keeps the 5,000 sessions between runs")
    flags.add_argument("--crowd-seconds", type=int, default=120)
    given = flags.parse_args()
    print(f"{os.cpu_count()} cores, {platform.machine()} {platform.system()}", end=", ")
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n{METHOD}\n")
    print("| | measured | at most | |\n|---|---|---|---|")
    missed = False
    with TemporaryDirectory() as scratch:
        club_dir = (given.club_dir or Path(scratch, "club")).resolve()
        for what, measured, target, holds in measure(Path(scratch), club_dir, given.crowd_seconds):
            print(
                f"| {what} | {measured} | {target} | {'holds' if holds else 'MISSED'} |", flush=True
            )
            missed |= not holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
