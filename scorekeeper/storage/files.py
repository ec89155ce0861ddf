"""Writing a file so that it is there whole, or not at all."""

import errno
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def atomic_write(file: Path) -> Iterator[Path]:
    """A private temporary file that replaces the target if the block succeeds."""
    try:
        if file.exists() and not file.is_file():
            raise OSError(errno.EINVAL, "It is not an ordinary file")
        target = file.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".draft-") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            yield draft
            _sync(draft, os.O_RDWR)
            draft.replace(target)
        with suppress(OSError):  # Windows and some network drives can't sync a folder
            _sync(target.parent, os.O_RDONLY)
    except OSError as error:  # the draft's name would mean nothing to the user
        raise OSError(error.errno, error.strerror, str(file)) from error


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
