"""Writing a file so that it is there whole, or not at all."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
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
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(target)
    except OSError as error:  # the draft's name would mean nothing to the user
        raise OSError(error.errno, error.strerror, str(file)) from error
