"""Private folders for files that are not whole yet, and clearing those of killed processes."""

import re
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

# Strict, since an export is written among the user's own files.
_FOLDER = re.compile(r"\.draft-[a-z0-9_]{8}")
_CONTENT = re.compile(r"lock|draft(-wal|-shm|-journal)?")

_SECONDS_TO_LOCK = 60


@contextmanager
def new_draft(parent: Path) -> Iterator[Path]:
    """An empty file for its owner alone, which is deleted at the end of the block."""
    clear_abandoned(parent)
    with tempfile.TemporaryDirectory(dir=parent, prefix=".draft-") as folder, ExitStack() as stack:
        with suppress(sqlite3.Error):  # where a drive has no locks, nobody can clear it either
            stack.enter_context(_locked(Path(folder)))
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        yield draft


def clear_abandoned(parent: Path) -> None:
    for folder in parent.glob(".draft-*"):
        with suppress(OSError, sqlite3.Error):  # in use, gone already, or another user's
            if _is_abandoned(folder):
                shutil.rmtree(folder)


def _is_abandoned(folder: Path) -> bool:
    names = {file.name for file in folder.iterdir()}
    if folder.is_symlink() or not _FOLDER.fullmatch(folder.name):
        return False
    if not all(map(_CONTENT.fullmatch, names)):
        return False
    if "draft" not in names and time.time() - folder.stat().st_mtime < _SECONDS_TO_LOCK:
        return False  # its maker may be about to lock it
    with _locked(folder):
        return True


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with its process."""
    with closing(sqlite3.connect(folder / "lock", timeout=0, isolation_level=None)) as lock:
        lock.execute("PRAGMA journal_mode = MEMORY")
        lock.execute("BEGIN EXCLUSIVE")
        yield
