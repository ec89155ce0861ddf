"""The longest session allowed, in the slowest game: Gin Rummy entered by cards.

"Cold" is the first request after the server has been killed and started again, with nothing
replayed or cached. "Warm" is a request that it has answered before.
"""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from benchmarks import lock_timer
from benchmarks.games import GIN
from benchmarks.results import Result, in_turn, ratio, slowest
from benchmarks.seats import Seat, import_session, restart
from scorekeeper.engine.sheet import MAX_ENTRIES
from tests.support.phones import Form
from tests.support.servers import Server

STEPS = 21
WARM_PAGES, COLD_PAGES = 7, 2
WARM_WRITES, COLD_WRITES = 3, 2

PAGES = (
    "",
    "/live?v=0",  # a phone that is behind
    "/board",
    "/sheet",
    "/result",
    "/entries/0",
    f"/entries/{MAX_ENTRIES - 2}",
    "/house",
    "/record/options",
    "/share",
    "/details",
    "/rules",
)


def going_back(server: Server) -> Iterator[Result]:
    """Opens each of the last rounds, then undoes them all, then redoes them: no request repeats."""
    seats = [Seat.imported(server, GIN, entries) for entries in (MAX_ENTRIES, MAX_ENTRIES // 10)]

    def opening_late_rounds(seat: Seat) -> Callable[[], float]:
        indexes = reversed(range(seat.rounds))
        return lambda: seat.timed(f"{seat.session}/entries/{next(indexes)}")

    for what, requests in {
        "open a late round to edit": [opening_late_rounds(seat) for seat in seats],
        "undo": [seat.undo for seat in seats],
        "redo": [seat.redo for seat in seats],
    }.items():
        times = in_turn(*requests, runs=STEPS)
        yield ratio(f"Gin at 5,000: {what}", *times, 2, "the time at 500")


def write_lock(server: Server) -> Iterator[Result]:
    """The server must be `benchmarks.lock_timer`. A write's time is its longest transaction's.

    For a cold write, the restart comes between fetching the form and posting it.
    """
    session, phone = import_session(server, GIN, MAX_ENTRIES - 1), server.member()

    def held_by(form: Form, cold: bool) -> float:
        if cold:
            restart(server)
        earlier = len(lock_timer.times_in(server.output))
        assert phone.post(form).status == 303
        return max(lock_timer.times_in(server.output)[earlier:])

    def writes(cold: bool) -> Iterator[tuple[str, float]]:
        """Leaves the sheet as it was."""
        knock = phone.get(session).entry_form(GIN.kind).filled(GIN.fields(MAX_ENTRIES))
        yield "a save", held_by(knock, cold)
        phone.undo(session)
        first = phone.get(f"{session}/entries/0").form()
        review = phone.post(first, GIN.fields(1))  # the other player knocks
        correction = review.form(f'form[action="{first.action}"]')
        yield "correcting the first round", held_by(correction, cold)
        yield "undoing that", held_by(phone.get(session).form("[data-action=undo]"), cold)
        yield "finishing", held_by(phone.get(session).entry_form("finish"), cold)
        phone.undo(session)

    for state, runs in (("warm", WARM_WRITES), ("cold", COLD_WRITES)):
        held = [dict(writes(cold=state == "cold")) for _ in range(runs)]
        for write in held[0]:
            times = [run[write] for run in held]
            yield slowest(f"Gin at 5,000: write lock held by {write}, {state}", times, 0.05)


def pages(server: Server) -> Iterator[Result]:
    """A warm row is judged by its median, and a cold one by its slowest."""
    seat = Seat.imported(server, GIN, MAX_ENTRIES)
    for page in PAGES:
        request = partial(seat.timed, seat.session + page, htmx=page.startswith("/live"))
        what = f"Gin at 5,000: `/s/<id>{page}`"
        yield slowest(f"{what}, cold", [seat.cold(request) for _ in range(COLD_PAGES)], 2)
        warm = median(request() for _ in range(WARM_PAGES))
        yield Result(f"{what}, warm", f"{warm * 1000:.0f} ms", "100 ms", warm < 0.1)
