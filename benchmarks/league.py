"""The all-time league of a club that has played 5,000 sessions of one game."""

from collections.abc import Iterator
from functools import partial

from benchmarks import club
from benchmarks.history import LIMIT_MS, ONLY, RUNS, SESSIONS
from benchmarks.results import Result, in_turn
from benchmarks.seats import Client
from tests.support.servers import Server

PAGES = {"of one game": f"/stats?game={ONLY}", "with no game chosen": "/stats"}


def of_one_game(server: Server) -> Iterator[Result]:
    server.kill()
    club.fill_folder(server.data_dir, SESSIONS, ONLY)
    server.start()
    member = Client(server)
    member.ask(server.group_link)
    times = in_turn(*(partial(member.timed, path) for path in PAGES.values()), runs=RUNS)
    for which, seconds in zip(PAGES, times, strict=True):
        what, taken = f"the league of {SESSIONS:,} sessions, {which}", 1000 * seconds
        yield Result(what, f"{taken:.0f} ms", f"{LIMIT_MS} ms", taken <= LIMIT_MS)
