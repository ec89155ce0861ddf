"""Writing a file so that it is there whole or not at all, and for its owner alone."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorekeeper.storage.drafts import new_draft


@contextmanager
def atomic_write(file: Path) -> Iterator[Path]:
    """A private temporary file that replaces the target if the block succeeds."""
    try:
        if file.exists() and not file.is_file():
            raise OSError(errno.EINVAL, "It is not an ordinary file")
        target = file.resolve()
        with new_draft(target.parent) as draft:
            yield draft
            _sync(draft, os.O_RDWR)
            draft.replace(target)
        with suppress(OSError):  # Windows and some network drives can't sync a folder
            _sync(target.parent, os.O_RDONLY)
    except OSError as error:  # the draft's name would mean nothing to the user
        raise OSError(error.errno, error.strerror, str(file)) from error


def make_private(path: Path) -> None:
    with suppress(OSError):  # missing, another user's, or on a drive without modes
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o7700)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # there, fsync stops at the drive's cache
            import fcntl

            with suppress(OSError):  # not every file system has it
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
