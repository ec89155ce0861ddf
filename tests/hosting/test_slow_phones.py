import sys
from contextlib import ExitStack

from tests.support.files import file_of, importing, plain
from tests.support.servers import Server

PHONES = 4
# As many threads as phones, so that a few downloads are enough to block them all.
FEW_THREADS = f"from scorekeeper import cli, server; server.THREADS = {PHONES}; cli.main()"


def test_phones_that_stop_reading_a_large_export_hold_up_no_page(tmp_path):
    # The export repeats each note for each player.
    entry = {"kind": "adjust", "amounts": [1] * 8, "note": "🂡" * 200}
    session = plain(players=list("ABCDEFGH"), entries=[entry] * 4500)
    assert importing(tmp_path / "data", file_of(session)).exit_code == 0
    with (
        Server(tmp_path / "data", command=(sys.executable, "-c", FEW_THREADS)) as server,
        ExitStack() as stack,
    ):
        phone, url = server.member(), f"{server.origin}/export/rounds.csv"
        stalled = [stack.enter_context(phone.opener.open(url, timeout=60)) for _ in range(PHONES)]
        assert phone.get("/").status == 200
        # Whole, and more than the server and the sockets would buffer by default.
        (size,) = {len(download.read()) for download in stalled}
        assert size > 28_000_000
