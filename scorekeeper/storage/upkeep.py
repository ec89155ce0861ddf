"""What a server does for its SQLite file in the background: checkpoints and daily backups."""

import datetime as dt
import logging
import sqlite3
from collections.abc import Callable
from pathlib import Path
from threading import Event, Lock, Thread

from scorekeeper.storage import Unavailable, backups, daily_backups
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import now

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 3.0
CHECKPOINT_RETRY_SECONDS = 0.2
BACKUP_SECONDS = 60.0
BACKUP_AGAIN_SECONDS = 3600.0


class Upkeep:
    """It polls, so that it also covers what a command or a killed process has saved."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._started, self._stopping = Lock(), Event()
        self._threads: list[Thread] = []
        self._last_tried: tuple[dt.date, int] | None = None

    def start(self) -> None:
        """Only the first call counts. Threads don't survive a fork, so call it after any."""
        if (live := self._database.file) and self._started.acquire(blocking=False):
            # A thread each, since a large backup takes longer than a checkpoint may wait.
            for job in (self._checkpoint, lambda: self._back_up(live)):
                thread = Thread(target=self._repeat, args=[job], daemon=True)
                thread.start()
                self._threads.append(thread)

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join()
        if self._threads and (live := self._database.file):
            self._checkpoint()
            self._back_up(live)  # a laptop may not run again for a week

    def _repeat(self, job: Callable[[], float]) -> None:
        """A job returns the seconds until its next turn."""
        while not self._stopping.wait(job()):
            pass

    def _checkpoint(self) -> float:
        try:
            if not self._database.checkpoint():
                return CHECKPOINT_RETRY_SECONDS
        except (Unavailable, OSError, sqlite3.Error) as error:
            log.info("No checkpoint: %s", error)  # a save warns of the same cause
        return CHECKPOINT_SECONDS

    def _back_up(self, live: Path) -> float:
        try:
            with self._database.reading():  # readies a file that has taken the first one's place
                state = now().astimezone().date(), live.stat().st_mtime_ns
            if state != self._last_tried:
                written = daily_backups.make(live, state[0])
                self._last_tried = state
                return BACKUP_AGAIN_SECONDS if written else BACKUP_SECONDS
        except Unavailable:
            pass  # every request warns of it
        except (OSError, UnicodeDecodeError, *backups.ERRORS) as error:
            log.warning("The daily backup of %s failed: %s. Next try in an hour.", live, error)
            return BACKUP_AGAIN_SECONDS
        return BACKUP_SECONDS
