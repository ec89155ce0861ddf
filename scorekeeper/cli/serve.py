import errno
import io
import logging
import os
import sys
from contextlib import suppress
from dataclasses import replace

import click
import segno

from scorekeeper import addresses, server
from scorekeeper.app import create_app
from scorekeeper.cli import browser, container
from scorekeeper.cli.options import flag, with_address, with_data
from scorekeeper.settings import Settings
from scorekeeper.storage import groups
from scorekeeper.storage.upkeep import Upkeep
from scorekeeper.web.templates import compile_declared


@click.command()
@with_address
@flag("--trust-localhost", is_flag=True, help="Let this machine's own browser in without a link.")
@flag("--open-sign-up", is_flag=True, help="Let anyone start a group of their own.")
@flag("--no-browser", is_flag=True, help="At a terminal, don't open the link in the browser.")
@with_data
def serve(settings: Settings, no_browser: bool) -> None:
    """Serve the app, and print the link that lets phones in."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    try:
        listener = server.listen(settings)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            reason = f"Port {settings.port} is in use. Choose another with --port."
        else:
            place = f"{settings.host or 'all interfaces'}, port {settings.port}"
            reason = f"Can't listen on {place}: {error.strerror}."
        raise click.ClickException(reason) from None
    settings = replace(settings, port=listener.getsockname()[1])  # --port 0 picks a free one
    app = create_app(settings)
    compile_declared(app)
    database = app.extensions["database"]
    with database.reading() as db:
        path = f"/join/{groups.first(db).key}"
    upkeep, page = Upkeep(database), settings.data_dir / "open.html"

    def when_ready() -> None:
        upkeep.start()
        # A container's log keeps what is printed, even at a terminal.
        if container.in_image() or _prints_to_journal():
            click.echo("Scorekeeper is ready. For its link, run: scorekeeper groups list")
            return
        _print_links(settings, path)
        if sys.stdout.isatty() and not no_browser:
            browser.open_link(addresses.for_this_machine(settings) + path, page)

    server.run(app, listener, when_ready)
    with suppress(OSError):
        page.unlink()
    upkeep.stop()
    database.close()  # SQLite then moves its write-ahead log into the database file


def _prints_to_journal() -> bool:
    """systemd keeps what a service prints, where other users may read it.

    A script that a service runs inherits the variable, but reads the link from a pipe of its own.
    """
    if not (journal := os.environ.get("JOURNAL_STREAM")):
        return False
    output = os.fstat(sys.stdout.fileno())
    return journal == f"{output.st_dev}:{output.st_ino}"


def _print_links(settings: Settings, path: str) -> None:
    lines = ["Scorekeeper is ready. Stop it with Ctrl+C.", ""]
    lines.append(f"  On this machine: {addresses.for_this_machine(settings)}{path}")
    if origin := addresses.for_phones(settings):
        lines += [f"  On phones:       {origin}{path}", "", _qr_code(origin + path)]
    else:
        lines += ["  Phones can't reach this address: see --host, and check the network.", ""]
        lines.append(_qr_code(addresses.for_this_machine(settings) + path))
    click.echo("\n".join(lines))


def _qr_code(link: str) -> str:
    """Drawn with block characters on a UTF terminal, and with ANSI colours on any other."""
    drawing = io.StringIO()
    compact = (sys.stdout.encoding or "").lower().startswith("utf")
    if not compact and not sys.stdout.isatty():
        return ""
    segno.make_qr(link).terminal(out=drawing, border=2, compact=compact)
    return drawing.getvalue()
