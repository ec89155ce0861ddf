"""Time the pages of two large clubs, and weigh an export. Exits 1 over a limit.

python -m benchmarks.history [--sessions 5000] [--data-dir DIR]

Needs Linux, whose /proc tells the server's processor time and peak memory.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import urlencode

from benchmarks import club
from benchmarks.gauges import peak_megabytes, processor_seconds
from scorekeeper.games import all_games
from tests.support.phones import Phone
from tests.support.servers import Server

SESSIONS = 5000
LIMIT_MS = 150
LIMIT_MB = 150
RUNS = 11
WIDTH = 76
ONLY = "skat"
"""What the club with one game plays. Each of its seats has several feats to add up."""
EXPORTS = ("/export/results.csv", "/export/rounds.csv", "/export/sessions.json")


def milliseconds(phone: Phone, path: str, expected: int) -> float:
    began = perf_counter()
    if (status := phone.get(path).status) != expected:
        sys.exit(f"{path} answered {status}.")
    return 1000 * (perf_counter() - began)


def league_paths(phone: Phone, filters: Sequence[str]) -> list[str]:
    leader = phone.get("/stats").html.select("#league tbody a")[0]["href"].partition("?")[0]
    paths = [page + query for page in ("/stats", leader) for query in filters]
    tables = ("league", "money", "season")
    paths += [f"/stats/{table}.csv{query}" for table in tables for query in ("", f"?game={ONLY}")]
    searches = ["", "?page=200", f"?game={ONLY}", "?since=2010-01-01"]
    searches.append(f"?player={leader.rpartition('/')[2]}")
    return paths + [f"/history{query}" for query in searches]


def evening_paths(phone: Phone) -> dict[str, int]:
    """The busy evening, its poll with and without news, and the last of its chain of rematches."""
    evening = phone.get("/evening").location
    poll = phone.get(evening).html.select_one("#board")["data-poll"]
    session = phone.get("/history").html.select_one(".session-card")["href"]
    paths = evening, evening.replace("/evening", "/evening/live"), session, f"{session}/result"
    return dict.fromkeys(paths, 200) | {poll: 204}


def time_pages(server: Server, *, one_game: bool) -> bool:
    phone = server.member()
    year = "since=2010-01-01&until=2010-12-31"
    filters = ["", f"?{year}", f"?game={ONLY}&{year}", f"?game={ONLY}&sort=average_rank"]
    paths = ["/", "/games", "/past", "/past/cego"]
    if one_game:
        filters.append(f"?game={ONLY}")
    else:
        own = urlencode({"variant": club.VARIANTS[-1]})
        filters += [f"?{own}", f"?game={ONLY}&{own}", *(f"?game={key}" for key in all_games())]
        paths += [f"/new/plain?{own}", f"/history?{own}", f"/history?game=plain&{own}"]
    statuses = dict.fromkeys(league_paths(phone, filters) + paths, 200) | evening_paths(phone)
    heading = f"A club that plays {'only ' + ONLY if one_game else 'every game'}"
    print(f"{heading:{WIDTH}}{'median ms':>10}{'CPU ms':>8}  (limit {LIMIT_MS} ms)")
    slowest = 0.0
    for path, status in statuses.items():
        milliseconds(phone, path, status)  # compiles its templates
        before = processor_seconds(server)
        taken = median(milliseconds(phone, path, status) for _run in range(RUNS))
        busy = 1000 * (processor_seconds(server) - before) / RUNS
        print(f"{path:{WIDTH}}{taken:10.0f}{busy:8.0f}", flush=True)
        slowest = max(slowest, taken)
    return slowest < LIMIT_MS


def weigh_export(server: Server, path: str) -> bool:
    answer = server.member().get(path)
    size, peak = len(answer.content) / 1e6, peak_megabytes(server)
    print(f"{path}, {size:.0f} MB: the server peaked at {peak:.0f} MB (limit {LIMIT_MB} MB)")
    return answer.status == 200 and peak < LIMIT_MB


def filled(data_dir: Path, sessions: int, only: str | None = None) -> Path:
    if not data_dir.exists():
        club.fill_folder(data_dir, sessions, only)
    return data_dir


def main() -> int:
    parser = ArgumentParser(description="Measure history, statistics and the full export.")
    parser.add_argument("--sessions", type=int, default=SESSIONS)
    parser.add_argument("--data-dir", type=Path, help="keeps the clubs; filled only if missing")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder, sessions = arguments.data_dir or Path(scratch), arguments.sessions
        with Server(filled(folder / "one-game", sessions, ONLY)) as server:
            met = [time_pages(server, one_game=True)]
        with Server(filled(folder / "every-game", sessions)) as server:
            met.append(time_pages(server, one_game=False))
            met += [weigh_export(server, path) for path in EXPORTS]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
